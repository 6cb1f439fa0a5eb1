// The reader's code, verdicts and answers. docs/in-the-page.md describes the format.
(() => {
  const { ui } = window.lecturekit;
  const FORMAT = "lecturekit-progress";
  const VERSION = 1;
  // An entry for each item, so that two tabs never write over each other's work.
  const PREFIX = `${FORMAT}:${VERSION}:`;
  const LARGEST_FILE = 5_000_000;

  /** @type {Map<string, Item>} What the storage has refused. */
  const unsaved = new Map();
  /** @type {((key: string) => void)[]} */
  const listeners = [];
  /** @type {HTMLElement | undefined} */
  let warning;

  /** @param {any} item @returns {item is Item} */
  const isItem = (item) =>
    Number.isFinite(item?.time) &&
    ["undefined", "string"].includes(typeof item.code) &&
    [undefined, "passed", "failed"].includes(item.verdict) &&
    (item.option === undefined || Number.isInteger(item.option));

  /** @param {string} key */
  function get(key) {
    try {
      const item = unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
      return isItem(item) ? item : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {string} key @param {Item} item */
  function put(key, item) {
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(item));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, item);
      if (!warning?.isConnected) warning = ui.notice(ui.say("notSaved"), ui.button("export", save));
    }
    listeners.forEach((listener) => listener(key));
  }

  function keys() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      return [...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()];
    } catch {
      return [...unsaved.keys()];
    }
  }

  let exportedAt = 0;
  function save() {
    const items = Object.fromEntries(keys().map((key) => [key, get(key)]));
    ui.save(`${FORMAT}.json`, { format: FORMAT, version: VERSION, items });
    exportedAt = Date.now();
  }

  /** A question keeps its first answer, and everything else its latest state.
   * @param {string} key @param {Item} theirs */
  function takes(key, theirs) {
    const ours = get(key);
    return !ours || (key.startsWith("quiz:") ? theirs.time < ours.time : theirs.time > ours.time);
  }

  /** The whole file is checked before any of it is taken. @param {File} file */
  async function restore(file) {
    let found;
    try {
      found = file.size > LARGEST_FILE ? null : JSON.parse(await file.text());
    } catch {
      return ui.say("damaged");
    }
    if (found?.format === FORMAT && found.version > VERSION) return ui.say("newer");
    const isOurs = found?.format === FORMAT && found.version === VERSION;
    if (!isOurs || found.items?.constructor !== Object) return ui.say("damaged");
    const items = Object.entries(found.items);
    if (!items.every(([, item]) => isItem(item))) return ui.say("damaged");
    const taken = items.filter(([key, item]) => takes(key, item));
    // A notebook's file has verdicts and no code, and must not wipe the code that is here.
    for (const [key, item] of taken) put(key, { ...get(key), ...item });
    return ui.say("imported", { taken: taken.length, kept: items.length - taken.length });
  }

  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) listeners.forEach((listener) => listener(key.slice(PREFIX.length)));
  });
  addEventListener("beforeunload", (event) => {
    if ([...unsaved.values()].some(({ time }) => time > exportedAt)) event.preventDefault();
  });

  window.lecturekit.store = {
    get,
    update: (key, changes) => put(key, { ...get(key), ...changes, time: Date.now() }),
    watch: (listener) => void listeners.push(listener),
    save,
    restore,
  };
})();
