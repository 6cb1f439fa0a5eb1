// Starts a deck. Formulas are typeset first, since their lines are revealed one by one.
(async () => {
  const { all } = window.lecturekit.ui;
  await MathJax.startup.promise;
  await MathJax.typesetPromise();
  for (const formula of all(".lk-steps")) {
    all("mjx-mtr", formula).slice(1).forEach((line) => line.classList.add("fragment"));
  }
  // The room fills in a table a row at a time: a row's cells share their place in the order.
  for (const slide of all("section:has(.lk-fill)")) {
    all(".lk-fill tbody tr, .fragment", slide).forEach((step, index) => {
      for (const part of step.matches("tr") ? all(":scope > :not(:first-child)", step) : [step]) {
        part.classList.add("fragment");
        part.dataset.fragmentIndex = String(index);
      }
    });
  }

  // An explorer is drawn for a page, and then enlarged as far as the slide has room.
  for (const box of all(".lk-explorers")) {
    const [explorer] = all("[data-explorer]", box);
    box.dataset.preventSwipe = "";
    // After a drag the keys go back to the deck, or a clicker would move the knob.
    const release = () => /** @type {HTMLElement} */ (document.activeElement).blur();
    box.addEventListener("pointerup", () => setTimeout(release), { capture: true });
    const observer = new ResizeObserver(() => {
      const room = Math.min(box.clientWidth / explorer.offsetWidth, box.clientHeight / explorer.offsetHeight);
      if (room) explorer.style.scale = String(room);
    });
    [box, explorer].forEach((watched) => observer.observe(watched));
  }

  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    center: false,
    controls: false,
    hash: true,
    transition: "none",
    slideNumber: "c/t",
    scrollActivationWidth: 0,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
    keyboardCondition: (/** @type {KeyboardEvent} */ { target }) =>
      !(target instanceof Element && target.closest("[data-explorer]")),
  });
  document.body.dataset.ready = "";
})();
