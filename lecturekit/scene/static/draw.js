// A panel of a scene, drawn as SVG. Every number arrives from Python; this only places it.
/* global lkAxes, lkFrame, lkLines, lkWidth */
/* exported LK_FONT, lkDrawPanel, lkElement, lkKey, lkPatch, lkWatchSize, lkWrite */

/**
 * @typedef {[number, number]} LkPlace
 * @typedef {{limits: LkPlace, label: string, ticks: [number, string][], kind?: string}} LkAxis
 * @typedef {{kind: string, colour: string, lines: LkPlace[][], at: any, text: string,
 *   fill?: number | number[], width?: number, dash?: string, opacity?: number, hatch?: boolean,
 *   arrow?: boolean | string, ring?: boolean, bold?: boolean, shape?: number | string, classes?: number[], size?: number | number[],
 *   hollow?: boolean, anchor?: string, dx?: number, dy?: number, big?: boolean, room?: number,
 *   action?: string, drag?: boolean, label?: string, track?: LkPlace[], nodes?: number[]}} LkMark
 * @typedef {{description: string, x: LkAxis, y: LkAxis, marks: LkMark[], key: LkMark[],
 *   square?: boolean, drawing?: LkPlace, title?: string, shades?: string, size?: LkPlace,
 *   table?: boolean, tap?: {action: string, label: string}, zones?: number[][]}} LkPanelData
 * @typedef {[string, Record<string, string | number | undefined>, (LkNode[] | string)?]} LkNode
 * @typedef {{left: number, top: number, width: number, height: number, names: string[], ticks: number[],
 *   toScreen: (place: number[]) => LkPlace, toData: (place: LkPlace) => LkPlace}} LkFrame
 * @typedef {{mark: LkMark, index: number}} LkGrip
 * @typedef {{id: string, lit: number | null, held: (LkGrip & {at: LkPlace}) | null,
 *   cursor: LkPlace, picked: Record<string, number>, labels: Record<string, string>}} LkPointing
 */

const LK_COLOURS = ["blue", "red", "green", "purple", "orange", "sky"];
const LK_FONT = 13; // the text size at which a unit of the picture is one pixel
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

/** Calls back with the element's size in the picture's units, whenever that changes.
 * @param {Element} canvas @param {(size: LkPlace) => void} redraw */
function lkWatchSize(canvas, redraw) {
  new ResizeObserver(([{ contentRect }]) => {
    const scale = parseFloat(getComputedStyle(canvas).fontSize) / LK_FONT;
    if (contentRect.width) redraw([contentRect.width / scale, contentRect.height / scale]);
  }).observe(canvas);
}

/** @param {LkMark} mark @param {string} d @returns {LkNode} */
function lkPath({ colour, dash = "solid", fill, width = 2, opacity }, d) {
  const paint = { fill: fill === undefined ? "none" : "currentColor", "fill-opacity": Number(fill ?? 1) };
  const stroke = { stroke: "currentColor", "stroke-width": width, "stroke-opacity": opacity };
  return ["path", { d, class: `lk-${colour} lk-${dash}`, ...paint, ...stroke }];
}

/** @param {LkMark} mark @param {LkFrame} frame @param {string} id @returns {LkNode[]} */
function lkPaths(mark, { toScreen }, id) {
  const { classes, fill } = mark;
  const lines = mark.lines.map((line) => line.map(toScreen));
  const pieces = lines.map((line) => `M${line.join(" ")}${fill === undefined ? "" : "Z"}`);
  const d = pieces.join("");
  if (classes && Array.isArray(fill)) {
    /** @type {Record<string, string>} */
    const alike = {};
    pieces.forEach((piece, k) => (alike[`${classes[k]} ${fill[k]}`] = (alike[`${classes[k]} ${fill[k]}`] ?? "") + piece));
    const tiles = Object.entries(alike).map(([look, own]) => {
      const [k, share] = look.split(" ").map(Number);
      return lkPath({ ...mark, colour: LK_COLOURS[k], fill: share, width: 0 }, own);
    });
    return [...tiles, lkPath({ ...mark, fill: undefined }, d)];
  }
  const nodes = [lkPath(mark, d)];
  if (mark.hatch) nodes.push(["path", { d, fill: `url(#${id}-hatch-${mark.colour})` }]);
  if (mark.arrow && lines[0]?.length > 1) {
    const [[x0, y0], [x1, y1]] = lines[0];
    // An explorer's arrow ends short of the knob at its tip.
    const [along, gap] = [Math.atan2(y1 - y0, x1 - x0), mark.arrow === "tip" ? 0 : 9];
    const back = (/** @type {number} */ turn, /** @type {number} */ far) =>
      `${x1 - gap * Math.cos(along) - far * Math.cos(along + turn)},${y1 - gap * Math.sin(along) - far * Math.sin(along + turn)}`;
    if (Math.hypot(x1 - x0, y1 - y0) > 2 * gap + 6) nodes.push(lkPath(mark, `M${back(0.5, 9)} ${back(0, 0)} ${back(-0.5, 9)}`));
  }
  return nodes;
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
    const style = shape === "knob" ? "knob" : mark.ring ? "ring" : mark.hollow ? "hollow" : "dot";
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
  if (room < lkWidth(mark.text) * 0.85) return [];
  const place = { x: x + (mark.dx ?? 0), y: y + (mark.dy ?? 0) };
  const look = `lk-label lk-${mark.colour}${mark.big ? " lk-big" : ""}${mark.bold ? " lk-bold" : ""}${mark.room ? " lk-halo" : ""}`;
  return lkLines(mark.text, { ...place, class: look, "text-anchor": mark.anchor ?? "middle" });
}

/** @param {HTMLElement} caption @param {LkMark[]} key */
function lkKey(caption, key) {
  for (const mark of key) {
    const isRegion = mark.fill !== undefined;
    const isLine = mark.kind ? mark.kind === "paths" && mark.width !== 0 && !isRegion : mark.shape === undefined;
    /** @type {LkNode[]} */
    const signs = isLine || isRegion ? [lkPath(mark, isLine ? "M-13,0H13" : "M-6,-6H6V6H-6Z")] : [];
    if (mark.hatch) signs.push(lkPath({ ...mark, fill: undefined }, "M-6,0 0,-6M-6,6 6,-6M0,6 6,0"));
    if (!signs.length || mark.shape !== undefined) {
      const look = `lk-${mark.colour} lk-${mark.ring ? "ring" : "dot"}`;
      signs.push(["path", { d: lkShape(mark.shape ?? 0, isLine ? 3.8 : 4.8), class: look }]);
    }
    const entry = lkElement(caption, "span");
    const viewBox = isLine ? "-14 -7 28 14" : "-7 -7 14 14";
    lkPatch(entry, [["svg", { viewBox, "aria-hidden": "true" }, signs]]);
    entry.append(mark.text);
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
    ["clipPath", { id: `${id}-clip` }, [["rect", { x, y, width, height, rx: panel.x.kind ? 0 : 4 }]]],
    ["clipPath", { id: `${id}-clip-wide` }, [["rect", wide]]],
  ];
  for (const colour of new Set(panel.marks.filter(({ hatch }) => hatch).map((mark) => mark.colour))) {
    const look = { id: `${id}-hatch-${colour}`, ...stripes, patternTransform: "rotate(45)" };
    definitions.push(["pattern", look, [["rect", { class: `lk-stripe lk-${colour}`, width: 1.6, height: 5 }]]]);
  }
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
