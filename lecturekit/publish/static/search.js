// Finds passages, not pages: a term's glossary entry first, then sections, definitions and mentions.
(() => {
  const { ui, passages } = window.lecturekit;
  const WORD = /[\p{L}\p{N}]+/gu;
  const MOST_RESULTS = 40;
  const stemmer = new Stemmer(); // Sphinx's, for the edition's language

  /** @type {Map<string, string>} */
  const known = new Map();
  /** @param {string} word */
  function stem(word) {
    if (!known.has(word)) known.set(word, stemmer.stemWord(word.normalize("NFKC").toLowerCase().replaceAll("ё", "е")));
    return known.get(word) ?? word;
  }
  /** @param {string} text */
  const stems = (text) => (text.match(WORD) ?? []).map(stem);

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const meaningful = (query.match(WORD) ?? []).filter((word) => !stopwords.includes(word.toLowerCase()));
  const wanted = meaningful.length ? meaningful.map(stem) : stems(query);

  /** The share of the text's words that the query has, or 0 if it lacks one of the query's. @param {string} text */
  function fit(text) {
    const words = stems(text);
    return wanted.every((word) => words.includes(word)) ? stems(query).length / words.length : 0;
  }

  /** @param {Passage} passage */
  function score({ kind, title, text, names }) {
    const named = Math.min(1, Math.max(0, ...names.map(fit)));
    if (kind === "term" && named) return 1000 + 100 * named + fit(title);
    if (kind === "code") return fit(title) && 20 + Math.min(1, fit(title.split(".").at(-1) ?? ""));
    const mentions = stems(text).filter((word) => wanted.includes(word)).length;
    const headed = kind === "section" && fit(title);
    return (named && 100 + named) + (headed ? 50 + headed : 0) + (fit(text) && Math.min(mentions, 10));
  }

  /** The text round the first match, with the matches marked. @param {string} text */
  function excerpt(text) {
    const first = [...text.matchAll(WORD)].find(([word]) => wanted.includes(stem(word)))?.index ?? 0;
    const start = first < 90 ? 0 : text.indexOf(" ", first - 70) + 1;
    const end = text.indexOf(" ", start + 240);
    const shown = (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
    return shown.split(/([\p{L}\p{N}]+)/u).map((piece, k) => (k % 2 && wanted.includes(stem(piece)) ? ui.element("mark", {}, piece) : piece));
  }

  for (const field of /** @type {HTMLInputElement[]} */ (ui.all("input[name=q]"))) field.value = query;
  if (!wanted.length) return;
  const scored = passages.map((passage) => ({ passage, points: score(passage) })).filter(({ points }) => points);
  const items = scored.sort((a, b) => b.points - a.points).slice(0, MOST_RESULTS).map(({ passage }) => {
    const link = ui.element("a", { href: passage.href }, passage.title);
    return ui.element("li", {}, link, ui.element("small", {}, passage.page), ui.element("p", {}, ...excerpt(passage.text)));
  });
  ui.all("#search-results")[0].append(...items);
  ui.all("#search-status")[0].textContent = ui.say(items.length ? "found" : "notFound", { count: items.length });
})();
