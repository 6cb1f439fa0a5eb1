// A panel of a scene, drawn as SVG. Every number arrives from Python; this only places it.
/* exported lkDrawPanel, lkElement, lkKey, lkWrite */

/**
 * @typedef {[number, number]} LkPlace
 * @typedef {{limits: LkPlace, label: string, ticks: [number, string][]}} LkAxis
 * @typedef {{kind: string, colour: string, lines: LkPlace[][], at: any, text: string,
 *   fill?: number, width?: number, dash?: string, opacity?: number, hatch?: boolean,
 *   arrow?: boolean, shape?: number | string, classes?: number[], size?: number | number[],
 *   hollow?: boolean, anchor?: string, dx?: number, dy?: number, big?: boolean, room?: number,
 *   action?: string, drag?: boolean, label?: string, track?: LkPlace[], nodes?: number[]}} LkMark
 * @typedef {{description: string, x: LkAxis, y: LkAxis, marks: LkMark[], key: LkMark[],
 *   square?: boolean, table?: boolean, tap?: {action: string, label: string}, zones?: number[][]}} LkPanelData
 * @typedef {[string, Record<string, string | number | undefined>, (LkNode[] | string)?]} LkNode
 * @typedef {{left: number, top: number, width: number, height: number,
 *   toScreen: (place: number[]) => LkPlace, toData: (place: LkPlace) => LkPlace}} LkFrame
 * @typedef {{mark: LkMark, index: number}} LkGrip
 * @typedef {{id: string, lit: number | null, held: (LkGrip & {at: LkPlace}) | null,
 *   cursor: LkPlace, picked: Record<string, number>, labels: Record<string, string>}} LkPointing
 */

const LK_COLOURS = ["blue", "red", "green", "purple", "orange", "sky"];
const LK_LETTER = 7.2; // the width of a digit, in the units of the picture
/** Corners for a radius of 1. Any other shape is a circle. @type {Record<string, number[]>} */
const LK_SHAPES = {
  1: [0, -1.35, 1.25, 0.85, -1.25, 0.85],
  2: [-0.9, -0.9, 0.9, -0.9, 0.9, 0.9, -0.9, 0.9],
  3: [0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0],
  4: [0, 1.35, 1.25, -0.85, -1.25, -0.85],
  5: lkStar(4, 0.5, 0),
  cross: lkStar(4, 0.42, Math.PI / 4),
  star: lkStar(5, 0.58, 0),
};

