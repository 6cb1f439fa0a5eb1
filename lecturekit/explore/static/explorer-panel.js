// One panel on the page: it keeps its size, and turns mouse, touch and keys into the same events.
/* global lkDrawPanel, lkElement, lkKey, lkWatchSize */
/* exported LkPanel */

/**
 * @typedef {{name: string, kind: string, point?: number, x?: number, y?: number}} LkEvent
 * @typedef {{send: (event: LkEvent) => void, step: (control: string, by: number) => void,
 *   light: (node: number | null) => void, labels: Record<string, string>}} LkOwner
 */

/** @type {Record<string, LkPlace>} */
const LK_ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class LkPanel {
  /** @param {HTMLElement} parent @param {LkPanelData} data @param {LkOwner} owner */
  constructor(parent, data, owner) {
    const box = lkElement(parent, "div", "lk-panel");
    box.classList.toggle("lk-square", Boolean(data.square));
    this.data = data;
    this.owner = owner;
    this.caption = lkElement(box, "div", "lk-key");
    this.captioned = "";
    const canvas = lkElement(box, "div", "lk-canvas");
    this.svg = canvas.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.foot = lkElement(box, "div", "lk-axis lk-foot");
    /** @type {LkPlace} */
    this.size = [340, 240];
    const id = `lk${Math.random().toString(36).slice(2)}`;
    /** @type {LkPointing} */
    this.pointing = {
      id,
      lit: null,
      held: null,
      cursor: [0.5, 0.5],
      picked: {},
      labels: owner.labels,
    };
    /** @type {{from: LkPlace, last?: string, grip?: LkGrip, offset: LkPlace, moved: boolean} | null} */
    this.press = null;
    this.follow = 0;
    this.frame = this.show(data);

    lkWatchSize(canvas, (size) => {
      this.size = size;
      this.show(this.data);
    });
    const { svg } = this;
    svg.addEventListener("pointerdown", (event) => this.down(event));
    // A pointermove waits for the next frame, so Python's answer to it would miss that frame.
    // Where a browser reports moves at once, the first of each frame gives Python a head start.
    let early = false;
    svg.addEventListener("pointerrawupdate", (event) => {
      if (this.press && !early) this.move(/** @type {PointerEvent} */ (event));
      early = true;
    });
    svg.addEventListener("pointermove", (event) => {
      early = false;
      this.move(event);
    });
    svg.addEventListener("pointerup", (event) => this.up(event));
    svg.addEventListener("pointercancel", () => this.release());
    svg.addEventListener("pointerleave", (e) => e.pointerType === "mouse" && owner.light(null));
    svg.addEventListener("keydown", (event) => this.key(event));
    svg.addEventListener("focusin", ({ target }) => this.lightGrip(this.gripOf(target)));
    // A finger on something that moves drags it; anywhere else it scrolls the page.
    const hold = (/** @type {Event} */ e) => this.press?.grip?.mark.drag && e.preventDefault();
    svg.addEventListener("touchstart", hold, { passive: false });
  }

  /** @param {LkPanelData} data @returns {LkFrame} */
  show(data) {
    clearTimeout(this.follow);
    this.follow = 0;
    this.data = data;
    const captioned = JSON.stringify([data.key, data.x.label, data.y.label]);
    if (captioned !== this.captioned) {
      this.captioned = captioned;
      this.caption.replaceChildren();
      const { label, ticks } = data.y;
      if (label)
        lkElement(this.caption, "span", "lk-axis", ticks.length && !data.table ? `↑ ${label}` : label);
      lkKey(this.caption, data.key);
      this.foot.textContent = data.x.label + (data.x.label && data.x.ticks.length ? " →" : "");
    }
    this.frame = lkDrawPanel(this.svg, data, this.size, this.pointing);
    return this.frame;
  }

  /** In the picture's units, however the page is scaled. @param {PointerEvent} event */
  placeOf({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const [across, down] = [(clientX - left) / width, (clientY - top) / height];
    return /** @type {LkPlace} */ ([across * this.size[0], down * this.size[1]]);
  }

  /** @param {PointerEvent} event @param {(mark: LkMark) => unknown} wanted */
  nearest(event, wanted) {
    const [x, y] = this.placeOf(event);
    let reach = event.pointerType === "touch" ? 22 : 13;
    /** @type {LkGrip | undefined} */
    let found;
    for (const mark of this.data.marks.filter(wanted)) {
      for (const [index, at] of mark.at.entries()) {
        const [a, b] = this.frame.toScreen(at);
        const distance = Math.hypot(a - x, b - y);
        if (distance <= reach) [reach, found] = [distance, { mark, index }];
      }
    }
    return found;
  }

  /** @param {EventTarget | null} target @returns {LkGrip | undefined} */
  gripOf(target) {
    const { drag, tap, index } = /** @type {SVGElement} */ (target).dataset;
    const mark = this.data.marks.find(({ action }) => action && action === (drag ?? tap));
    return mark && { mark, index: Number(index) };
  }

  /** @param {LkGrip | undefined} grip */
  lightGrip(grip) {
    this.owner.light(grip?.mark.nodes?.[grip.index] ?? null);
  }

  /** @param {LkPlace} place */
  lightZone(place) {
    const [x, y] = this.frame.toData(place);
    const around = this.data.zones?.filter(
      ([, l, r, b, t]) => l <= x && x <= r && b <= y && y <= t,
    );
    this.owner.light(around?.at(-1)?.[0] ?? null);
  }

  /** @param {PointerEvent} event */
  hover(event) {
    const grip = this.nearest(event, (mark) => mark.action);
    const idle = this.data.tap ? "crosshair" : this.slider() ? "pointer" : "";
    this.svg.style.cursor = grip ? (grip.mark.drag ? "grab" : "pointer") : idle;
    if (this.data.zones) this.lightZone(this.placeOf(event));
    else this.lightGrip(this.nearest(event, (mark) => mark.nodes));
  }

  /** @returns {LkGrip | undefined} */
  slider() {
    const mark = this.data.marks.find(({ track }) => track);
    return mark && { mark, index: 0 };
  }

  /** @param {PointerEvent} event */
  down(event) {
    if (event.button || !event.isPrimary) return;
    this.hover(event);
    const from = this.placeOf(event);
    const near = this.nearest(event, (mark) => mark.action);
    const [x, y] = near ? this.frame.toScreen(near.mark.at[near.index]) : from;
    const grip = near ?? (event.pointerType === "touch" ? undefined : this.slider());
    this.press = { from, grip, offset: [x - from[0], y - from[1]], moved: false };
    this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const { press } = this;
    if (!press) return this.hover(event);
    const at = `${event.clientX},${event.clientY}`;
    if (!event.isPrimary || at === press.last) return;
    press.last = at;
    const [x, y] = this.placeOf(event);
    press.moved ||= Math.hypot(x - press.from[0], y - press.from[1]) > 4;
    // A finger that goes sideways is not scrolling, so it may slide from anywhere.
    if (Math.abs(x - press.from[0]) > 8) press.grip ??= this.slider();
    if (!press.moved || !press.grip?.mark.drag) return;
    /** @type {LkPlace} */
    const place = [x + press.offset[0], y + press.offset[1]];
    this.pointing.held = { ...press.grip, at: this.frame.toData(place) };
    this.svg.style.cursor = "grabbing";
    this.drag(press.grip, place);
    // A point in the hand does not wait long for Python. Drawn at once, it would delay the answer.
    if (!press.grip.mark.track) this.follow ||= window.setTimeout(() => this.show(this.data), 20);
  }

  /** @param {PointerEvent} event */
  up(event) {
    const { press } = this;
    if (!event.isPrimary) return;
    this.release();
    if (!press || press.moved) return;
    const grip = press.grip ?? this.slider();
    if (grip?.mark.track) this.drag(grip, press.from);
    else this.tap(grip, press.from, "tap");
  }

  release() {
    this.press = null;
    this.svg.style.cursor = "";
    this.letGo();
  }

  /** Once Python has caught up, a point is drawn where Python says it is. */
  letGo() {
    if (this.press || !this.pointing.held || this.svg.closest("[aria-busy=true]")) return;
    this.pointing.held = null;
    this.show(this.data);
  }

  /** @param {LkGrip} grip @param {LkPlace} place */
  drag({ mark, index }, place) {
    const name = mark.action ?? "";
    const [x, y] = this.frame.toData(place);
    if (!mark.track) return this.owner.send({ name, kind: "drag", point: index, x, y });
    // The position of the track's nearest point.
    const track = mark.track.map(this.frame.toScreen);
    let [least, position] = [Infinity, 0];
    track.slice(1).forEach(([x1, y1], k) => {
      const [dx, dy] = [x1 - track[k][0], y1 - track[k][1]];
      const [px, py] = [place[0] - track[k][0], place[1] - track[k][1]];
      const share = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy) || 0));
      const distance = Math.hypot(px - share * dx, py - share * dy);
      if (distance < least) [least, position] = [distance, k + share];
    });
    this.owner.send({ name, kind: "set", x: position });
  }

  /** @param {LkGrip | undefined} grip @param {LkPlace} place @param {string} kind */
  tap(grip, place, kind) {
    const name = grip?.mark.action ?? this.data.tap?.action;
    const [x, y] = grip ? grip.mark.at[grip.index] : this.frame.toData(place);
    if (name && name !== "light") this.owner.send({ name, kind, point: grip?.index, x, y });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { pointing, frame } = this;
    const grip = this.gripOf(event.target);
    const name = grip?.mark.action ?? "";
    const arrow = LK_ARROWS[event.key];
    const turn = { PageDown: 1, PageUp: -1 }[event.key] ?? (arrow && arrow[0] + arrow[1]);
    const stride = event.shiftKey ? 0.1 : 0.02;
    /** @returns {LkPlace} */
    const cursor = () => [
      frame.left + pointing.cursor[0] * frame.width,
      frame.top + pointing.cursor[1] * frame.height,
    ];
    if (arrow && !grip) {
      const moved = pointing.cursor.map((v, k) => Math.min(1, Math.max(0, v + stride * arrow[k])));
      pointing.cursor = [moved[0], moved[1]];
      this.lightZone(cursor());
    } else if (arrow && grip?.mark.track) {
      this.owner.step(name, arrow[0] - arrow[1]);
    } else if (arrow && grip?.mark.drag) {
      const ahead = pointing.held?.mark.action === name && pointing.held.index === grip.index;
      const [x, y] = frame.toScreen(ahead ? pointing.held?.at : grip.mark.at[grip.index]);
      /** @type {LkPlace} */
      const place = [x + stride * arrow[0] * frame.width, y + stride * arrow[1] * frame.height];
      pointing.held = { ...grip, at: frame.toData(place) };
      this.drag(grip, place);
    } else if (turn && grip) {
      const index = (grip.index + turn + grip.mark.at.length) % grip.mark.at.length;
      pointing.picked[name] = index;
      /** @type {SVGElement} */ (
        this.svg.querySelector(
          `:is([data-drag="${name}"], [data-tap="${name}"])[data-index="${index}"]`,
        )
      ).focus();
    } else if (["Enter", " ", "Delete"].includes(event.key)) {
      const erases = event.key === "Delete";
      if (!grip?.mark.track && (grip || !erases))
        this.tap(grip, cursor(), erases ? "erase" : "tap");
    } else return;
    event.preventDefault();
    this.show(this.data);
  }
}
