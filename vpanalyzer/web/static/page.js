/** Keeps a page's form, its address and its answer in step. */

import { abandon, ask, forgetAnswer, refuse } from "./answers.js";
import { find, within } from "./dom.js";
import { controls, fillIn, form, formQuery, markTaps, reset, withDefaults } from "./fields.js";
import { updateLinks } from "./links.js";

/** @typedef {import("./fields.js").Control} Control */

const TYPING_MS = 120;
const LONG_TEXT_MS = 600;

let asked = new URLSearchParams();
let timer = 0;
/** Whether the player has asked outright, and so must be shown the outcome. */
let isAwaited = false;
/** Whether the address has had a whole answer, and so is worth coming Back to. */
let isSettled = false;
/** @type {Control | null} The field being typed in. Its changes are one step for Back. */
let typingIn = null;

/** Asks the question of the address, on a page that has just come. */
export function begin() {
  [isAwaited, isSettled, typingIn] = [false, false, null];
  forgetAnswer();
  asked = withDefaults(location.search);
  fillIn(asked);
  markTaps(asked);
  updateLinks(asked);
  return askAgain();
}

/** The question is no longer wanted, and must not write over the next one's address. */
export function leave() {
  clearTimeout(timer);
  abandon();
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {URLSearchParams} query
 */
function setAddress(how, query) {
  asked = query;
  history[how](null, "", `?${query}`);
  dispatchEvent(new Event("addressed"));
  markTaps(asked);
  updateLinks(asked);
}

/** @param {import("./answers.js").Line} line */
function follow(line) {
  if (line.kind === "Summary") isSettled = true;
  if (line.kind === "Part") updateLinks(asked);
  if (line.kind === "Address") setAddress("replaceState", new URLSearchParams(line.query));
}

/**
 * @param {string} [move]
 * @param {File} [file]
 */
export async function askAgain(move, file) {
  clearTimeout(timer);
  await ask({ path: form.dataset.path ?? "", query: asked, move, file }, follow);
  if (!isAwaited || document.body.dataset.state === "asking") return;
  isAwaited = false;
  const outcome =
    document.getElementById("fault") ??
    form.querySelector("[data-outcome], form:has(.asking .main) #answer:not(:empty)");
  outcome?.scrollIntoView({ block: "nearest" });
}

/**
 * The address and the links change at once, so that leaving during the wait loses nothing.
 * @param {boolean} [isSameStep]
 * @param {number} [wait] For more typing, in milliseconds.
 */
export function submit(isSameStep = false, wait = 0) {
  if (form.inert) return; // a field that goes with its page may still say that it has changed
  leave();
  delete document.body.dataset.outdated;
  const query = formQuery();
  if (String(query).length > Number(form.dataset.mostBytes)) {
    const [longest] = [...query].sort((one, other) => other[1].length - one[1].length);
    refuse("This is over 1 MB, the limit for a request.", longest[0]);
    return;
  }
  const isNewStep = isSettled && !isSameStep && String(query) !== String(asked);
  setAddress(isNewStep ? "pushState" : "replaceState", query);
  if (isNewStep) isSettled = false;
  timer = setTimeout(askAgain, wait);
}

form.addEventListener("input", (event) => {
  const field = /** @type {Control | null} */ (within(event, "[name]"));
  if (!field) return;
  const isEmptyCell = "cell" in field.dataset && !field.value;
  if (!("live" in field.dataset) || isEmptyCell) {
    // It is asked when it is finished. Until then the answer is to another question.
    const isChanged = isEmptyCell || field.value.trim() !== (asked.get(field.name) ?? "");
    document.body.toggleAttribute("data-outdated", isChanged);
    return;
  }
  reset(field);
  submit(field === typingIn, field instanceof HTMLTextAreaElement ? LONG_TEXT_MS : TYPING_MS);
  typingIn = field;
});

form.addEventListener("change", (event) => {
  const field = /** @type {Control | null} */ (within(event, "[name]"));
  if (!field || "live" in field.dataset) return;
  typingIn = null;
  reset(field);
  submit();
});

form.addEventListener("click", (event) => {
  // A move is not sent again, since it may have been made. The machine shows how it stands.
  if (within(event, "#retry")) askAgain();
  const button = within(event, "button[data-resets], button[data-sets]");
  if (!(button instanceof HTMLButtonElement)) return;
  for (const control of controls()) {
    if (control.name === button.dataset.sets) control.value = button.value;
  }
  typingIn = null;
  reset(button);
  submit();
  // These buttons go with the answer, and must not take the focus with them.
  const isLeaving = button.closest("#machine-more, #fault");
  if (isLeaving) find("#page", HTMLElement).focus({ preventScroll: true });
});

// Outside the practice machine, a move is a button, the choice of a file or a field with no name.
form.addEventListener("click", (event) => {
  const { does, confirms } = within(event, "button[data-does]")?.dataset ?? {};
  if (does && (!confirms || confirm(confirms))) makeMove(does);
});

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.does) return;
  if (!target.files) return makeMove(`${target.dataset.does} ${encodeURIComponent(target.value)}`);
  if (!target.files.length) return;
  makeMove(target.dataset.does, target.files[0]);
  target.value = ""; // so that the same file can be chosen again, once it is mended
});

/**
 * @param {string} [move]
 * @param {File} [file]
 */
function makeMove(move, file) {
  if (form.inert) return;
  setAddress("replaceState", formQuery()); // a tap may come before a field says that it has changed
  isAwaited = true;
  askAgain(move, file);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  isAwaited = true;
  // Enter in a field that has changed has asked already.
  const isAsking = document.body.dataset.state === "asking";
  if (!isAsking || String(formQuery()) !== String(asked)) submit();
});
