// One run of one cell: the request to Python, and what the reader is told of it.
(() => {
  const { course, ui, store, python, cells, needs, outputOf } = window.lecturekit;
  const { element, say, button } = ui;
  const MOST_SECONDS_TO_CHECK = 20;
  if (!python) return;

  /** @type {Runner["last"]} */
  const last = new Map();
  /** @param {string | undefined} id */
  const byId = (id) => cells.find(({ box }) => box.id === id);

  /** @param {PageCell} cell */
  const described = (cell) => ({
    id: cell.box.id,
    code: cell.code,
    turn: cell.turn,
    needs: needs.of(cell).map(({ box }) => box.id),
    supplies: cell.place === "supplies" || undefined,
  });

  /** @type {Runner["perform"]} */
  const perform = async (job, onStep) => {
    const { cell, action } = job;
    const output = outputOf(cell);
    const noted = () => ({ code: cell.code, stamp: needs.stamp(cell), sources: needs.sources(cell), failed: true });
    let [run, timer] = [noted(), 0];
    output.begin();
    try {
      // This also waits until Python is up and has answered everybody else.
      await needs.learn(cell);
      run = noted();
      const chain = [...needs.of(cell), cell];
      const request = { cells: chain.map(described), check: action === "check" ? cell.checkLine : null, language: course.language };
      // The checker stops a loop by itself, but not one outside the function or inside NumPy.
      if (request.check) timer = setTimeout(() => python.stop("tooLong"), 1000 * MOST_SECONDS_TO_CHECK);
      /** @type {Reply} */
      const reply = await python.call("lecturekit._inpage.run:run_cell", request, (text, kind) => {
        if (kind !== "cell") return output.add(text, kind);
        job.running = byId(text);
        onStep();
      });
      clearTimeout(timer);
      if (reply.restart) python.stop();
      request.cells.forEach(({ id, code }, k) => needs.observe(chain[k], code, reply.changes[id] ?? []));
      run.failed = Boolean(reply.error);
      await output.end(run.failed && !cell.exercise ? null : run.stamp);
      tell(job, reply, run.code);
    } catch (error) {
      clearTimeout(timer);
      await output.end(null);
      cell.status.replaceChildren(element("p", {}, /** @type {Error} */ (error).message));
      job.wasCut = true;
    }
    last.set(cell, run);
    return !run.failed;
  };

  /** @param {Job} job @param {Reply} reply @param {string} code */
  function tell({ cell, action }, { error, advice, line, verdict, message, cell: id }, code) {
    const culprit = byId(id) ?? cell;
    // A cell that only follows leaves an error to the cell that made it.
    if (!action && culprit !== cell) return cell.status.replaceChildren();
    if (!error && !verdict) {
      const isSilent = action && outputOf(cell).isEmpty;
      return cell.status.replaceChildren(isSilent ? element("p", {}, say("noOutput")) : "");
    }
    // The reader has typed on, and the code that is there now has not passed.
    if (verdict === "passed" && code !== cell.code) return cell.status.replaceChildren();
    const shown = verdict ? cell.verdict(verdict, message ?? "") : element("div", { className: "lk-error" });
    if (error) shown.append(element("pre", {}, error));
    if (advice) shown.append(element("p", {}, advice));
    if (line) {
      const jump = button("showLine", async () => (await culprit.edit()).focus(line));
      shown.append(Object.assign(jump, { textContent: say("showLine", { line }) }));
    }
    cell.status.replaceChildren(shown);
    if (verdict && verdict !== "blank" && code === cell.code && (cell.isEdited || verdict === "passed")) {
      store.update(cell.key, { verdict });
    }
  }

  window.lecturekit.runner = { last, perform };
})();
