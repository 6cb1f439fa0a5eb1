// Where a panel's marks go, and the ticks and names round them.
/* exported lkAxes, lkFrame, lkLines, lkWidth */

const LK_LINE = 15; // a line's height, in the picture's units

const lkPen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
lkPen.font = "12.5px system-ui, sans-serif"; // as in scene.css

/** @param {string} text */
const lkWidth = (text) => Math.max(...text.split("\n").map((line) => lkPen.measureText(line).width));

/** @param {string} text @param {{x: number, y: number} & LkNode[1]} look @returns {LkNode[]} */
function lkLines(text, look) {
  const lines = text.split("\n");
  const top = look.y - (LK_LINE * (lines.length - 1)) / 2;
  return lines.map((line, k) => ["text", { ...look, y: top + LK_LINE * k }, line]);
}

/** @param {string} text @param {number} x @param {number} y */
const lkUpright = (text, x, y) => lkLines(text, { x, y, transform: `rotate(-90 ${x} ${y})`, "text-anchor": "middle" });

/** In at most three lines that fit the room. @param {string} text @param {number} room */
function lkWrap(text, room) {
  const lines = [""];
  for (const word of text.split(/(?<=\s)/)) {
    for (const piece of lkWidth(word.trimEnd()) > room ? word : [word.replace("\n", " ")]) {
      if (lkWidth((lines.at(-1) + piece).trimEnd()) > room) lines.push("");
      lines[lines.length - 1] += piece;
    }
  }
  const shown = lines.slice(0, 3).map((line) => line.trim()).join("\n");
  return lines.length > 3 ? `${shown.slice(0, -2)}…` : shown;
}

/** @param {string} text */
const lkHeight = (text) => (text ? LK_LINE * text.split("\n").length : 0);

/** @param {LkPanelData} panel @param {number} fullWidth @param {number} fullHeight */
function lkFrame({ x, y, square, drawing }, fullWidth, fullHeight) {
  const [[x0, x1], [y0, y1]] = [x.limits, y.limits];
  // A figure names its axes in the picture, and an explorer beside it.
  const names = [x.kind ? lkWrap(x.label, fullWidth) : "", y.kind ? lkWrap(y.label, fullHeight - 45) : ""];
  const [foot, side] = names.map((name) => name && lkHeight(name) + 4).map(Number);
  const tallest = Math.max(0, ...x.ticks.map(([, text]) => lkHeight(text)));
  const widest = Math.max(2, ...y.ticks.map(([, text]) => (y.kind === "headings" ? lkHeight(text) : lkWidth(text)) + 7));
  const ticks = [tallest + 4, Math.min(widest, 0.55 * fullWidth)];
  let [left, top] = drawing ? [0, 0] : [side + ticks[1], 6];
  let [width, height] = [fullWidth - left - top, fullHeight - top - (drawing ? 0 : foot + ticks[0])];
  if (square) {
    const scale = Math.min(width / (x1 - x0), height / (y1 - y0));
    left += (width - scale * (x1 - x0)) / 2;
    if (!x.kind) top += height - scale * (y1 - y0);
    [width, height] = [scale * (x1 - x0), scale * (y1 - y0)];
  }
  const clamp = (/** @type {number} */ share) => Math.min(1, Math.max(0, share));
  /** @type {LkFrame} */
  const frame = {
    ...{ left, top, width, height, names, ticks },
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

/** A figure's axis has a kind, and a spine unless its ticks are names.
 * @param {LkPanelData} panel @param {LkFrame} frame @returns {LkNode[]} */
function lkAxes({ x, y, table }, { left, top, width, height, toScreen, names, ticks }) {
  /** @type {LkNode[]} */
  const texts = [];
  const [bottom, right] = [top + height, left + width];
  const [xSpine, ySpine] = [x, y].map(({ kind }) => kind && kind !== "names" && kind !== "headings");
  let spines = `${xSpine ? `M${left},${bottom}H${right}` : ""}${ySpine ? `M${left},${top}V${bottom}` : ""}`;
  let grid = "";
  const across = x.ticks.map(([at]) => toScreen([at, 0])[0]);
  const centres = x.ticks.map(([, text], k) => Math.min(across[k], right + 6 - lkWidth(text) / 2));
  // Where they would touch, every second or third is named, starting from 0 if that is one of them.
  const touch = (/** @type {number} */ step) =>
    x.ticks.slice(step).some(([, text], k) => Math.abs(centres[k + step] - centres[k]) < (lkWidth(text) + lkWidth(x.ticks[k][1])) / 2 + 5);
  let step = 1;
  while (touch(step)) step += 1;
  const zero = Math.max(0, x.ticks.findIndex(([, text]) => text === "0"));
  x.ticks.forEach(([, text], k) => {
    if (xSpine || !x.kind) grid += `M${across[k]},${top}V${bottom}`;
    if (xSpine) spines += `M${across[k]},${bottom}v3`;
    const middle = bottom + 4 + lkHeight(text) / 2;
    if ((k - zero) % step === 0) texts.push(...lkLines(text, { x: centres[k], y: middle, "text-anchor": "middle" }));
  });
  let taken = Infinity;
  for (const [at, text] of y.ticks) {
    const place = toScreen([0, at])[1];
    if (ySpine || !y.kind) grid += `M${left},${place}H${right}`;
    if (ySpine) spines += `M${left},${place}h-3`;
    if (y.kind === "headings") {
      texts.push(...lkUpright(text, left - ticks[1] / 2, place));
      continue;
    }
    if (Math.abs(place - taken) < (y.kind === "names" ? 12 : 16)) continue;
    const shown = lkWidth(text) > ticks[1] - 6 ? lkWrap(text, ticks[1] - 6) : text;
    texts.push(...lkLines(shown, { x: left - 6, y: place, "text-anchor": "end" }));
    taken = place;
  }
  const [xName, yName] = names;
  const halves = [lkWidth(xName) / 2, lkWidth(yName) / 2];
  const [xPlace, yPlace] = [Math.min(left + width / 2, right + 6 - halves[0]), Math.max(top + height / 2, halves[1])];
  if (xName) texts.push(...lkLines(xName, { x: xPlace, y: bottom + ticks[0] + 3 + lkHeight(xName) / 2, "text-anchor": "middle" }));
  if (yName) texts.push(...lkUpright(yName, left - ticks[1] - 4 - lkHeight(yName) / 2, yPlace));
  return [["path", { d: table ? "" : grid }], ["path", { class: "lk-spine", d: spines }], ...texts];
}
