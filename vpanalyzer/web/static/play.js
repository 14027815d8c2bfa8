/** The Play page: holding cards, and pressing the machine's buttons. */

import { tabMemory, within } from "./dom.js";
import { form } from "./fields.js";
import { askAgain } from "./page.js";

const DOUBLE_PRESS_MS = 350;

/** When a button was last pressed, if no card has been touched since. */
let pressedAt = -Infinity;
/** The move that is on its way. Keys that come meanwhile wait for it. */
let moving = Promise.resolve();
let isPointing = false;

function dealNumber() {
  return document.querySelector(/** @type {"section"} */ (".cabinet"))?.dataset.deal ?? "";
}

function holdButtons() {
  return [...document.querySelectorAll(/** @type {"button"} */ ("[data-hold]"))];
}

function cardsShown() {
  return `${dealNumber()} ${holdButtons().map((card) => card.ariaLabel)}`;
}

function isReady() {
  return document.body.dataset.state !== "asking" && !("refused" in document.body.dataset);
}

/** Space and Enter then draw, whatever was touched last. */
function focusOnGo() {
  document.getElementById("go")?.focus({ preventScroll: true });
}

/** @param {HTMLButtonElement | undefined} card */
function toggle(card) {
  if (!card || card.disabled || !isReady()) return;
  card.ariaPressed = String(card.ariaPressed !== "true");
  pressedAt = -Infinity;
  const holds = holdButtons().map((each) => each.ariaPressed);
  tabMemory[`holds ${form.dataset.path}`] = JSON.stringify({ cards: cardsShown(), holds });
  const words = `${card.ariaLabel} ${card.ariaPressed === "true" ? "held" : "let go"}`;
  document.getElementById("summary")?.replaceChildren(words);
}

/** @param {string} move */
function press(move) {
  // The button has another job by the second press of a double one.
  if (!isReady() || performance.now() - pressedAt < DOUBLE_PRESS_MS) return;
  pressedAt = performance.now();
  const hold = holdButtons().reduce(
    (bits, card, place) => (card.ariaPressed === "true" ? bits | (1 << place) : bits),
    0,
  );
  focusOnGo();
  moving = askAgain(`${move} ${dealNumber()} ${hold}`);
}

form.addEventListener("click", (event) => {
  const [card, button] = [within(event, "[data-hold]"), within(event, "[data-move]")];
  if (button?.dataset.move) press(button.dataset.move);
  if (card instanceof HTMLButtonElement) toggle(card);
  const byPointer = event.detail > 0;
  if (byPointer && within(event, ".cabinet button")) focusOnGo();
});

// Space deals again after a setting is chosen by a tap. Keys may still be going through a menu.
form.addEventListener("change", (event) => {
  if (isPointing && within(event, "select")) focusOnGo();
});
addEventListener("pointerdown", () => {
  isPointing = true;
});

// Python learns of holds only at the draw. A reload or a new setting must let go of none.
addEventListener("filled", () => {
  const { cards, holds } = JSON.parse(tabMemory[`holds ${form.dataset.path}`] ?? "{}");
  if (cards !== cardsShown()) return;
  holdButtons().forEach((card, place) => {
    if (!card.disabled) card.ariaPressed = holds[place];
  });
});

addEventListener("opened", (event) => {
  const { answer, firstMove } = /** @type {CustomEvent} */ (event).detail;
  moving = answer;
  if (firstMove) moving.then(() => press(firstMove));
});

addEventListener("keydown", (event) => {
  isPointing = false;
  const isTyping = within(event, "input:not([type=radio]), select, textarea");
  if (
    !form.querySelector(".coaching") ||
    isTyping ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  if (event.repeat && [" ", "Enter"].includes(event.key)) {
    event.preventDefault(); // a key held down would throw away hand after hand
  } else if (/^[1-5]$/.test(event.key) && !event.repeat) {
    moving.then(() => toggle(holdButtons()[Number(event.key) - 1]));
    focusOnGo();
  } else if ([" ", "Enter"].includes(event.key) && !within(event, "a, button, summary")) {
    event.preventDefault();
    document.getElementById("go")?.click();
  }
});
