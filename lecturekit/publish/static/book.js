// Small mends to how a page reads and prints.
(() => {
  const { ui } = window.lecturekit;

  // Paper cannot be clicked, so hints, solutions and answers are printed open.
  addEventListener("beforeprint", () => {
    const closed = ui.all("article details:not([open], .hide)");
    closed.forEach((details) => details.toggleAttribute("open", true));
    const close = () => closed.forEach((details) => details.removeAttribute("open"));
    addEventListener("afterprint", close, { once: true });
  });

  // The theme leaves some controls unnamed, and gives others a name that hides their own text.
  ui.all("details.hide > summary, .search-button-field").forEach((control) => control.removeAttribute("aria-label"));
  ui.all(".theme-switch-button .theme-switch").forEach((icon) => icon.removeAttribute("title"));
  ui.all(".theme-switch-button title").forEach((title) => title.remove());
  for (const [key, toggle, list] of [["bookContents", "primary", "Main"], ["pageContents", "secondary", "Page"]]) {
    for (const control of ui.all(`button.${toggle}-toggle, nav[aria-label=${list}]`)) {
      control.ariaLabel = ui.say(key);
      if (control.title) control.title = ui.say(key);
      if (control.dataset.bsOriginalTitle) control.dataset.bsOriginalTitle = ui.say(key);
    }
  }
  for (const toggle of ui.all(".bd-docs-nav summary")) {
    toggle.ariaLabel = toggle.closest("li")?.querySelector("a")?.textContent ?? "";
  }

  // A browser may break the line between a formula and the comma after it.
  for (const formula of ui.all("span.math")) {
    const after = formula.nextSibling;
    if (after instanceof Text && /^[,.:;?)]/.test(after.data)) {
      after.splitText(1);
      const together = ui.element("span", { className: "lk-together" });
      formula.before(together);
      together.append(formula, after);
    }
  }
})();
