"""Measures the figures of an open page as a reader sees them."""

FAULTS = """async () => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const faults = [], boxOf = (element) => element.getBoundingClientRect();
  for (const figure of document.querySelectorAll("[data-figure]")) {
    if (!figure.checkVisibility()) continue;
    const say = (fault) => faults.push(`${figure.closest("[id]")?.id}: ${fault}`);
    if (!figure.querySelector("svg [role=img] path")) say("it is not drawn");
    for (const plot of figure.querySelectorAll(".lk-plot")) {
      if (plot.scrollWidth > plot.clientWidth + 1) say("it scrolls");
      const texts = [...plot.querySelectorAll("text")], room = boxOf(plot);
      for (const [k, text] of texts.entries()) {
        const { a, b } = text.getScreenCTM(), box = boxOf(text), words = text.textContent;
        const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
        if (size < 12) say(`${words} is ${size.toFixed(1)} px`);
        if (box.left < room.left - 2 || box.right > room.right + 2) say(`${words} sticks out`);
        const covers = (other) => Math.min(box.right, other.right) - Math.max(box.left, other.left)
          > 2 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 4;
        if (texts.slice(0, k).map(boxOf).some(covers)) say(`${words} covers other words`);
      }
    }
  }
  return faults;
}"""


def figure_faults(page):
    return page.evaluate(FAULTS)
