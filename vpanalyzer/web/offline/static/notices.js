/** What the player must know of this device: whether it stores, and which version it has. */

import { find, make } from "./dom.js";

const WORDS = {
  unstored:
    "This browser refuses to store. Your history, credits and machines will be lost when this " +
    "page is closed or reloaded, unless you save them to a file under Play, Your progress.",
  "new-version": "A new version of vpa is ready.",
  "needs-network": "This browser has not kept vpa, so it will need a network next time.",
  "works-offline": "vpa is kept on this device, and works with no network.",
};

/**
 * Each is said once. Those that ask for something stand above the page.
 * @param {keyof typeof WORDS} id
 * @param {HTMLElement[]} buttons
 */
export function notify(id, ...buttons) {
  if (document.getElementById(id)) return;
  const isPressing = id === "unstored" || id === "new-version";
  const className = id === "unstored" ? "fault notice" : isPressing ? "verdict notice" : "purpose";
  const notice = make("p", { id, className, role: "status", textContent: WORDS[id] });
  notice.append(...buttons);
  find("main", HTMLElement)[isPressing ? "prepend" : "append"](notice);
}
