// A figure: panels that only stand there, each with its title and its key.
/* global LK_FONT, lkDrawPanel, lkElement, lkKey, lkPatch, lkWatchSize */
{
  /** Of the canvas, in the picture's units. @param {LkPanelData} panel @param {boolean} isRows */
  const heightOf = ({ x, y, drawing, square, size: [width, height] = [0, 0] }, isRows) => {
    const ratio = y.limits[1] / x.limits[1];
    if (drawing) return width * ratio;
    const rows = 45 + y.ticks.reduce((sum, [, text]) => sum + 15 * text.split("\n").length + 18, 0);
    if (isRows) return width < 380 ? rows : Math.max(rows, height - 25);
    const canvas = height - (width < 380 ? 40 : 5); // the rest is for the title and the key
    return square ? Math.min(canvas, 45 + (width - 95) * ratio) : canvas;
  };

  /** The bands of a probability, as they lie on one another. @param {HTMLElement} key @param {string} label */
  const addShades = (key, label) => {
    const scale = lkElement(lkElement(key, "span", "lk-shades", `${label}: `), "span");
    /** @type {LkNode[]} */
    const bands = [1, 2, 3, 4, 5].flatMap((k) => [
      ["path", { class: "lk-blue", d: `M0,0h${10 * k}v14H0Z` }],
      ["path", { class: "lk-red", d: `M100,0h${-10 * k}v14H100Z` }],
    ]);
    lkPatch(scale, [["svg", { viewBox: "0 0 100 14", fill: "currentColor", "fill-opacity": 0.1, "aria-hidden": "true" }, bands]]);
    scale.prepend("0");
    scale.append("1");
  };

  /** @param {HTMLElement} parent @param {LkPanelData} panel */
  const addPlot = (parent, panel) => {
    const { x, y, drawing, size: [width] = [0] } = panel;
    const isRows = y.kind === "names" && x.kind !== "names";
    const plot = lkElement(parent, "div", `lk-plot${drawing ? " lk-drawing" : isRows ? " lk-rows" : ""}`);
    const tall = heightOf(panel, isRows);
    plot.style.cssText = `--ems-tall: ${tall / LK_FONT}; --ems: ${width / LK_FONT}`;
    if (drawing) plot.tabIndex = 0; // it may scroll
    lkElement(plot, "div", "lk-name", panel.title);
    const key = lkElement(plot, "div", "lk-key");
    lkKey(key, panel.key);
    if (panel.shades) addShades(key, panel.shades);
    const canvas = lkElement(plot, "div", "lk-canvas");
    const svg = canvas.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    const id = `lk${Math.random().toString(36).slice(2)}`;
    /** @param {LkPlace} size */
    const draw = (size) => lkDrawPanel(svg, panel, size, { id, lit: null, held: null, cursor: [0, 0], picked: {}, labels: {} });
    draw([width, tall]);
    lkWatchSize(canvas, (size) => {
      draw(size);
      if (drawing) plot.scrollLeft = (plot.scrollWidth - plot.clientWidth) / 2; // towards a tree's root
    });
  };

  /** @param {ParentNode} within */
  const mountFigures = (within = document) => {
    for (const script of within.querySelectorAll("[data-figure] > script")) {
      /** @type {LkPanelData[]} */
      const panels = JSON.parse(script.textContent ?? "");
      const plots = lkElement(/** @type {Element} */ (script.parentElement), "div", "lk-plots");
      const widest = Math.max(...panels.map(({ size }) => size?.[0] ?? 0));
      plots.style.cssText = `--count: ${panels.length}; --abreast: ${Math.min(2, panels.length)}; --width: ${((panels[0].drawing ? 1.25 : 1.05) * widest) / LK_FONT}em`;
      script.remove();
      panels.forEach((panel) => addPlot(plots, panel));
    }
  };
  const page = /** @type {any} */ (window);
  page.lecturekit = Object.assign(page.lecturekit ?? {}, { mountFigures });
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => mountFigures());
  else mountFigures();
}
