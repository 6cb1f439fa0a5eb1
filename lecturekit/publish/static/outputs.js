// A cell's new output, in the place and the markup of the stored one.
(() => {
  const { ui, cells } = window.lecturekit;
  const { element } = ui;
  // A quick run replaces the old output in one step. A slow one is shown as it grows.
  const MS_BETWEEN_SHOWINGS = 300;
  const MOST_BLOCKS = 60;

  /** @implements {CellOutput} */
  class Output {
    /** @param {PageCell} cell */
    constructor(cell) {
      this.cell = cell;
      this.stored = ui.all(".cell_output", cell.box)[0];
      /** @type {string | null} */
      this.stamp = "";
      /** @type {HTMLElement | undefined} */
      this.live = undefined;
      this.next = element("div");
      /** @type {{text: string, kind: string}[]} */
      this.pending = [];
      this.timer = 0;
    }

    get isEmpty() {
      return !(this.live ?? this.stored)?.firstElementChild;
    }

    begin() {
      this.next = element("div", { className: "cell_output docutils container lk-live" });
    }

    /** @type {Printer} */
    add(text, kind) {
      // A loop that writes to two streams in turn would else make thousands of blocks.
      if (kind !== "text_html" && this.next.childElementCount + this.pending.length > MOST_BLOCKS) kind = "stream";
      const last = this.pending.at(-1);
      if (last?.kind === kind && kind !== "text_html") last.text += text;
      else this.pending.push({ text, kind });
      this.timer ||= setTimeout(() => this.show(null), MS_BETWEEN_SHOWINGS);
    }

    /** @param {string | null} stamp */
    async end(stamp) {
      if (stamp !== null || this.pending.length) await this.show(stamp);
    }

    /** @param {string | null} stamp */
    async show(stamp) {
      clearTimeout(this.timer);
      [this.timer, this.stamp] = [0, stamp];
      const { next, cell } = this;
      if (next !== this.live) {
        // Pictures have no height until they are drawn, and what is below must not move meanwhile.
        next.style.minHeight = `${(this.live ?? this.stored)?.offsetHeight ?? 0}px`;
        this.live?.remove();
        cell.status[cell.exercise ? "before" : "after"]((this.live = next));
        cell.box.classList.add("lk-ran");
      }
      next.classList.toggle("lk-partial", stamp === null);
      const pieces = this.pending.splice(0);
      for (const { text, kind } of pieces) append(next, text, kind);
      if (pieces.some(({ kind }) => kind === "text_html")) await window.lecturekit.mountPictures(next);
      next.style.minHeight = "";
    }

    showStored() {
      this.live?.remove();
      [this.live, this.stamp] = [undefined, ""];
      this.cell.box.classList.remove("lk-ran");
    }
  }

  /** Python gives HTML only for the course's own tables and pictures.
   * @param {HTMLElement} parent @param {string} text @param {string} kind */
  function append(parent, text, kind) {
    const className = `output ${kind}`;
    if (kind === "text_html") return parent.append(element("div", { className, innerHTML: text }));
    const last = parent.lastElementChild;
    const open = last?.className === className && last.querySelector(".lk-printed");
    if (open) return open.append(text);
    const printed = element("pre", { className: "lk-printed", tabIndex: 0 }, text);
    parent.append(element("div", { className }, element("div", { className: "highlight" }, printed)));
  }

  const outputs = cells.map((cell) => new Output(cell));
  window.lecturekit.outputOf = (cell) => outputs[cells.indexOf(cell)];
})();
