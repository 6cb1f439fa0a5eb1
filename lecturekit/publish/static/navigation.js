// Links that must arrive: to sections that have moved, to the other language, and from the drawer.
(() => {
  const { course, ui } = window.lecturekit;

  function followMoved() {
    const moved = Object.entries(course.moved[ui.page?.name ?? ""] ?? {});
    const [, target] = moved.find(([ids]) => ids.split(" ").includes(location.hash.slice(1))) ?? [];
    const [name, place] = target?.split("#") ?? [];
    const isThere = name === ui.page?.name && `#${place}` === location.hash;
    if (course.pages.some((page) => page.name === name) && !isThere) location.replace(`${name}.html#${place}`);
  }
  followMoved();
  addEventListener("hashchange", followMoved);

  // Formulas, editors and explorers above the anchor change their height after the browser has scrolled.
  let hasMoved = false;
  for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(type, () => (hasMoved = true), { once: true, passive: true, capture: true });
  }
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const anchor = arrival?.type === "navigate" && document.getElementById(location.hash.slice(1));
  if (anchor) {
    const observer = new ResizeObserver(() => hasMoved || anchor.scrollIntoView({ behavior: "instant" }));
    observer.observe(document.body);
    setTimeout(() => observer.disconnect(), 15_000);
  }

  // Cells have the same ids in both editions.
  for (const link of /** @type {HTMLAnchorElement[]} */ (ui.all("a.lk-twin"))) {
    link.addEventListener("click", () => {
      const cells = ui.all("article :is(section, .lk-cell)[id]");
      const above = cells.filter((cell) => cell.getBoundingClientRect().top < innerHeight / 4);
      link.hash = scrollY ? (above.at(-1)?.id ?? "") : "";
    });
  }

  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) target.closest("dialog")?.close();
  }, { capture: true });
})();
