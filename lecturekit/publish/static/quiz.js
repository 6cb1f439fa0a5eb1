// A question is plain <details>, which works in print and in JupyterLab. This records the first answer.
(() => {
  const { ui, store } = window.lecturekit;

  for (const quiz of ui.all("[data-quiz]")) {
    const key = `quiz:${quiz.dataset.quiz}`;
    const summaries = ui.all("details.option > summary", quiz);
    const status = ui.element("p", { className: "lk-first", role: "status" });
    quiz.append(status);

    const show = () => {
      const { option = -1, verdict } = store.get(key) ?? {};
      if (!summaries[option]) return;
      summaries.forEach((summary, k) => summary.classList.toggle("lk-chosen", k === option));
      quiz.dataset.first = verdict;
      const words = { option: summaries[option].textContent ?? "" };
      status.textContent = ui.say(verdict === "passed" ? "firstRight" : "firstWrong", words);
    };
    // A click, also from the keyboard, and not "toggle": printing opens every option.
    summaries.forEach((summary, option) =>
      summary.addEventListener("click", () => {
        const verdict = summary.closest("[data-right]") ? "passed" : "failed";
        if (!store.get(key)) store.update(key, { option, verdict });
      }),
    );
    show();
    store.watch((changed) => changed === key && show());
  }
})();
