/** The server's message, beside the field that caused it. */

import { find } from "./dom.js";

const ID = "fault";

export function clearFault() {
  document.getElementById(ID)?.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

/**
 * @param {string} message
 * @param {string | null} [name] The field's, if one is to blame.
 */
export function showFault(message, name) {
  clearFault();
  const fault = Object.assign(document.createElement("p"), { id: ID, className: "fault" });
  fault.setAttribute("role", "alert");
  fault.textContent = message;
  const field = name && document.querySelector(`.field [name="${CSS.escape(name)}"]`);
  if (!field) {
    find("#general-fault", HTMLElement).append(fault);
    return;
  }
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", ID);
  field.closest(".field")?.append(fault);
  field.closest("details")?.setAttribute("open", "");
}
