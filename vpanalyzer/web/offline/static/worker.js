/** Starts Python, and hands it one question at a time. python.js is the other end. */

import { newerFiles, storeFiles } from "./storage.js";

const [HISTORY, SCRATCH, SENT] = ["/tmp/history.sqlite", "/tmp/scratch", "/tmp/sent"];
const OTHERS = "/tmp/others.sqlite"; // another tab's history, to be added to this one's
const version = new URL(".", import.meta.url).pathname;
const pythonBytes = Number(new URL(location.href).searchParams.get("bytes"));
/** Of the wait for Python, the share that is shown as its download. */
const DOWNLOAD_SHARE = 0.9;
const [SIGINT, MS_BETWEEN_LOOKS] = [2, 200];

/** @param {string} name */
const inRuntime = (name) => new URL(`python/${name}`, import.meta.url).href;

/** Pyodide fetches its own files, and says nothing of how far it is. */
function reportDownloads() {
  const plainFetch = self.fetch;
  let loaded = 0;
  self.fetch = async (address) => {
    const response = await plainFetch(address);
    if (!response.ok) throw new Error(`${address} gave ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        postMessage({ kind: "Loading", done: DOWNLOAD_SHARE * Math.min(1, loaded / pythonBytes) });
        stream.enqueue(chunk);
      },
    });
    // Not every host gives WebAssembly its type, and nothing else here minds.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body?.pipeThrough(counter), { headers });
  };
}

async function startPython() {
  reportDownloads();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(inRuntime("pyodide.js")),
    import(inRuntime("pyodide.asm.js")),
  ]);
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: inRuntime(""), createPyodideModule, env: { PYTHONHASHSEED: "0" } }),
    fetch(inRuntime("packages.zip")).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(packages, "zip", { extractDir });
  const device = python.pyimport("vpanalyzer.web.offline.device").Device(HISTORY, SCRATCH);
  python.setInterruptBuffer(signals);
  return { files: python.FS, device };
}

/** @param {string} address Of a blob. */
function stillStands(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/**
 * No message can reach a worker while Python runs, and a plain file host allows no shared memory.
 * But the page can revoke a blob's address, and Python keeps looking here for a signal.
 */
const signals = {
  wanted: "",
  lookedAt: 0,
  get 0() {
    if (!this.wanted || Date.now() - this.lookedAt < MS_BETWEEN_LOOKS) return 0;
    this.lookedAt = Date.now();
    return stillStands(this.wanted) ? 0 : SIGINT;
  },
  set 0(_) {},
};

/**
 * @param {string} line
 * @param {{ toJs: () => Uint8Array }} [content] Of a document.
 */
function send(line, content) {
  postMessage({ ...JSON.parse(line), ...(content && { content: content.toJs() }) });
}

/** Whether this tab has changes that the browser would not take. */
let isUnstored = false;

/** @param {unknown} error */
function reportUnstored(error) {
  isUnstored = true;
  postMessage({ kind: "Unstored", cause: String(error) });
}

const started = startPython();

async function catchUp() {
  const [{ files, device }, stored] = [await started, await newerFiles().catch(reportUnstored)];
  if (!stored) return;
  files.writeFile(isUnstored ? OTHERS : HISTORY, stored.history ?? new Uint8Array());
  if (isUnstored) device.take_in(OTHERS);
  if (stored.version !== version) return;
  files.writeFile(SCRATCH, stored.scratch);
  device.read_scratch();
}

/** @returns {Promise<boolean>} False if another tab has stored something first. */
async function store() {
  const { files } = await started;
  const history = files.analyzePath(HISTORY).exists ? files.readFile(HISTORY) : null;
  const stored = storeFiles({ history, scratch: files.readFile(SCRATCH), version });
  const isWritten = await stored.catch(reportUnstored);
  if (isWritten) isUnstored = false;
  return isWritten ?? true;
}

/** @param {{ path: string, query: string, wanted: string, move?: string, file?: File }} question */
async function answer({ path, query, wanted, move, file }) {
  const { files, device } = await started;
  if (file) files.writeFile(SENT, new Uint8Array(await file.arrayBuffer()));
  const pressed = file ? [move, file.name, SENT] : move ? [move] : [];
  function hasChangedFiles() {
    Object.assign(signals, { wanted, lookedAt: Date.now() });
    const hasChanged = device.answer(path, query, send, ...pressed);
    signals.wanted = "";
    return hasChanged;
  }
  await catchUp();
  let hasChanged = hasChangedFiles();
  while (hasChanged && !(await store())) {
    // Another tab got in first. Where its files replace this one's, the move is made again.
    await catchUp();
    hasChanged = isUnstored || hasChangedFiles();
  }
  postMessage({ kind: "Done" });
}

/** @param {unknown} error */
function reportFailure(error) {
  console.error(error);
  postMessage({ kind: "Failure", cause: String(error).trim().split("\n").at(-1) });
}

started.then(() => postMessage({ kind: "Done" }), reportFailure);
addEventListener("message", ({ data }) => answer(data).catch(reportFailure));
