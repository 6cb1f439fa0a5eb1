// Code cells that the reader edits, runs and checks.
(() => {
  const { course, ui, store, python } = window.lecturekit;
  const { element, say, button, page } = ui;
  const MOST_SECONDS_TO_CHECK = 20;
  if (!page) return;

  /** @type {Promise<unknown> | undefined} */
  let editorScript;
  const keys = element("p", { id: "lk-keys", hidden: true }, say("keys"));
  document.body.append(keys);

  class Cell {
    /** @param {HTMLElement} box */
    constructor(box) {
      this.box = box;
      this.input = ui.all(".cell_input", box)[0];
      this.exercise = box.dataset.exercise;
      this.key = this.exercise ? `exercise:${this.exercise}` : `cell:${page?.name}#${box.id}`;
      const source = (this.input?.querySelector("pre")?.textContent ?? "").trimEnd();
      // The page keeps the line that checks an exercise, so that it cannot be lost in editing.
      const end = this.exercise ? source.search(/^check\(/m) : source.length;
      this.original = source.slice(0, end).trimEnd();
      this.checkLine = source.slice(end);
      this.output = element("div", { className: "lk-output", role: "status" });
      /** @type {Editor | undefined} */
      this.editor = undefined;
      this.isBusy = false;
      this.stopButton = Object.assign(button("stop", () => python?.stop()), { hidden: true });
      this.editButton = button("edit", async () => (await this.edit()).focus());
    }

    get code() {
      return store.get(this.key)?.code ?? this.original;
    }

    addControls() {
      const run = button("run", () => this.run(false));
      const first = this.exercise ? [button("check", () => this.run(true)), run] : [run, this.editButton];
      const reset = button("reset", () => this.reset());
      const hint = element("span", { className: "lk-keys", ariaHidden: "true" }, say("keys"));
      const bar = element("div", { className: "lk-bar" }, ...first, reset, this.stopButton, hint);
      this.input.after(bar, this.output);
      // Or Sphinx would take a typed "/" for its shortcut to the search.
      this.input.addEventListener("keydown", (event) => event.stopPropagation());
      this.restore();
      store.watch((key) => key === this.key && this.restore());
    }

    /** Shows what is stored, which another tab or an import may have changed. */
    restore() {
      const verdict = store.get(this.key)?.verdict;
      if (this.editor) this.editor.code = this.code;
      else if (this.exercise || this.code !== this.original) this.edit();
      const shown = this.output.firstElementChild;
      if (verdict && !this.isBusy && (!shown || shown.matches(".lk-earlier"))) {
        const earlier = this.verdict(verdict, say(verdict === "passed" ? "solvedBefore" : "triedBefore"));
        earlier.classList.add("lk-earlier");
        this.output.replaceChildren(earlier);
      }
    }

    /** @returns {Promise<Editor>} */
    async edit() {
      await (editorScript ??= ui.load(`${course.runtime}editor.js`));
      this.box.classList.add("lk-edited");
      this.editButton.hidden = true;
      return (this.editor ??= window.lecturekit.createEditor({
        parent: this.input,
        code: this.code,
        label: say("editor"),
        describedBy: keys.id,
        onChange: (code) => store.update(this.key, { code }),
        onRun: () => this.run(Boolean(this.exercise)),
      }));
    }

    reset() {
      const wasEdited = this.code !== this.original;
      if (wasEdited) store.update(this.key, { code: undefined });
      this.box.classList.remove("lk-ran");
      this.output.replaceChildren();
      if (wasEdited) this.output.append(element("p", {}, say("wasReset")));
    }

    /** @param {boolean} checking */
    async run(checking) {
      if (!python || this.isBusy) return;
      if (python.obstacle) return this.output.replaceChildren(element("p", {}, python.obstacle));
      const earlier = cells.slice(0, cells.indexOf(this)).filter((cell) => this.mayNeed(cell));
      const printed = element("pre", { className: "lk-printed", tabIndex: 0 });
      const status = element("p", {}, say("running"));
      this.output.replaceChildren(printed, status);
      this.box.classList.add("lk-ran");
      this.setBusy(true);
      const request = {
        code: this.code,
        earlier: earlier.map((cell) => cell.code),
        check: checking ? this.checkLine : null,
        language: course.language,
      };
      let timer;
      try {
        // The checker stops a loop by itself, but not one outside the function or inside NumPy.
        // The clock for those starts when Python is up and has answered everybody else.
        if (!python.idle()) await python.call("builtins:id", 0);
        if (checking) timer = setTimeout(() => python.stop("tooLong"), 1000 * MOST_SECONDS_TO_CHECK);
        /** @type {Reply} */
        const reply = await python.call("lecturekit._inpage.run:run_cell", request, (text) => printed.append(text));
        if (reply.restart) python.stop();
        if (reply.verdict) store.update(this.key, { verdict: reply.verdict });
        status.replaceWith(...this.outcome(reply, earlier[reply.cell ?? -1] ?? this, printed));
      } catch (error) {
        status.textContent = /** @type {Error} */ (error).message;
      } finally {
        clearTimeout(timer);
        this.setBusy(false);
      }
    }

    /** An exercise stands alone, and no lesson cell rests on the reader's answer. @param {Cell} cell */
    mayNeed(cell) {
      const theirs = cell.box.closest(".lk-exercise");
      const isLent = !cell.exercise && cell.box.dataset.place !== "desktop";
      return isLent && (!theirs || theirs === this.box.closest(".lk-exercise"));
    }

    /** @param {boolean} busy */
    setBusy(busy) {
      if (!busy && document.activeElement === this.stopButton) ui.all("button", this.box)[0].focus();
      this.isBusy = busy;
      this.box.ariaBusy = busy ? "true" : null;
      this.stopButton.hidden = !busy;
    }

    /** @param {Reply} reply @param {Cell} culprit @param {HTMLElement} printed */
    outcome({ error, advice, line, verdict, message }, culprit, printed) {
      if (!error && !verdict) return printed.textContent ? [] : [element("p", {}, say("noOutput"))];
      const shown = verdict ? this.verdict(verdict, message ?? "") : element("div", { className: "lk-error" });
      if (error) shown.append(element("pre", {}, error));
      if (advice) shown.append(element("p", {}, advice));
      if (line) {
        const jump = button("showLine", async () => (await culprit.edit()).focus(line));
        shown.append(Object.assign(jump, { textContent: say("showLine", { line }) }));
      }
      return [shown];
    }

    /** The checker indents the paragraphs that are code. @param {string} verdict @param {string} message */
    verdict(verdict, message) {
      const paragraphs = message.split("\n\n").filter(Boolean).map((text) =>
        text.startsWith("    ") ? element("pre", {}, text.replace(/^ {4}/gm, "")) : element("p", {}, text),
      );
      const made = element("div", {}, ...paragraphs);
      made.dataset.verdict = verdict;
      return made;
    }
  }

  const cells = ui.all("article [data-place]").map((box) => new Cell(box)).filter((cell) => cell.input);
  for (const cell of cells) {
    const isFolded = cell.input.closest("details") || cell.box.matches(".tag-explorer");
    if (python && cell.box.dataset.place === "browser" && !isFolded) cell.addControls();
    else if (!python && cell.exercise) cell.input.after(element("p", { className: "lk-aside" }, say("noRuntime")));
    else if (python && cell.box.dataset.place === "desktop" && !isFolded) {
      const link = button("desktop", () => window.lecturekit.downloadNotebook());
      cell.input.append(Object.assign(link, { className: "lk-aside", title: say("download") }));
    }
  }

  window.lecturekit.ownCode = () =>
    new Map(cells.filter((cell) => cell.code !== cell.original).map((cell) => [
      cell.box.id,
      [cell.code, cell.checkLine].filter(Boolean).join("\n\n"),
    ]));
})();
