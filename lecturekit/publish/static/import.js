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

  /** @type {Importer["join"]} */
  function join(items, isForeign) {
    let taken = 0;
    for (const [key, item] of items) {
      const [here, theirs] = [store.get(key), states(key, item)];
      const ours = here ? states(key, here) : [];
      const shown = !here || prevails(ours, theirs[0], isForeign) ? theirs[0] : ours[0];
      const joined = store.compose(shown, [...ours, ...theirs]);
      if (here && JSON.stringify(joined) === JSON.stringify(store.compose(ours[0], ours))) continue;
      store.put(key, joined);
      taken += 1;
    }
    return ui.say("imported", { taken, kept: items.size - taken });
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

  window.lecturekit.importer = { join, fromFile };
})();
