// The worker's first message says where the runtime is. Each later one is a call, answered in turn.

// Text that lies past 2 GB leaves Pyodide as zeros, so memory ends there, with a MemoryError.
const [MOST_BYTES, PAGE_BYTES] = [2 ** 31, 2 ** 16];
const { grow } = WebAssembly.Memory.prototype;
let isFull = false;
/** @param {number} pages */
WebAssembly.Memory.prototype.grow = function (pages) {
  isFull = this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES;
  if (isFull) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

/** @param {string} url */
async function bytes(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.arrayBuffer();
}

/** @param {{runtime: string, package: string}} settings */
async function start({ runtime, package: course }) {
  const loading = import(`${runtime}pyodide.mjs`).then((module) => module.loadPyodide());
  const [pyodide, ...archives] = await Promise.all([loading, bytes(`${runtime}numpy.zip`), bytes(course)]);
  postMessage({ step: 2 });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  postMessage({ step: 3 });
  const answer = pyodide.runPython("from lecturekit._inpage import run; run.enter_own_course(); run.answer");
  postMessage({ ready: true });
  return answer;
}

/** @type {Promise<any> | undefined} */
let started;

onmessage = async ({ data }) => {
  try {
    if (!started) return void (await (started = start(data)));
    const answer = await started;
    /** @type {Printer} */
    const emit = (printed, kind) => postMessage({ printed, kind });
    postMessage({ result: answer(data.target, data.argument, emit) });
  } catch (error) {
    // A Python that had no room even for its reply is of no more use.
    const isPythons = data.target && !isFull && error instanceof Error && error.name === "PythonError";
    postMessage(isPythons ? { error: error.message } : { fatal: String(error) });
  }
};