/** @param {number} rays @param {number} waist @param {number} turn */
function lkStar(rays, waist, turn) {
  return Array.from({ length: 2 * rays }).flatMap((_, k) => {
    const [angle, radius] = [turn + (k * Math.PI) / rays, k % 2 ? waist : 1.4];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** @param {number | string} shape @param {number} r @param {number[]} centre */
function lkShape(shape, r, [x, y] = [0, 0]) {
  const corners = LK_SHAPES[shape]?.map((v, k) => (v * r + (k % 2 ? y : x)).toFixed(1));
  const arc = `a${r},${r} 0 1 0`;
  return corners ? `M${corners}Z` : `M${x - r},${y}${arc} ${2 * r},0${arc} ${-2 * r},0Z`;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {string} className @param {string} text
 */
function lkElement(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

/** Writing the same text again would still cost a layout. @param {Element} element @param {string} text */
function lkWrite(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, LkNode[1]>} */
const lkDrawn = new WeakMap();

/**
 * Changes only what differs, which is quick, and keeps the focus where it is.
 * @param {Element} parent @param {LkNode[]} nodes
 */
function lkPatch(parent, nodes) {
  nodes.forEach(([tag, attributes, content = []], k) => {
    let element = parent.children[k];
    if (element?.localName !== tag) {
      const fresh = document.createElementNS("http://www.w3.org/2000/svg", tag);
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      element = fresh;
    }
    const before = lkDrawn.get(element) ?? {};
    for (const name in { ...before, ...attributes }) {
      const value = attributes[name];
      if (value === before[name]) continue;
      if (value === undefined) element.removeAttribute(name);
      else element.setAttribute(name, String(value));
    }
    lkDrawn.set(element, attributes);
    if (typeof content !== "string") lkPatch(element, content);
    else lkWrite(element, content);
  });
  while (parent.children.length > nodes.length) parent.lastElementChild?.remove();
}

/** @param {LkPanelData} panel @param {number} fullWidth @param {number} fullHeight */
function lkFrame({ x, y, square }, fullWidth, fullHeight) {
  const [[x0, x1], [y0, y1]] = [x.limits, y.limits];
  let left = Math.max(2, ...y.ticks.map(([, text]) => text.length * LK_LETTER + 7));
  let [width, height] = [fullWidth - left - 6, fullHeight - (x.ticks.length ? 25 : 8)];
  let top = 6;
  if (square) {
    const scale = Math.min(width / (x1 - x0), height / (y1 - y0));
    left += (width - scale * (x1 - x0)) / 2;
    top += height - scale * (y1 - y0);
    [width, height] = [scale * (x1 - x0), scale * (y1 - y0)];
  }
  const clamp = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  /** @type {LkFrame} */
  const frame = {
    ...{ left, top, width, height },
    toScreen: ([a, b]) => [
      Math.round(10 * (left + ((a - x0) / (x1 - x0)) * width)) / 10,
      Math.round(10 * (top + ((y1 - b) / (y1 - y0)) * height)) / 10,
    ],
    toData: ([a, b]) => [
      x0 + clamp((a - left) / width) * (x1 - x0),
      y1 - clamp((b - top) / height) * (y1 - y0),
    ],
  };
  return frame;
}

/** @param {LkPanelData} panel @param {LkFrame} frame @returns {LkNode[]} */
function lkAxes({ x, y, table }, { left, top, width, height, toScreen }) {
  /** @type {LkNode[]} */
  const texts = [];
  let [lines, taken] = ["", -Infinity];
  for (const [at, text] of x.ticks) {
    const [place, half] = [toScreen([at, 0])[0], (text.length * LK_LETTER) / 2];
    lines += `M${place},${top}v${height}`;
    if (place - half < taken + 5) continue;
    const centre = Math.min(place, left + width + 6 - half);
    texts.push(["text", { x: centre, y: top + height + 11, "text-anchor": "middle" }, text]);
    taken = place + half;
  }
  taken = Infinity;
  for (const [at, text] of y.ticks) {
    const place = toScreen([0, at])[1];
    lines += `M${left},${place}h${width}`;
    if (Math.abs(place - taken) < 16) continue;
    texts.push(["text", { x: left - 5, y: place, "text-anchor": "end" }, text]);
    taken = place;
  }
  return [["path", { d: table ? "" : lines }], ...texts];
}

/** @param {LkMark} mark @param {LkFrame} frame @param {string} id @returns {LkNode[]} */
function lkPaths(mark, { toScreen }, id) {
  const lines = mark.lines.map((line) => line.map(toScreen));
  const filled = mark.fill !== undefined;
  let d = lines.map((line) => `M${line.join(" ")}${filled ? "Z" : ""}`).join("");
  if (mark.arrow) {
    const [[x0, y0], [x1, y1]] = lines[0];
    const along = Math.atan2(y1 - y0, x1 - x0);
    const back = (/** @type {number} */ turn, /** @type {number} */ far) =>
      `${x1 - far * Math.cos(along + turn)},${y1 - far * Math.sin(along + turn)}`;
    if (Math.hypot(x1 - x0, y1 - y0) > 24) d += `M${back(0.3, 18)} ${back(0, 9)} ${back(-0.3, 18)}`;
  }
  const look = {
    class: `lk-${mark.colour} lk-${mark.dash ?? "solid"}`,
    fill: mark.hatch ? `url(#${id}-hatch)` : filled ? "currentColor" : "none",
    "fill-opacity": mark.hatch ? 1 : mark.fill,
    stroke: "currentColor",
    "stroke-width": mark.width ?? 2,
    "stroke-opacity": mark.opacity,
  };
  return [["path", { d, ...look }]];
}

/**
 * Points that answer are elements of their own; the others share one path for each class.
 * @param {LkMark} mark @param {LkFrame} frame @param {LkPointing} pointing @returns {LkNode[]}
 */
function lkPoints(mark, { toScreen }, { held, picked, labels, lit }) {
  const { action, classes, size = 4.5 } = mark;
  /** @type {Record<string, string>} */
  const merged = {};
  /** @type {LkNode[]} */
  const nodes = [];
  /** @type {LkPlace[]} */ (mark.at).forEach((at, k, all) => {
    const shape = classes && classes[k] >= 0 ? classes[k] : (mark.shape ?? 0);
    const style = shape === "knob" ? "knob" : mark.hollow ? "hollow" : "dot";
    let look = `lk-${LK_COLOURS[classes?.[k] ?? -1] ?? mark.colour} lk-${style}`;
    const radius = Array.isArray(size) ? size[k] : size;
    if (mark.nodes?.[k] === lit) look += " lk-lit";
    if (!action) {
      merged[look] = (merged[look] ?? "") + lkShape(shape, radius, toScreen(at));
      return;
    }
    const isHeld = held?.mark.action === action && held.index === k;
    const name = mark.label ?? labels[action];
    const attributes = {
      class: `${look}${isHeld ? " lk-held" : ""}`,
      d: lkShape(shape, radius),
      // A point in the hand is where the hand is, even if Python is behind.
      transform: `translate(${toScreen(isHeld && !mark.track && mark.drag ? held.at : at)})`,
      role: "button",
      tabindex: k === Math.min(picked[action] ?? 0, all.length - 1) ? 0 : -1,
      "aria-label": all.length > 1 ? `${name} ${k + 1} / ${all.length}` : name,
      "aria-description": labels.keys,
      [mark.drag ? "data-drag" : "data-tap"]: action,
      "data-index": k,
    };
    nodes.push(["path", attributes]);
  });
  for (const look in merged) nodes.push(["path", { class: look, d: merged[look] }]);
  return nodes;
}

/** @param {LkMark} mark @param {LkFrame} frame @returns {LkNode[]} */
function lkText(mark, { toScreen }) {
  const [x, y] = toScreen(mark.at);
  const room = mark.room ? toScreen([mark.at[0] + mark.room, 0])[0] - x : Infinity;
  if (room < mark.text.length * LK_LETTER * 0.85) return [];
  const place = { x: x + (mark.dx ?? 0), y: y + (mark.dy ?? 0) };
  const look = `lk-label lk-${mark.colour}${mark.big ? " lk-big" : ""}${mark.room ? " lk-halo" : ""}`;
  return [["text", { ...place, class: look, "text-anchor": mark.anchor ?? "middle" }, mark.text]];
}

/** @param {HTMLElement} caption @param {LkPanelData} panel */
function lkKey(caption, { y, key, table }) {
  caption.replaceChildren();
  if (y.label)
    lkElement(caption, "span", "lk-axis", y.ticks.length && !table ? `↑ ${y.label}` : y.label);
  for (const { text, colour, shape, dash } of key) {
    const entry = lkElement(caption, "span");
    const line = shape === undefined;
    const d = line ? "M-9,0H9" : lkShape(shape, 4.8);
    const look = `lk-${colour} ${line ? `lk-stroke lk-${dash}` : "lk-dot"}`;
    const viewBox = line ? "-10 -7 20 14" : "-7 -7 14 14";
    lkPatch(entry, [["svg", { viewBox, "aria-hidden": "true" }, [["path", { d, class: look }]]]]);
    entry.append(text);
  }
}

/**
 * @param {SVGSVGElement} svg @param {LkPanelData} panel @param {LkPlace} size
 * @param {LkPointing} pointing
 */
function lkDrawPanel(svg, panel, [fullWidth, fullHeight], pointing) {
  const frame = lkFrame(panel, fullWidth, fullHeight);
  const { left: x, top: y, width, height, toScreen } = frame;
  const { id } = pointing;
  const clip = `url(#${id}-clip)`;
  /** @type {LkNode[][]} */
  const [still, live] = [[], []];
  for (const mark of panel.marks) {
    if (mark.kind === "paths") still.push(["g", { "clip-path": clip }, lkPaths(mark, frame, id)]);
    else if (mark.kind === "text") still.push(["g", {}, lkText(mark, frame)]);
    else if (mark.action) live.push(["g", {}, lkPoints(mark, frame, pointing)]);
    else
      still.push(["g", { "clip-path": `url(#${id}-clip-wide)` }, lkPoints(mark, frame, pointing)]);
  }
  const zone = panel.zones?.find(([node]) => node === pointing.lit);
  if (zone) {
    const [[x0, y0], [x1, y1]] = [toScreen([zone[1], zone[3]]), toScreen([zone[2], zone[4]])];
    still.push(["path", { class: "lk-zone", d: `M${x0},${y0}H${x1}V${y1}H${x0}Z` }]);
  }
  if (panel.tap) {
    const [across, down] = pointing.cursor;
    const cursor = {
      class: "lk-cursor",
      d: "M-9,0H9M0,-9V9",
      transform: `translate(${x + across * width},${y + down * height})`,
      role: "button",
      tabindex: 0,
      "aria-label": panel.tap.label,
      "aria-description": pointing.labels.keys,
    };
    live.push(["path", cursor]);
  }
  const wide = { x: x - 6, y: y - 6, width: width + 12, height: height + 12 };
  const stripes = { width: 5, height: 5, patternUnits: "userSpaceOnUse" };
  /** @type {LkNode[]} */
  const definitions = [
    ["clipPath", { id: `${id}-clip` }, [["rect", { x, y, width, height, rx: 4 }]]],
    ["clipPath", { id: `${id}-clip-wide` }, [["rect", wide]]],
    [
      "pattern",
      { id: `${id}-hatch`, ...stripes, patternTransform: "rotate(45)" },
      [["rect", { class: "lk-stripe", width: 1.6, height: 5 }]],
    ],
  ];
  const viewBox = `0 0 ${fullWidth} ${fullHeight}`;
  if (svg.getAttribute("viewBox") !== viewBox) svg.setAttribute("viewBox", viewBox);
  lkPatch(svg, [
    ["defs", {}, definitions],
    ["g", { class: "lk-axes", "aria-hidden": "true" }, lkAxes(panel, frame)],
    ["g", { role: "img", "aria-label": panel.description }, still],
    ["g", {}, live],
  ]);
  return frame;
}
