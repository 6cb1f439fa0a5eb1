// Says what is out of date, what is running, and that the text describes the original code.
(() => {
  const { ui, store, cells, needs, outputOf, runner } = window.lecturekit;
  const { element, say, button } = ui;
  // Quick runs come and go without a word.
  const MS_BEFORE_TELLING = 700;

  const words = element("span", { role: "status" });
  const restore = button("restorePage", restorePage);
  const undo = button("undo", undoRestoring);
  const stop = button("stop", () => window.lecturekit.follow.stop());
  const close = button("close", () => ((restored = []), showLine()));
  const line = element("p", { className: "lk-line", hidden: true }, words, stop, restore, undo, close);
  document.querySelector("article")?.append(line);

  /** @type {[PageCell, Item | undefined][]} */
  let restored = [];
  /** @type {Parameters<Marks["show"]>} */
  let shown = [undefined, [], []];
  let timer = 0;
  let isSlow = false;
  const editedLesson = () => cells.filter((cell) => cell.isEdited && !cell.task);

  function restorePage() {
    const edited = editedLesson();
    const states = edited.map((cell) => store.get(cell.key));
    edited.forEach((cell) => window.lecturekit.follow.reset(cell));
    restored = edited.map((cell, k) => [cell, states[k]]);
    showLine();
    undo.focus();
  }

  function undoRestoring() {
    const undone = restored;
    for (const [cell, state] of undone) store.reset(cell.key, state);
    window.lecturekit.follow.after(undone.map(([cell]) => cell));
    restore.focus();
  }

  /** Its first line of code, which is how a reader knows a cell. @param {PageCell} cell */
  function nameOf(cell) {
    const first = cell.code.match(/^\s*([^#\s].*)/m)?.[1] ?? "";
    return { code: first.length > 40 ? `${first.slice(0, 40)}…` : first };
  }

  /** A screen reader would repeat a text that is written again. @param {HTMLElement} where @param {string} text */
  function write(where, text) {
    if (where.textContent !== text) where.textContent = text;
  }

  function showLine() {
    const [current] = shown;
    const isEdited = editedLesson().length > 0;
    if (isEdited) restored = [];
    const running = isSlow && current && (current.running ?? current.cell);
    const calm = isEdited ? say("prose") : restored.length ? say("restored") : "";
    const hadFocus = line.contains(document.activeElement);
    line.hidden = !running && !calm;
    document.documentElement.classList.toggle("lk-has-line", !line.hidden);
    write(words, running ? say("runningCell", nameOf(running)) : calm);
    stop.hidden = !running;
    restore.hidden = Boolean(running) || !isEdited;
    undo.hidden = close.hidden = Boolean(running) || !restored.length;
    if (hadFocus && document.activeElement?.matches("[hidden]")) ui.all("button:not([hidden])", line)[0]?.focus({ preventScroll: true });
  }

  /** @param {PageCell} cell @param {PageCell} running */
  function showWaiting(cell, running) {
    const text = say("waiting", nameOf(running));
    if (cell.status.textContent?.startsWith(text)) return;
    const go = button("showCell", () => running.box.scrollIntoView({ block: "center" }));
    cell.status.replaceChildren(element("p", { className: "lk-waiting" }, text, " ", go));
  }

  /** The key of the words for a cell whose output is not that of its code. @param {PageCell} cell */
  function staleness(cell) {
    const [output, stamp, last] = [outputOf(cell), needs.stamp(cell), runner.last.get(cell)];
    if (cell.exercise || output.stamp === stamp) return undefined;
    if (last?.failed && last.stamp === stamp && cell.status.textContent) return "staleFailed";
    if (output.isEmpty && !cell.isEdited) return undefined;
    if (cell.place !== "browser") return "staleDesktop";
    if (shown[2].includes(cell)) return "staleQueued";
    const hasRun = cell.code === (last?.code ?? cell.original);
    return hasRun ? "staleAbove" : "staleEdited";
  }

  /** @param {PageCell} cell */
  function mark(cell) {
    const [current, asked] = shown;
    const isWaiting = asked.some((job) => job.cell === cell);
    const isBusy = isWaiting || current?.cell === cell;
    const stale = staleness(cell);
    cell.box.toggleAttribute("data-stale", Boolean(stale));
    cell.box.ariaBusy = isBusy ? "true" : null;
    write(cell.note, current?.cell === cell ? say("running") : stale ? say(stale) : "");
    if (isWaiting && current && isSlow) showWaiting(cell, current.running ?? current.cell);
    else ui.all(".lk-waiting", cell.status)[0]?.remove();
    if (!isBusy && document.activeElement === cell.stopButton) ui.all("button", cell.bar)[0].focus();
    cell.stopButton.hidden = !isBusy;
    if (cell.place === "browser") return;
    if (!stale) cell.bar.remove();
    else if (!cell.bar.isConnected) {
      cell.bar.replaceChildren(button("download", () => window.lecturekit.downloadNotebook()), cell.note);
      ui.all(".cell_output", cell.box)[0].before(cell.bar);
    }
  }

  /** @type {Marks["show"]} */
  function show(current, asked, followers) {
    shown = [current, asked, followers];
    if (current) timer ||= setTimeout(() => ((isSlow = true), show(...shown)), MS_BEFORE_TELLING);
    else {
      clearTimeout(timer);
      [timer, isSlow] = [0, false];
    }
    cells.forEach(mark);
    showLine();
  }

  window.lecturekit.marks = { show };
})();
