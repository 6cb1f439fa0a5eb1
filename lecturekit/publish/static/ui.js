// What the other scripts share. They are classic scripts, since modules do not load from disk.
(() => {
  const { course } = window.lecturekit;
  const root = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  /** @type {Ui["element"]} Children that are strings become text, never markup. */
  const element = (tag, properties = {}, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  /** @type {Ui["say"]} */
  const say = (key, values = {}) =>
    course.words[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

  /** @type {Ui["button"]} */
  const button = (action, onclick) => {
    const made = element("button", { type: "button", className: "lk-button", onclick }, say(action));
    made.dataset.action = action;
    return made;
  };

  const notices = element("div", { className: "lk-notices", role: "status" });
  document.body.append(notices);

  /** @type {Ui["notice"]} */
  const notice = (...children) => {
    const made = element("div", { className: "lk-notice" }, ...children);
    made.append(button("close", () => made.remove()));
    notices.append(made);
    return made;
  };

  /** @type {Ui["load"]} */
  const load = (path) =>
    new Promise((onload, onerror) => {
      document.head.append(element("script", { src: new URL(path, root).href, onload, onerror }));
    });

  /** @type {Map<string, Promise<unknown>>} By address, starting with the page's own scripts. */
  const loaded = new Map([...document.scripts].map(({ src }) => [src.split("?")[0], Promise.resolve()]));

  /** @type {Ui["load"]} Once, unless it fails. */
  const loadOnce = (path) => {
    const { href } = new URL(path, root);
    const loading = loaded.get(href) ?? load(path);
    loaded.set(href, loading);
    loading.catch(() => loaded.delete(href));
    return loading;
  };

  /** @type {Ui["save"]} */
  const save = (name, value) => {
    const file = new Blob([JSON.stringify(value, null, 1)], { type: "application/octet-stream" });
    element("a", { href: URL.createObjectURL(file), download: name }).click();
  };

  /** @type {Ui["all"]} */
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);

  // Some hosts drop ".html" from an address.
  const here = decodeURIComponent(location.pathname).replace(/\/$/, "/index").replace(/\.html$/, "");
  const page = course.pages.find(({ href }) => `${here}.html` === decodeURIComponent(new URL(href, root).pathname));
  window.lecturekit.ui = { element, say, button, notice, load, loadOnce, save, all, root, page };
})();
