// Code cells: their editors, their buttons, and what the store says of them.
(() => {
  const { course, ui, store, python } = window.lecturekit;
  const { element, say, button, page } = ui;
  // A page that is only read needs none of these. Each loads after those that it builds on.
  const FOR_RUNNING = ["needs", "outputs", "runner", "marks", "follow"];
  if (!page) return;

  async function follow() {
    for (const name of FOR_RUNNING) await ui.loadOnce(`_static/${name}.js`);
    return window.lecturekit.follow;
  }

  const keys = element("p", { id: "lk-keys", hidden: true }, say("keys"));
  document.body.append(keys);

  /** @implements {PageCell} */
  class Cell {
    /** @param {HTMLElement} box */
    constructor(box) {
      this.box = box;
      this.input = ui.all(".cell_input", box)[0];
      this.place = this.input ? box.dataset.place : "desktop";
      this.exercise = box.dataset.exercise;
      this.task = box.closest(".lk-exercise") ?? (this.exercise ? box : null);
      this.key = this.exercise ? `exercise:${this.exercise}` : `cell:${page?.name}#${box.id}`;
      const source = (this.input?.querySelector("pre")?.textContent ?? "").trimEnd();
      // The page keeps the line that checks an exercise, so that it cannot be lost in editing.
      const end = this.exercise ? source.search(/^check\(/m) : source.length;
      this.code = this.original = source.slice(0, end).trimEnd();
      this.checkLine = source.slice(end);
      this.turn = 0;
      /** @type {Editor | undefined} */
      this.editor = undefined;
      this.bar = element("div", { className: "lk-bar" });
      this.note = element("span", { className: "lk-note" });
      this.status = element("div", { className: "lk-status", role: "status" });
      this.stopButton = Object.assign(button("stop", async () => (await follow()).stop()), { hidden: true });
      this.editButton = button("edit", async () => (await this.edit()).focus());
    }

    get isEdited() {
      return this.code !== this.original;
    }

    addControls() {
      const run = button("run", () => this.run("run"));
      const first = this.exercise ? [button("check", () => this.run("check")), run] : [run, this.editButton];
      const reset = button("reset", async () => (await follow()).reset(this));
      const hint = element("span", { className: "lk-keys", ariaHidden: "true" }, say("keys"));
      this.bar.append(...first, reset, this.stopButton, this.note, hint);
      // Folded code keeps its buttons in sight, with its output.
      const above = this.input.closest("details.above-input:not(:has(.cell_output))") ?? this.input;
      above.after(this.bar, element("div", { className: "lk-output" }, this.status));
      // Or Sphinx would take a typed "/" for its shortcut to the search.
      this.input.addEventListener("keydown", (event) => event.stopPropagation());
      this.box.dataset.key = this.key;
      this.restore();
      store.watch((key) => key === this.key && this.restore());
    }

    /** Shows what is stored, which another tab or an import may have changed. */
    restore() {
      const { code, verdict } = store.get(this.key) ?? {};
      this.code = code ?? this.original;
      if (this.editor) this.editor.code = this.code;
      else if (this.exercise || this.isEdited) this.edit();
      if (this.isEdited && !this.exercise) follow();
      // Advice on a wrong answer stays while the reader acts on it.
      const [shown] = ui.all("[data-verdict=passed], .lk-earlier", this.status);
      if (shown && shown.dataset.verdict !== verdict) shown.remove();
      const isOutdone = verdict === "passed" && this.status.querySelector("[data-verdict=failed]");
      if (verdict && (!this.status.textContent || isOutdone)) {
        const earlier = this.verdict(verdict, say(verdict === "passed" ? "solvedBefore" : "triedBefore"));
        earlier.classList.add("lk-earlier");
        this.status.replaceChildren(earlier);
      }
    }

    /** @returns {Promise<Editor>} */
    async edit() {
      await ui.loadOnce(`${course.runtime}editor.js`);
      this.box.classList.add("lk-edited");
      this.editButton.hidden = true;
      this.input.closest("details")?.toggleAttribute("open", true);
      return (this.editor ??= window.lecturekit.createEditor({
        parent: this.input,
        code: this.code,
        label: say("editor"),
        describedBy: keys.id,
        onChange: (code) => this.typed(code),
        onRun: () => this.run(this.exercise ? "check" : "run"),
      }));
    }

    /** "Right" is put aside with the code that earned it, and comes back with it. @param {string} code */
    typed(code) {
      const item = store.get(this.key);
      const aside = [...(item?.kept ?? []), ...(item?.verdict === "passed" ? [item] : [])];
      const staysFailed = item?.verdict === "failed" && !aside.some((state) => state.code === code);
      const own = code === this.original ? undefined : code;
      store.put(this.key, store.compose({ code: own, verdict: own && staysFailed ? "failed" : undefined, time: Date.now() }, aside));
    }

    /** @param {"run" | "check"} action */
    async run(action) {
      const obstacle = python?.obstacle ?? (await follow().then(() => null, () => say("notLoaded")));
      if (obstacle) this.status.replaceChildren(element("p", {}, obstacle));
      else await window.lecturekit.follow.ask(this, action);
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

  const cells = (window.lecturekit.cells = ui.all("article [data-place]").map((box) => new Cell(box)));
  for (const cell of cells.filter(({ input }) => input)) {
    if (python && cell.place === "browser") cell.addControls();
    else if (!python && cell.exercise) cell.input.after(element("p", { className: "lk-aside" }, say("noRuntime")));
    else if (python && cell.place === "desktop" && !cell.input.closest("details")) {
      const link = button("desktop", () => window.lecturekit.downloadNotebook());
      cell.input.append(Object.assign(link, { className: "lk-aside", title: say("download") }));
    }
  }

  window.lecturekit.ownCode = () =>
    new Map(cells.filter((cell) => cell.isEdited).map((cell) => [
      cell.box.id,
      [cell.code, cell.checkLine].filter(Boolean).join("\n\n"),
    ]));
})();
