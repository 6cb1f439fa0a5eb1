// Python in a worker. It starts at the first call, and Stop ends it: nothing else can break a loop.
(() => {
  const { course, ui } = window.lecturekit;
  if (!course.runtime) return;
  const settings = new URLSearchParams({
    runtime: new URL(course.runtime, ui.root).href,
    package: new URL(course.package, ui.root).href,
  });

  /** @type {Worker | undefined} */
  let worker;
  /** @type {HTMLElement | undefined} */
  let indicator;
  /** @type {{resolve(value: any): void, reject(error: Error): void, onPrint?: Printer}[]} */
  let waiting = [];

  function start() {
    const bar = ui.element("progress", { max: 4, value: 0.3, ariaLabel: ui.say("starting") });
    indicator = ui.notice(ui.say("starting"), bar);
    const made = new Worker(new URL("_static/worker.js", ui.root), { type: "module" });
    made.postMessage(Object.fromEntries(settings));
    made.onerror = () => stop(python.ready ? "crashed" : "notLoaded");
    made.onmessage = ({ data }) => {
      if (made !== worker) return;
      if ("step" in data) bar.value = data.step;
      else if ("ready" in data) {
        python.ready = true;
        indicator?.remove();
      } else if ("printed" in data) waiting[0].onPrint?.(data.printed, data.kind);
      else if ("result" in data) waiting.shift()?.resolve(JSON.parse(data.result));
      else if ("error" in data) waiting.shift()?.reject(new Error(data.error));
      else stop(python.ready ? "crashed" : "notLoaded");
    };
    return made;
  }

  /** @param {string} reason */
  function stop(reason) {
    worker?.terminate();
    indicator?.remove();
    [worker, python.ready] = [undefined, false];
    for (const { reject } of waiting) reject(new Error(ui.say(reason)));
    waiting = [];
  }

  /** @type {Python} */
  const python = {
    obstacle: location.protocol === "file:" ? ui.say("fromDisk") : null,
    ready: false,
    idle: () => python.ready && !waiting.length,
    stop: (reason = "stopped") => stop(reason),
    call: (target, argument, onPrint) =>
      new Promise((resolve, reject) => {
        if (python.obstacle) throw new Error(python.obstacle);
        worker ??= start();
        waiting.push({ resolve, reject, onPrint });
        worker.postMessage({ target, argument: JSON.stringify(argument) });
      }),
  };
  window.lecturekit.python = python;
})();
