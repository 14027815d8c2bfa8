/** The Play page: holding cards, and pressing the machine's buttons. */

import { within } from "./dom.js";
import { askAgain, form } from "./page.js";

function holdButtons() {
  return [...document.querySelectorAll(/** @type {"button"} */ ("[data-hold]"))];
}

function isReady() {
  return document.body.dataset.state === "answered";
}

/** Space and Enter then draw, whatever was touched last. */
function focusOnGo() {
  document.getElementById("go")?.focus({ preventScroll: true });
}

/** @param {HTMLButtonElement | undefined} card */
function toggle(card) {
  if (!card || card.disabled || !isReady()) return;
  card.ariaPressed = String(card.ariaPressed !== "true");
  const words = `${card.ariaLabel} ${card.ariaPressed === "true" ? "held" : "let go"}`;
  document.getElementById("summary")?.replaceChildren(words);
}

/** @param {string} move */
async function press(move) {
  if (!isReady()) return;
  const deal = document.querySelector(/** @type {"section"} */ (".cabinet"))?.dataset.deal;
  const hold = holdButtons().reduce(
    (bits, card, place) => (card.ariaPressed === "true" ? bits | (1 << place) : bits),
    0,
  );
  focusOnGo();
  await askAgain(`${move} ${deal} ${hold}`);
  document.querySelector(".verdict.wrong")?.scrollIntoView({ block: "nearest" });
}

form.addEventListener("click", (event) => {
  const [card, button] = [within(event, "[data-hold]"), within(event, "[data-move]")];
  if (button?.dataset.move) press(button.dataset.move);
  if (card instanceof HTMLButtonElement) toggle(card);
  const byPointer = event.detail > 0;
  if (byPointer && within(event, ".cabinet button")) focusOnGo();
});

addEventListener("keydown", (event) => {
  const isTyping = within(event, "input:not([type=radio]), select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && [" ", "Enter"].includes(event.key)) {
    event.preventDefault(); // a key held down would throw away hand after hand
  } else if (/^[1-5]$/.test(event.key) && !event.repeat) {
    toggle(holdButtons()[Number(event.key) - 1]);
    focusOnGo();
  } else if ([" ", "Enter"].includes(event.key) && !within(event, "a, button, summary, input")) {
    event.preventDefault();
    document.getElementById("go")?.click();
  }
});
