// Paper cannot be clicked, so hints, solutions and answers are printed open.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("article details:not([open], .hide)");
  closed.forEach((details) => (details.open = true));
  const close = () => closed.forEach((details) => (details.open = false));
  addEventListener("afterprint", close, { once: true });
});

// A browser may break the line between a formula and the comma after it.
for (const formula of document.querySelectorAll("span.math")) {
  const after = formula.nextSibling;
  if (after instanceof Text && /^[,.:;?)]/.test(after.data)) {
    after.splitText(1);
    const together = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
    formula.before(together);
    together.append(formula, after);
  }
}
