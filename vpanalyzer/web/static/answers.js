/** Asking Python, and showing the parts of its answer as they come. */

import { fill, find, make } from "./dom.js";

/**
 * One line of an answer; see events.py.
 * @typedef {{ kind: "Part", id: string, html: string }
 *   | { kind: "Address", query: string }
 *   | { kind: "Working", done: number | null, what: string }
 *   | { kind: "Summary", text: string }
 *   | { kind: "Document", content: BlobPart, mimetype: string, file_name: string | null }
 *   | { kind: "Refusal", message: string, field: string, choices: string[],
 *       meanings: string[], status: number }} Line
 */

/**
 * @typedef {object} Question
 * @property {string} path Of its page, as pages.py knows it.
 * @property {URLSearchParams} query
 * @property {string} [move] A button that changes what is kept. No address can give one.
 * @property {File} [file] For that move.
 */

/**
 * Python, on a server or in this browser. It throws an Error that the player can read.
 * @typedef {(question: Question, signal: AbortSignal, onLine: (line: Line) => void)
 *   => Promise<void>} Answerer
 */

const working = find("#working", HTMLElement);
const bar = find("#working progress", HTMLProgressElement);
const activity = find("#working span", HTMLElement);
const summary = find("#summary", HTMLElement);
let latest = new AbortController();
/** @type {string | null} The question whose whole answer is on the page. */
let answered = null;

/** @type {Answerer} */
let answerer;

/** @param {Answerer} chosen */
export function answerWith(chosen) {
  answerer = chosen;
}

/** @param {"asking" | "answered" | "refused"} state The styles dim or hide an outdated answer. */
function enter(state) {
  document.body.dataset.state = state;
  find("#page", HTMLElement).setAttribute("aria-busy", String(state === "asking"));
  if (state === "refused") document.body.dataset.refused = "";
  if (state === "answered") delete document.body.dataset.refused;
  if (state === "asking") return;
  working.hidden = true;
  bar.removeAttribute("value");
}

/** The question has changed, so whatever is on its way must never be shown. */
export function abandon() {
  latest.abort();
  latest = new AbortController();
  summary.textContent = "";
  enter("asking");
}

/** Another page has come, with no answer on it yet. */
export function forgetAnswer() {
  answered = null;
  delete document.body.dataset.refused;
  delete document.body.dataset.outdated;
}

function clearFault() {
  document.getElementById("fault")?.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/**
 * @param {string} message
 * @param {string} name Of the field that it stands beside, if one is to blame.
 * @param {string[]} choices Texts for that field, each offered as a button.
 * @param {string[]} meanings Of each choice.
 */
export function refuse(message, name = "", choices = [], meanings = []) {
  clearFault();
  const fault = make("p", { id: "fault", className: "fault", role: "alert", textContent: message });
  for (const [place, value] of choices.entries()) {
    const button = make("button", { type: "button", className: "button", value, innerText: value });
    button.append(make("small", { textContent: meanings[place] }));
    fault.appendChild(button).dataset.sets = name;
  }
  const field = document.querySelector(`.field [name="${CSS.escape(name)}"]`);
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", fault.id);
  field?.closest("details")?.setAttribute("open", "");
  (field?.closest(".field") ?? find("#general-fault", Element)).append(fault);
  enter("refused");
}

/**
 * The question was not at fault, so it can be asked again, and any answer to it stays.
 * @param {string} message
 */
function fail(message) {
  refuse(message);
  const retry = { type: "button", id: "retry", className: "button", innerText: "Try again" };
  const fault = find("#fault", Element);
  fault.append(make("button", retry));
  if (answered !== null) delete document.body.dataset.refused;
  fault.scrollIntoView({ block: "nearest" });
}

find("#stop", Element).addEventListener("click", () => {
  abandon();
  fail("Stopped.");
});

/** @param {Line} line */
function show(line) {
  if (line.kind === "Part") {
    const element = find(`#${line.id}`, Element);
    fill(element, line.html);
    element.dispatchEvent(new Event("filled", { bubbles: true }));
  } else if (line.kind === "Working") {
    working.hidden = false;
    if (line.what !== activity.textContent) bar.removeAttribute("value");
    activity.textContent = line.what;
    if (line.done !== null) bar.value = line.done;
  } else if (line.kind === "Summary") {
    summary.textContent = line.text;
  } else if (line.kind === "Refusal" && line.status >= 500) {
    fail(line.message);
  } else if (line.kind === "Refusal") {
    answered = null;
    refuse(line.message, line.field, line.choices, line.meanings);
  }
}

/**
 * @param {Question} question
 * @param {(line: Line) => void} onLine Called after each line is shown.
 */
export async function ask(question, onLine) {
  abandon();
  if (answered !== String(question.query)) answered = null;
  const { signal } = latest;
  try {
    await answerer(question, signal, (line) => {
      if (signal.aborted) return;
      show(line);
      onLine(line);
    });
    if (signal.aborted || document.body.dataset.state === "refused") return;
    clearFault();
    enter("answered");
    answered = location.search.slice(1);
  } catch (error) {
    if (!signal.aborted) fail(error instanceof Error ? error.message : String(error));
  }
}
