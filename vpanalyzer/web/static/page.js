/** Keeps a page's form, its address and its answer in step. */

import { abandon, ask, refuse } from "./answers.js";
import { find, typedIn, within } from "./dom.js";
import { CELL_PREFIX, updateLinks } from "./links.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const TYPING_MS = 120;
const LONG_TEXT_MS = 600;

export const form = find("#question", HTMLFormElement);
// Names this tab's seat at the practice machine. It outlives a reload.
sessionStorage.seat ??= crypto.getRandomValues(new Uint32Array(4)).join("-");

let asked = new URLSearchParams(form.dataset.query);
/** @type {string | null} Where this page last was. Back may have come before its scripts did. */
let address = new URL(performance.getEntriesByType("navigation")[0].name).search;
let timer = 0;
/** Whether the player has asked outright, and so must be shown the outcome. */
let isAwaited = false;
/** Whether the address has had a whole answer, and so is worth coming Back to. */
let isSettled = false;
/** @type {Control | null} The field being typed in. Its changes are one step for Back. */
let typingIn = null;

/** @returns {Control[]} */
function controls() {
  return [...form.querySelectorAll(/** @type {"input"} */ ("[name]"))];
}

/** @param {Control} control */
function counts(control) {
  if (!(control instanceof HTMLInputElement)) return control.value.trim() !== "";
  if (control.type === "radio") return control.checked;
  if ("cell" in control.dataset) return false;
  return control.value.trim() !== "" || control.name.startsWith(CELL_PREFIX);
}

/** Newly edited cells come last and in order, because a later edit of a row replaces an earlier. */
function formQuery() {
  const cells = [...typedIn].filter((each) => each.isConnected && "cell" in each.dataset);
  const given = [...controls().filter(counts), ...cells];
  return new URLSearchParams(given.map(({ name, value }) => [name, value]));
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {URLSearchParams} query
 */
function setAddress(how, query) {
  asked = query;
  history[how](null, "", `?${query}`);
  address = location.search;
  updateLinks(form, asked);
}

/** Back or Forward has led to another question, whose address this page must not write over. */
function reloadIfLeft() {
  if (location.search === address) return false;
  address = null;
  clearTimeout(timer);
  abandon();
  location.reload();
  return true;
}

/** @param {import("./answers.js").Line} line */
function follow(line) {
  if (line.kind === "Summary") isSettled = true;
  if (line.kind === "Part") updateLinks(form, asked);
  if (line.kind !== "Address" || reloadIfLeft()) return;
  setAddress("replaceState", new URLSearchParams(line.query));
}

/** @param {string} [move] A button of the practice machine. */
export async function askAgain(move) {
  if (reloadIfLeft()) return;
  await ask(asked, { "X-Seat": sessionStorage.seat, ...(move && { "X-Move": move }) }, follow);
  if (!isAwaited || document.body.dataset.state === "asking") return;
  isAwaited = false;
  const outcome =
    document.getElementById("fault") ?? form.querySelector("form:has(.asking .main) #answer");
  outcome?.scrollIntoView({ block: "nearest" });
}

/**
 * The address and the links change at once, so that leaving during the wait loses nothing.
 * @param {boolean} [isSameStep]
 * @param {number} [wait] For more typing, in milliseconds.
 */
export function submit(isSameStep = false, wait = 0) {
  if (reloadIfLeft()) return;
  clearTimeout(timer);
  abandon();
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

/** @param {HTMLElement} source It may name fields that no longer apply. */
function reset(source) {
  const names = (source.dataset.resets ?? "").split(" ");
  for (const control of controls()) {
    if (!names.includes(control.name.split(".")[0])) continue;
    if (control instanceof HTMLInputElement && "cell" in control.dataset) {
      typedIn.delete(control);
    } else if (control.name.startsWith(CELL_PREFIX)) {
      control.remove();
    } else {
      control.value = "";
    }
  }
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

form.addEventListener("submit", (event) => {
  event.preventDefault();
  isAwaited = true;
  // Enter in a field that has changed has asked already.
  const isAsking = document.body.dataset.state === "asking";
  if (!isAsking || String(formQuery()) !== String(asked)) submit();
});

// A name or a pay is usually replaced whole, and the list offers only what matches the text.
form.addEventListener("focusin", (event) => {
  const field = within(event, "[list=catalog], [data-cell]");
  if (field instanceof HTMLInputElement) field.select();
});

// A pay that is left empty goes back to the one that was last counted.
form.addEventListener("focusout", (event) => {
  const cell = within(event, "[data-cell]");
  if (!(cell instanceof HTMLInputElement) || cell.value || !typedIn.delete(cell)) return;
  cell.value = cell.defaultValue;
  delete document.body.dataset.outdated;
});

// Messages name a text's lines by number.
for (const text of form.querySelectorAll("textarea")) {
  const numbers = find(`#${text.id} + .line-numbers`, HTMLElement);
  const number = () => {
    numbers.textContent = Array.from(text.value.split("\n"), (_, at) => at + 1).join("\n");
  };
  text.addEventListener("input", number);
  text.addEventListener("scroll", () => numbers.scrollTo(0, text.scrollTop));
  number();
}

addEventListener("popstate", reloadIfLeft);

updateLinks(form, asked);
export const opened = askAgain();
