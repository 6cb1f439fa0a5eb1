// Draws new figures and explorers. A page that had none has not loaded their scripts.
(() => {
  const { lecturekit } = window;
  /** @type {Record<string, Promise<unknown>>} */
  const loading = {};

  /** @param {string[]} names */
  async function load(names) {
    for (const name of names) {
      const isThere = document.querySelector(`script[src*="_static/${name}.js"]`);
      await (loading[name] ??= isThere ? Promise.resolve() : lecturekit.ui.load(`_static/${name}.js`));
    }
  }

  /** @param {ParentNode} within */
  async function mountPictures(within) {
    const page = /** @type {any} */ (lecturekit);
    if (within.querySelector("[data-figure] > script")) {
      await load(["axes", "draw", "figures"]);
      page.mountFigures(within);
    }
    if (within.querySelector("[data-explorer] > script")) {
      await load(["axes", "draw", "explorer-panel", "explorer-view", "explorers"]);
      page.mountExplorers(within);
    }
  }
  Object.assign(lecturekit, { mountPictures });
})();
