// Paper cannot be clicked, so hints, solutions and answers are printed open.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("article details:not([open], .hide)");
  closed.forEach((details) => (details.open = true));
  const close = () => closed.forEach((details) => (details.open = false));
  addEventListener("afterprint", close, { once: true });
});
