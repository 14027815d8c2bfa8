/** The pages as a static site: Python runs in this browser, and makes the documents too. */

import { refuse } from "./answers.js";
import { startWith } from "./app.js";
import { make, within } from "./dom.js";
import { install } from "./installing.js";
import { fromPython } from "./python.js";

/** How a document's address starts; see addresses.py. */
const UNMADE = "about:blank#";

/** @param {string} address */
function questionOf(address) {
  const [path, ...query] = address.slice(UNMADE.length).split("?");
  return { path, query: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} unmade
 * @param {(address: string, fileName: string | null) => void} use
 */
function makeDocument(unmade, use) {
  fromPython(questionOf(unmade), new AbortController().signal, (line) => {
    if (line.kind === "Refusal") refuse(line.message);
    if (line.kind !== "Document") return;
    const address = URL.createObjectURL(new Blob([line.content], { type: line.mimetype }));
    use(address, line.file_name);
    setTimeout(() => URL.revokeObjectURL(address), 60_000); // by then it has been read
  }).catch((error) => refuse(error.message));
}

addEventListener("click", (event) => {
  const link = within(event, `a[href^="${UNMADE}"]`);
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  makeDocument(link.href, (href, name) =>
    make("a", { href, download: name ?? link.download }).click(),
  );
});

addEventListener("filled", ({ target }) => {
  const frame = target instanceof Element && target.querySelector(`iframe[src^="${UNMADE}"]`);
  if (!(frame instanceof HTMLIFrameElement)) return;
  // A new address in `src` would be a step for Back.
  makeDocument(frame.src, (address) => frame.contentWindow?.location.replace(address));
});

let hasMoved = false;

/** @type {import("./answers.js").Answerer} */
function keepingMoves(question, signal, onLine) {
  // Or the browser may clear the player's records when it is short of room.
  if (question.move && !hasMoved) navigator.storage?.persist().catch(() => {});
  hasMoved ||= Boolean(question.move);
  return fromPython(question, signal, onLine);
}

startWith(keepingMoves);
// Not before, so that Python is downloaded only once.
addEventListener("python-started", install, { once: true });
