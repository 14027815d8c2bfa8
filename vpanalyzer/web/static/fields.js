/** The form's fields: filling them in from an address, and reading them as one. */

import { find, make, namesIn, typedIn, within } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const CELL_PREFIX = "pay.";

/** The one form. Each page gives it new contents. */
export const form = find("#question", HTMLFormElement);

/** @param {string} name */
export function isOfMachine(name) {
  return namesIn(form.dataset.machine).includes(name) || name.startsWith(CELL_PREFIX);
}

/** @returns {Control[]} */
export function controls() {
  return [...form.querySelectorAll(/** @type {"input"} */ ("[name]:not(details)"))];
}

/** @param {Control} control */
function counts(control) {
  if (!(control instanceof HTMLInputElement)) return control.value.trim() !== "";
  if (control.type === "radio") return control.checked;
  if ("cell" in control.dataset) return false;
  return control.value.trim() !== "" || control.name.startsWith(CELL_PREFIX);
}

/** Newly edited cells come last and in order, because a later edit of a row replaces an earlier. */
export function formQuery() {
  const cells = [...typedIn].filter((each) => each.isConnected && "cell" in each.dataset);
  const given = [...controls().filter(counts), ...cells];
  return new URLSearchParams(given.map(({ name, value }) => [name, value]));
}

/** @param {HTMLElement} source It may name fields that no longer apply. */
export function reset(source) {
  const names = namesIn(source.dataset.resets);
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

/**
 * An address's question, with the page's defaults for what it leaves out.
 * @param {string} search
 */
export function withDefaults(search) {
  const given = [...new URLSearchParams(search)].filter(
    ([name, text]) => text.trim() || name.startsWith(CELL_PREFIX),
  );
  const names = given.map(([name]) => name);
  if (names.every(isOfMachine)) given.push(...new URLSearchParams(form.dataset.defaults));
  if (!names.includes("game") && !names.includes("table")) {
    given.unshift(["game", form.dataset.defaultGame ?? ""]);
  }
  return new URLSearchParams(given);
}

/**
 * @param {Control} control
 * @param {string} text
 */
function write(control, text) {
  if (control instanceof HTMLInputElement && control.type === "radio") {
    control.checked = control.value === text.trim().toLowerCase();
    return;
  }
  control.value = text;
  // A menu must show a choice that it does not offer, for the message to stand beside.
  if (control instanceof HTMLSelectElement && control.value !== text) {
    control.add(new Option(text, text, true, true));
  }
  control.closest("details")?.setAttribute("open", "");
}

/** @param {URLSearchParams} query */
export function fillIn(query) {
  for (const control of controls()) {
    const texts = query.getAll(control.name);
    if (texts.length) write(control, "repeats" in control.dataset ? texts.join("; ") : texts[0]);
  }
  // The answer brings the fields for these. Until then, another change must not lose them.
  const ofFeatures = namesIn(form.dataset.ofFeatures);
  for (const [name, value] of query) {
    if (!ofFeatures.includes(name) && !name.startsWith(CELL_PREFIX)) continue;
    find("#machine-more", Element).append(make("input", { type: "hidden", name, value }));
  }
  for (const text of form.querySelectorAll("textarea")) numberLines(text);
}

/** @param {URLSearchParams} query */
export function markTaps(query) {
  for (const tap of form.querySelectorAll(/** @type {"button"} */ (".taps button"))) {
    tap.ariaPressed = String(tap.value === (query.get(tap.dataset.sets ?? "") ?? ""));
  }
}

/** @param {HTMLTextAreaElement} text Messages name its lines by number. */
function numberLines(text) {
  const numbers = find(`#${text.id} + .line-numbers`, HTMLElement);
  const number = () => {
    numbers.textContent = Array.from(text.value.split("\n"), (_, at) => at + 1).join("\n");
  };
  text.addEventListener("input", number);
  text.addEventListener("scroll", () => numbers.scrollTo(0, text.scrollTop));
  number();
}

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
