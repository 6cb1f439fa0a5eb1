// Which cells depend on which. It needs no Python, so that it is right straight after a reload.
(() => {
  const { ui, store, python, cells } = window.lecturekit;
  const ENTRY = `lecturekit-names:${store.name} ${ui.page?.name}`;
  // The part of a line that names what it defines, assigns to, or calls a method of.
  const WRITTEN =
    /^\s*(?:(?:def|class)\s+([^(:]+)|for\s(.+?)\sin\b|(?:del|import|from\s.+\simport)\s(.+)|((?:[^=#([]|\[.*?\]|^\s*\([^=]*?\))+?)(?<![<>!=])=(?!=)|(?!(?:plots|explore|plt)\.)([^\s.(#]+)\.)/u;

  /** @typedef {{reads: string[], later: string[], binds: string[], changes: string[]}} Names */
  /** What Python has read in a cell's code, and has seen it change.
   * @type {Record<string, {code: string, names: string | null, seen: string[]} | undefined>} */
  let known = {};
  try {
    known = JSON.parse(localStorage[ENTRY]);
  } catch {
    // Then the names are guessed.
  }

  function remember() {
    const edited = cells.some((cell) => cell.isEdited && !cell.task);
    const ofLesson = cells.filter((cell) => !cell.task).map((cell) => [cell.box.id, knownOf(cell)]);
    try {
      if (edited) localStorage[ENTRY] = JSON.stringify(Object.fromEntries(ofLesson));
      else localStorage.removeItem(ENTRY);
    } catch {
      // The store has told the reader.
    }
  }

  /** @param {PageCell} cell */
  const knownOf = (cell) => (known[cell.box.id]?.code === cell.code ? known[cell.box.id] : undefined);

  /** From Names.as_text. @returns {Names} */
  function parsed(text = "") {
    const [reads, later, binds, changes] = text.split(";").map((group) => group.split(" ").filter(Boolean));
    return { reads, later, binds, changes };
  }

  /** @param {PageCell} cell */
  const originalNames = (cell) => parsed(cell.box.dataset.names);

  /** @param {PageCell} cell */
  function currentNames(cell) {
    const { names: text, seen = [] } = knownOf(cell) ?? {};
    const names = text ? parsed(text) : originalNames(cell);
    if (!text && cell.isEdited) {
      // Python has not read this code, or could not: guess from the lines that are new.
      const old = cell.original.split("\n");
      for (const line of cell.code.split("\n").filter((line) => !old.includes(line))) {
        const written = line.match(WRITTEN)?.slice(1).join(" ").replace(/\[.*?\]|\.\w+/g, " ");
        names.changes.push(...(written?.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []));
      }
    }
    names.changes.push(...seen);
    return names;
  }

  /** An exercise stands alone, and nothing rests on the reader's answer.
   * @param {PageCell} cell @param {PageCell} other */
  const mayNeed = (cell, other) =>
    !other.exercise && (!other.task || other.task === cell.task) && (other.place !== "desktop" || cell.place === "desktop");

  /** @param {Names[]} names @param {number} place */
  function needed(names, place) {
    // A function reads its names when it is called, and a value may hold the objects that it was made of.
    const wanted = new Set([...names[place].reads, ...names[place].later]);
    const held = new Set();
    for (;;) {
      const [size, missing] = [wanted.size + held.size, new Set(wanted)];
      const found = [];
      for (let k = place - 1; k >= 0; k--) {
        const { reads, later, binds, changes } = names[k];
        const writes = [...binds, ...changes].some((name) => missing.has(name)) || changes.some((name) => held.has(name));
        if (!writes || !mayNeed(cells[place], cells[k])) continue;
        found.unshift(cells[k]);
        for (const name of later) [missing, wanted, held].forEach((set) => set.add(name));
        for (const name of binds) missing.delete(name);
        for (const name of reads) [missing, held].forEach((set) => set.add(name));
      }
      if (size === wanted.size + held.size) return found;
    }
  }

  /** @param {(cell: PageCell) => Names} namesOf */
  function graph(namesOf) {
    const names = cells.map(namesOf);
    return new Map(cells.map((cell, place) => [cell, needed(names, place)]));
  }

  const original = graph(originalNames);
  /** @type {Map<PageCell, PageCell[]> | undefined} */
  let current;
  store.watch(() => (current = undefined));

  /** @type {Needs} */
  const needs = {
    of: (cell) => (current ??= graph(currentNames)).get(cell) ?? [],
    sources: (cell) => [...new Set([...(original.get(cell) ?? []), ...needs.of(cell), cell])],

    stamp(cell) {
      if (!needs.sources(cell).some(({ isEdited }) => isEdited)) return "";
      return JSON.stringify([...needs.of(cell), cell].map((each) => [each.box.id, each.turn, each.isEdited && each.code]));
    },

    async learn(cell) {
      const unread = cells.filter((each) => each.isEdited && !knownOf(each) && (each === cell || !each.exercise));
      if (!python || (!unread.length && python.idle())) return;
      const codes = unread.map(({ code }) => code);
      const texts = await python.call("lecturekit._inpage:names_as_text", unread.map((each) => `${each.code}\n${each.checkLine}`));
      unread.forEach((each, k) => (known[each.box.id] = { code: codes[k], names: texts[k], seen: [] }));
      current = undefined;
      remember();
    },

    observe(cell, code, changes) {
      const news = code === cell.code ? changes.filter((name) => !currentNames(cell).changes.includes(name)) : [];
      if (!news.length) return;
      const { names = null, seen = [] } = knownOf(cell) ?? {};
      known[cell.box.id] = { code, names, seen: [...seen, ...news] };
      current = undefined;
      remember();
    },
  };
  window.lecturekit.needs = needs;
})();
