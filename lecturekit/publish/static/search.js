// Finds passages, not pages: a term's glossary entry first, then sections, definitions and mentions.
(() => {
  const { ui } = window.lecturekit;
  const passages = window.lecturekit.searched.flatMap(({ page, href, passages }) =>
    passages.map((passage) => ({ ...passage, page, href: `${href}#${passage.href}` })),
  );
  const WORD = /[\p{L}\p{Nd}₀-₉]+/gu;
  const MOST_RESULTS = 40;
  const stemmer = new Stemmer(); // Sphinx's, for the edition's language
  // What a question is put with, beyond Sphinx's list.
  const ASKING = `vs versus what why how when which where do does did i can should use using an from about between difference
    compare explain mean means meaning work works calculate compute choose чем такое значит почему отличие отличается
    отличаются разница против работает найти выбрать посчитать вычислить нужен нужна нужно`.split(/\s+/);

  /** @type {Map<string, string>} */
  const known = new Map();
  /** The book's spelling is British. @param {string} word */
  function stem(word) {
    if (!known.has(word)) {
      const spelt = word.normalize("NFKC").toLowerCase().replace(/[ёэ]/g, "е");
      known.set(word, stemmer.stemWord(spelt.replace(/(?<=...[iy])s(?=e|ing|ation)/, "z").replace(/(?<=...)our/, "or")));
    }
    return known.get(word) ?? word;
  }
  /** @param {string} text */
  const stems = (text) => (text.match(WORD) ?? []).map(stem);

  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const field of /** @type {HTMLInputElement[]} */ (ui.all("input[name=q]"))) field.value = query;
  const typed = query.match(WORD) ?? [];
  if (!typed.length) return;

  const vocabularies = passages.map(({ title, text, names }) => new Set(stems([title, text, ...names].join(" "))));
  const vocabulary = [...known];
  /** @param {string} word */
  const count = (word) => vocabularies.filter((words) => words.has(word)).length;

  /** For a word that the book lacks, its commonest that starts so, or is a letter away. @param {string} word */
  function meant(word) {
    if (word.length < 5 || word.length > 30 || count(stem(word))) return stem(word);
    const slips = [...word].map((_, k) => `${word.slice(0, k)}(.?|.${word[k]})${word.slice(k + 1)}`);
    const swaps = [...word].slice(1).map((letter, k) => word.slice(0, k) + letter + word[k] + word.slice(k + 2));
    const near = new RegExp(`^(${word}.*|${[...slips, ...swaps].join("|")})$`, "iu");
    const found = vocabulary.filter(([spelt]) => near.test(spelt)).map(([, root]) => root);
    return found.sort((a, b) => count(b) - count(a))[0] ?? stem(word);
  }

  const meaningful = typed.filter((word) => ![...stopwords, ...ASKING].includes(word.toLowerCase()));
  const asked = new Set(typed.map(meant));
  const wanted = meaningful.length ? [...new Set(meaningful.map(meant))] : [...asked];
  // "Precision vs recall" asks for both terms.
  const sides = typed.map((word) => (meaningful.includes(word) ? meant(word) : "|")).join().split(/,?\|,?/).filter(Boolean);
  // A name of the API, as in max_depth=3 or model.fit().
  const identifier = query.match(/^(?:\w+\.)*(\w+)(?:\s*[=(].*)?$/)?.[1].toLowerCase() ?? typed.join("_");

  /** The share of the text's words that were asked for, or 0 if it lacks one of those wanted. @param {string} text */
  function fit(text) {
    const words = stems(text);
    return wanted.every((word) => words.includes(word)) ? words.filter((word) => asked.has(word)).length / words.length : 0;
  }

  /** @param {Passage} passage */
  function scoreOfCode({ title, text, names }) {
    const dotted = title.toLowerCase();
    // A plain word, such as "threshold", is more likely asked of the lessons.
    const isCode = /[_.(]|[a-z][A-Z]/.test(query);
    if (dotted.endsWith(`.${identifier}`)) return (isCode ? 2000 : 20) + fit(title);
    if (names.some((name) => name.toLowerCase() === identifier)) return isCode ? 1500 : 2;
    return fit(title.split(".").at(-1) ?? "") ? 3 + fit(title) : fit(`${title} ${text}`) && 0.5;
  }

  const rarity = wanted.map((word) => Math.log(passages.length / (count(word) || 1)));
  const wholeQuery = rarity.reduce((sum, part) => sum + part);

  /** @param {Passage} passage @param {number} place */
  function score(passage, place) {
    const { kind, title, text, names } = passage;
    if (kind === "code") return scoreOfCode(passage);
    const named = Math.max(0, ...names.map(fit));
    if (kind === "term" && named) return 1000 + 100 * named + fit(title);
    const mentions = stems(text).filter((word) => wanted.includes(word)).length;
    const headed = kind === "section" && fit(title);
    const whole = (named && 100 + named) + (headed ? 50 + headed : 0) + (fit(text) && Math.min(mentions, 10));
    const isCompared = kind === "term" && names.some((name) => sides.includes(stems(name).join()));
    // A passage with only the rarer part of the query comes after all those that have the whole.
    const share = rarity.reduce((sum, part, k) => sum + (vocabularies[place].has(wanted[k]) ? part : 0), 0) / wholeQuery;
    return Math.max(whole, isCompared ? 40 + share : 0, share >= 0.45 && (mentions || kind === "section") ? share / 3 : 0);
  }

  /** The text round the first match, with the matches marked. @param {string} text */
  function excerpt(text) {
    const exact = identifier.includes("_") ? text.toLowerCase().indexOf(identifier) : -1;
    const first = exact >= 0 ? exact : ([...text.matchAll(WORD)].find(([word]) => wanted.includes(stem(word)))?.index ?? 0);
    const start = first < 90 ? 0 : text.lastIndexOf(" ", first - 60) + 1;
    const end = text.indexOf(" ", Math.max(first, start + 240));
    const shown = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
    const pieces = shown.split(new RegExp(`(${WORD.source})`, "u"));
    return pieces.map((piece, k) => (k % 2 && wanted.includes(stem(piece)) ? ui.element("mark", {}, piece) : piece));
  }

  const scored = passages.map((passage, place) => ({ passage, points: score(passage, place) })).filter(({ points }) => points);
  const items = scored.sort((a, b) => b.points - a.points).slice(0, MOST_RESULTS).map(({ passage }) => {
    const link = ui.element("a", { href: passage.href }, passage.title);
    return ui.element("li", {}, link, ui.element("small", {}, passage.page), ui.element("p", {}, ...excerpt(passage.text)));
  });
  ui.all("#search-results")[0].append(...items);
  ui.all("#search-status")[0].textContent = ui.say(items.length ? "found" : "notFound", { count: items.length });
})();
