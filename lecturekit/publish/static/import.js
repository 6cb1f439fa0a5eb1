// Joins work from elsewhere to the reader's. It is loaded, with originals.js, only for an import.
(() => {
  const { ui, store, originals } = window.lecturekit;
  const LARGEST_FILE = 5_000_000;

  /** @param {string} code */
  const squeezed = (code) => code.replace(/\s/g, "");

  /** An item's states, the shown one first. Code that is empty, or only the page's own, is none.
   * @param {string} key @param {Item} item */
  function states(key, item) {
    const blanks = ["", ...(Object.hasOwn(originals, key) ? originals[key] : [])].map(squeezed);
    return [item, ...(item.kept ?? [])].map((state) =>
      blanks.includes(squeezed(state.code ?? "")) ? { ...state, code: undefined } : state,
    );
  }

  /** Whether their state is shown in place of ours. The other is kept in any case.
   * @param {State[]} ours @param {State} theirs @param {boolean} isForeign */
  function prevails([shown, ...kept], theirs, isForeign) {
    /** @param {State} state */
    const worth = (state) => (state.code ? 2 : state.verdict ? 1 : 0);
    if (worth(theirs) !== worth(shown)) return worth(theirs) > worth(shown);
    if (isForeign || !worth(theirs)) return false;
    // A question shows its first answer.
    if (theirs.option !== undefined) return theirs.time < shown.time;
    if (theirs.code && theirs.code === shown.code && !theirs.verdict) return false;
    const wasPutAside = theirs.code && kept.some(({ code }) => code === theirs.code);
    return theirs.time > shown.time && !wasPutAside;
  }

  /** The items that theirs would change, as they would then be.
   * @param {Map<string, Item>} items @param {boolean} isForeign */
  function changes(items, isForeign) {
    return [...items].flatMap(([stored, item]) => {
      const key = store.current(stored);
      const theirs = states(key, item);
      const ours = states(key, store.get(key) ?? { time: 0 });
      const shown = prevails(ours, theirs[0], isForeign) ? theirs[0] : ours[0];
      const joined = store.compose(shown, [...ours, ...theirs]);
      return JSON.stringify(joined) === JSON.stringify(store.compose(ours[0], ours)) ? [] : [{ key, joined }];
    });
  }

  /** @param {Map<string, Item>} items @param {boolean} isForeign */
  function join(items, isForeign) {
    const taken = changes(items, isForeign);
    for (const { key, joined } of taken) store.put(key, joined);
    return ui.say("imported", { taken: taken.length, kept: items.size - taken.length });
  }

  /** A course that has moved to another path of its host cannot be opened there for an export.
   * @type {Importer["offers"]} */
  function offers(report) {
    const stores = new Map();
    for (const entry of store.items("lecturekit-progress:").keys()) {
      const [start, name] = entry.match(/^2:(\S+) |^1:/) ?? [];
      if (start && name !== store.name) stores.set(`lecturekit-progress:${start}`, name);
    }
    return [...stores].filter(([prefix]) => changes(store.items(prefix), true).length).map(([prefix, name]) => {
      const words = name ? ui.say("otherCourse", { address: decodeURI(name) }) : ui.say("olderCourse");
      const line = ui.element("p", { className: "lk-bar" }, words);
      line.append(ui.button("addHere", () => (report(join(store.items(prefix), true)), line.remove())));
      return line;
    });
  }

  /** The whole file is checked before any of it is taken. @param {File} file */
  async function fromFile(file) {
    let found;
    try {
      found = file.size > LARGEST_FILE ? null : JSON.parse(await file.text());
    } catch {
      return ui.say("damaged");
    }
    if (found?.format !== "lecturekit-progress") return ui.say("damaged");
    if (found.version > 2) return ui.say("newer");
    const isKnown = [1, 2].includes(found.version) && found.items?.constructor === Object;
    if (!isKnown || !Object.values(found.items).every(store.isItem)) return ui.say("damaged");
    return join(new Map(Object.entries(found.items)), (found.course ?? store.name) !== store.name);
  }

  window.lecturekit.importer = { fromFile, offers };
})();
