// A page's notebook with the reader's code, made to run as it does in the site. Loaded for a download.
(() => {
  const NAME = String.raw`[\p{L}\p{N}_]+`;

  /** The page hides the line that checks, so the answer may have been written with no regard to it.
   * @param {string} code @param {string} line */
  function answer(code, line) {
    const live = code.replace(/("""|''')[^]*?\1/g, "");
    /** @param {string} name */
    const binds = (name) =>
      new RegExp(`^(def +${name} *\\(|(from|import) .*\\b${name}\\b|(${NAME} *[,=] *)*${name} *[,=:])`, "mu").test(live);
    const wanted = line.match(/^check\([^,]+,\s*(\w+)\)$/)?.[1];
    const last = [...live.matchAll(new RegExp(`^def +(${NAME})`, "gmu"))].at(-1)?.[1];
    if (wanted && last && !binds(wanted)) line = line.replace(/\w+\)$/, `${last})`);
    if (binds("check")) return `${code}\n\nfrom lecturekit.exercises import check\n\n${line}`;
    // In the page, a pasted line of check does nothing.
    return `${code.replace(/^check\(.*\)[ \t]*(#.*)?$/gm, "# $&")}\n\n${line}`;
  }

  window.lecturekit.ownNotebook = () => {
    const { notebook, apart } = window.lecturekit;
    const own = window.lecturekit.ownCode();
    /** @type {NotebookCell[]} */
    const cells = notebook.cells;
    for (const cell of cells) {
      const source = own.get(cell.id);
      if (source === undefined) continue;
      const place = cell.source.search(/^check\(/m);
      const line = cell.source.slice(place).trimEnd();
      const isAnswer = place >= 0 && source.endsWith(line);
      cell.source = isAnswer ? answer(source.slice(0, -line.length).trimEnd(), line) : source;
      // Nothing rests on an answer, so Run All may go on past one that is unfinished.
      if (isAnswer && cell.metadata) cell.metadata.tags = [...new Set(cell.metadata.tags).add("raises-exception")];
    }
    // After the set-up, which says what to do if the package is missing.
    const first = cells.findIndex((cell) => cell.cell_type === "code" && cell.id !== "set-up");
    if (own.size) cells.splice(first, 0, apart);
    return notebook;
  };
})();
