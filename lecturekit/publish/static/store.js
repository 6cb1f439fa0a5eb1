// The reader's code, verdicts and answers. docs/progress.md describes the format.
(() => {
  const { course, ui } = window.lecturekit;
  // A course is known by its address. On the reader's own computer, several may take turns at one.
  const isLocal = ["", "localhost", "127.0.0.1"].includes(location.hostname);
  const name = new URL(course.site, ui.root).pathname + (isLocal && course.id ? `#${course.id}` : "");
  // An entry for each item, so that two tabs never write over each other's work.
  const PREFIX = `lecturekit-progress:2:${name} `;
  const FIRST_PREFIX = "lecturekit-progress:1:";
  const EXPORTED = `lecturekit-exported:${name}`;

  /** @type {Map<string, Item>} What the storage has refused. */
  const unsaved = new Map();
  /** @type {((key: string) => void)[]} */
  const listeners = [];
  /** @type {HTMLElement | undefined} */
  let warning;
  let savedAt = 0;

  /** @param {string} key */
  const tell = (key) => listeners.forEach((listener) => listener(key));

  /** @param {any} state */
  const isState = (state) =>
    Number.isFinite(state?.time) &&
    ["undefined", "string"].includes(typeof state.code) &&
    [undefined, "passed", "failed"].includes(state.verdict) &&
    (state.option === undefined || Number.isInteger(state.option));
  /** @param {any} item */
  const isItem = (item) => isState(item) && Array.isArray(item.kept ?? []) && (item.kept ?? []).every(isState);

  /** Undefined where the storage is blocked or full, or an entry is damaged.
   * @template T @param {() => T} action */
  function attempt(action) {
    try {
      return action();
    } catch {
      return undefined;
    }
  }

  /** @param {string} entry @returns {Item | undefined} */
  function read(entry) {
    const item = attempt(() => JSON.parse(localStorage[entry]));
    return isItem(item) ? item : undefined;
  }

  /** @param {string} key */
  const get = (key) => unsaved.get(key) ?? read(PREFIX + key);

  /** @type {Store["current"]} */
  const current = (key) => key.replace(/(?<=^cell:)\w+(?=#)/, (page) => (Object.hasOwn(course.renamed, page) ? course.renamed[page] : page));

  /** @type {Store["items"]} */
  function items(prefix = PREFIX) {
    const entries = attempt(() => Object.keys(localStorage).filter((entry) => entry.startsWith(prefix))) ?? [];
    const found = new Map();
    for (const entry of entries) {
      const item = read(entry);
      if (item) found.set(entry.slice(prefix.length), item);
    }
    return prefix === PREFIX ? new Map([...found, ...unsaved]) : found;
  }

  let hasWork = items().size > 0;

  /** @type {Store["put"]} */
  function put(key, item) {
    if (!hasWork) navigator.storage?.persist?.();
    hasWork = true;
    if (attempt(() => (localStorage.setItem(PREFIX + key, JSON.stringify(item)), true))) unsaved.delete(key);
    else {
      unsaved.set(key, item);
      savedAt = 0;
      if (!warning?.isConnected) warning = ui.notice(ui.say("notSaved"), ui.button("export", save));
    }
    tell(key);
  }

  /** @type {Store["compose"]} */
  function compose({ code, verdict, option, time }, others) {
    /** @type {Map<unknown, State>} One state for each piece of code, with its latest verdict. */
    const kept = new Map();
    for (const other of [...others].sort((a, b) => a.time - b.time)) {
      const state = { ...other, code: other.code?.trim() ? other.code : undefined, kept: undefined };
      if (state.verdict || (state.code && !kept.has(state.code))) kept.set(state.code ?? state.option, state);
    }
    if (code || verdict) {
      verdict ??= kept.get(code)?.verdict;
      kept.delete(code ?? option);
    }
    return { code, verdict, option, time, kept: kept.size ? [...kept.values()].sort((a, b) => b.time - a.time) : undefined };
  }

  /** @type {Store["update"]} */
  function update(key, changes) {
    // A verdict with no code came from a notebook. It is kept, but not beside code typed here.
    if (changes.code && get(key)?.verdict && get(key)?.code === undefined) reset(key);
    put(key, { ...get(key), ...changes, time: Date.now() });
  }

  /** @type {Store["reset"]} */
  function reset(key, state) {
    const item = get(key);
    if (item) put(key, compose({ ...state, time: Date.now() }, [...(item.kept ?? []), item]));
  }

  function save() {
    const file = { format: "lecturekit-progress", version: 2, course: name, items: Object.fromEntries(items()) };
    ui.save("lecturekit-progress.json", file);
    savedAt = Date.now();
    attempt(() => localStorage.setItem(EXPORTED, String(savedAt)));
    tell("");
  }

  // Version 1 had one store for a whole host. Another course may still use it, so it is only read.
  for (const [key, item] of items(FIRST_PREFIX)) if (!get(current(key))) put(current(key), item);

  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && tell(key.slice(PREFIX.length)));
  // A page that Back brings out of the browser's cache may have missed what others wrote.
  addEventListener("pageshow", ({ persisted }) => persisted && items().forEach((_, key) => tell(key)));
  addEventListener("beforeunload", (event) => unsaved.size && !savedAt && event.preventDefault());

  window.lecturekit.store = {
    get,
    update,
    reset,
    watch: (listener) => void listeners.push(listener),
    save,
    exportedAt: () => savedAt || Number(attempt(() => localStorage.getItem(EXPORTED)) ?? 0),
    name,
    items,
    current,
    put,
    compose,
    isItem,
  };
})();
