const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Replaces the front page's body by a contents page and every article. `articles` maps URL to HTML.
async function joinArticles({ articles, contentsTitle }) {
  const urls = Object.keys(articles);
  const parts = urls.map((url, k) => {
    const part = element("article", { className: "bd-article", id: `p${k}-`, innerHTML: articles[url] });
    part.querySelectorAll(".headerlink, .viewcode-link, .toctree-wrapper, script").forEach((e) => e.remove());
    part.querySelectorAll("[id]").forEach((e) => (e.id = `p${k}-${e.id}`));
    part.querySelectorAll("details:not(.hide)").forEach((details) => (details.open = true));
    for (const link of part.querySelectorAll("a[href]")) {
      const [file, section = ""] = new URL(link.getAttribute("href"), url).href.split("#");
      if (urls.includes(file)) link.href = `#p${urls.indexOf(file)}-${section}`;
      else if (file.startsWith("file:")) link.removeAttribute("href");
    }
    return part;
  });
  const headings = parts.flatMap((part) => [...part.querySelectorAll("h1, h2")]);
  const lines = headings.map((heading, k) => {
    heading.id = `heading-${k}`;
    const properties = { href: `#${heading.id}`, className: `under-${heading.localName}` };
    return element("a", properties, element("span", {}, heading.textContent), element("b", {}, "0"));
  });
  document.title = document.querySelector(".logo__title").textContent;
  const title = element("p", { className: "lk-title" }, document.title);
  const contents = element("nav", { className: "lk-contents" }, title, element("h1", {}, contentsTitle), ...lines);
  document.body.replaceChildren(element("main", { className: "bd-content" }, contents, ...parts));
  await MathJax.typesetPromise();
  await Promise.all([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
}

function numberContents(pageNumbers) {
  for (const line of document.querySelectorAll(".lk-contents a")) {
    line.lastChild.textContent = pageNumbers[line.hash.slice(1)];
  }
}
