// Draws new figures and explorers. A page that had none has not loaded their scripts.
(() => {
  const { course, ui } = window.lecturekit;
  const MOUNTED_BY = { "data-figure": "mountFigures", "data-explorer": "mountExplorers" };

  window.lecturekit.mountPictures = async (within) => {
    for (const [kind, mount] of Object.entries(MOUNTED_BY)) {
      if (!within.querySelector(`[${kind}] > script`)) continue;
      for (const name of course.drawnBy[kind]) await ui.loadOnce(`_static/${name}`);
      /** @type {any} */ (window.lecturekit)[mount](within);
    }
  };
})();
