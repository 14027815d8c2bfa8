/** Python in a worker of this tab, which answers the questions one after another. */

import { find } from "./dom.js";
import { notify } from "./notices.js";

/**
 * @typedef {import("./answers.js").Line} Line
 * @typedef {Line | { kind: "Done" } | { kind: "Loading", done: number }
 *   | { kind: "Failure" | "Unstored", cause: string }} Message
 */

const QUIET_MS = 250;
/** Unwanted work cannot stop in the middle of a step of numpy's. After this, it gets a new Python. */
const GRACE_MS = 10_000;
const MOST_FILE_MB = 50;

const { pythonBytes } = find("[data-python-bytes]", HTMLElement).dataset;
/** @type {Promise<Worker> | null} */
let python = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {number | null} From 0 to 1, while Python loads. */
let loaded = null;

/**
 * Until the worker has started, or has finished its question.
 * @param {Worker} worker
 * @param {(line: Line) => void} onLine
 * @returns {Promise<Worker>}
 */
function listenTo(worker, onLine) {
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    function end(cause) {
      worker.terminate();
      [python, loaded] = [null, null];
      const needsMemory = /MemoryError/.test(cause);
      const words = needsMemory
        ? "This needs more memory than the browser gives"
        : "Python stopped";
      reject(new Error(`${words}. (${cause})`));
    }
    worker.onerror = (event) => end(event.message || "its files could not be loaded");
    worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
      if (data.kind === "Done") resolve(worker);
      else if (data.kind === "Loading") loaded = data.done;
      else if (data.kind === "Failure") end(data.cause);
      else if (data.kind === "Unstored") notify("unstored");
      else onLine(/** @type {Line} */ (data));
    };
  });
}

/** The Python of this tab, once it is ready. */
function started() {
  if (python) return python;
  loaded = 0;
  const address = new URL(`worker.js?bytes=${pythonBytes}`, import.meta.url);
  python = listenTo(new Worker(address, { type: "module" }), () => {}).finally(() => {
    loaded = null;
  });
  python.then(() => dispatchEvent(new Event("python-started"))).catch(() => {});
  return python;
}

/** @type {import("./answers.js").Answerer} */
async function work({ path, query, move, file }, signal, onLine) {
  const worker = await started();
  if (signal.aborted && !move) return; // a move is made even if the player has gone on
  const wanted = URL.createObjectURL(new Blob(["wanted"]));
  let grace = 0;
  function stop() {
    URL.revokeObjectURL(wanted);
    if (!move) grace = setTimeout(() => worker.dispatchEvent(new ErrorEvent("error")), GRACE_MS);
  }
  signal.addEventListener("abort", stop);
  worker.postMessage({ path, query: String(query), wanted, move, file });
  await listenTo(worker, onLine).finally(() => {
    signal.removeEventListener("abort", stop);
    URL.revokeObjectURL(wanted);
    clearTimeout(grace);
  });
}

/** @type {import("./answers.js").Answerer} */
export async function fromPython(question, signal, onLine) {
  if (question.file && question.file.size > MOST_FILE_MB * 1e6) {
    throw new Error(`${question.file.name} is over ${MOST_FILE_MB} MB, the limit for a file.`);
  }
  const heartbeat = setInterval(() => {
    const what = loaded === null ? "Working it out" : "Loading Python";
    onLine({ kind: "Working", done: loaded, what });
  }, QUIET_MS);
  const turn = queue.then(() => work(question, signal, onLine));
  queue = turn.catch(() => {});
  await turn.finally(() => clearInterval(heartbeat));
}
