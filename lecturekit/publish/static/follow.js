// What runs next: the cells that the reader asked for, and then those that depend on them.
(() => {
  const { store, python, cells, needs, outputOf, runner, marks } = window.lecturekit;
  if (!python) return;

  /** @type {(Job & {done(): void})[]} */
  const asked = [];
  /** @type {Job | undefined} */
  let current;
  /** @type {Set<PageCell>} The cells whose dependents are to follow. */
  const leaders = new Set();
  /** @type {string[]} The code when the reader last asked. What is typed after that is not run. */
  let released = [];

  /** @param {PageCell} cell */
  function mustFollow(cell) {
    if (!leaders.size || cell.place !== "browser" || cell.exercise) return false;
    const [stamp, sources, last] = [needs.stamp(cell), needs.sources(cell), runner.last.get(cell)];
    if (!stamp || stamp === outputOf(cell).stamp || (last?.failed && last.stamp === stamp)) return false;
    const isReleased = sources.every((source) => source.code === released[cells.indexOf(source)]);
    return isReleased && [...sources, ...(last?.sources ?? [])].some((source) => leaders.has(source));
  }

  /** @param {PageCell} cell */
  function isOnScreen({ box }) {
    const { top, bottom } = box.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  /** @returns {Job | undefined} */
  function nextFollower() {
    const followers = cells.filter(mustFollow);
    return followers.length ? { cell: followers.find(isOnScreen) ?? followers[0] } : undefined;
  }

  function refresh() {
    for (const cell of cells.filter((cell) => !cell.exercise && cell !== current?.cell && !needs.stamp(cell))) {
      const last = runner.last.get(cell);
      if (outputOf(cell).stamp !== "") outputOf(cell).showStored();
      if (last?.stamp) forget(cell);
    }
    marks.show(current, asked, cells.filter(mustFollow));
  }

  /** @param {PageCell} cell */
  function forget(cell) {
    runner.last.delete(cell);
    cell.status.replaceChildren();
  }

  async function work() {
    if (current) return refresh();
    for (let job; (current = (job = asked.shift()) ?? nextFollower()); ) {
      const { cell } = current;
      if (job) cell.turn += 1;
      refresh();
      const hasRun = await runner.perform(current, refresh);
      if (current.wasReset) forget(cell);
      else if (current.wasCut) leaders.clear();
      else if (job && hasRun && !cell.exercise) {
        for (const source of needs.sources(cell)) if (source === cell || source.isEdited) leaders.add(source);
      }
      job?.done();
    }
    leaders.clear();
    refresh();
  }

  /** @type {Follow} */
  const follow = {
    ask: (cell, action) =>
      new Promise((done) => {
        const isRunning = current?.cell === cell && current.action === action && cell.code === released[cells.indexOf(cell)];
        if (isRunning || asked.some((job) => job.cell === cell)) return done();
        released = cells.map(({ code }) => code);
        if (cell.exercise) cell.status.replaceChildren();
        asked.push({ cell, action, done });
        work();
      }),

    after(changed) {
      released = cells.map(({ code }) => code);
      if (!python.obstacle) changed.forEach((cell) => leaders.add(cell));
      // Later, since several cells may be reset at once.
      queueMicrotask(work);
    },

    reset(cell) {
      // The code that goes may be what keeps Python from answering.
      if (current && python.ready && cell.isEdited && needs.sources(current.cell).includes(cell)) {
        current.wasReset = true;
        python.stop();
      }
      store.reset(cell.key);
      forget(cell);
      if (cell.exercise || !needs.stamp(cell)) outputOf(cell).showStored();
      follow.after([cell]);
    },

    stop() {
      leaders.clear();
      python.stop();
    },
  };
  window.lecturekit.follow = follow;
  store.watch(refresh);
  refresh();
})();
