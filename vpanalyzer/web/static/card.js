/** A page with a card: its frame is as tall as the card, and can be printed alone. */

import { find, within } from "./dom.js";
import { form } from "./page.js";

/** @param {HTMLIFrameElement} frame */
function fit(frame) {
  const card = frame.contentDocument?.documentElement;
  if (card) frame.height = String(Math.ceil(card.getBoundingClientRect().height));
}

form.addEventListener(
  "load",
  ({ target }) => {
    if (target instanceof HTMLIFrameElement) new ResizeObserver(() => fit(target)).observe(target);
  },
  { capture: true }, // a frame's load does not bubble
);

form.addEventListener("click", (event) => {
  if (within(event, "[data-prints]")) find("iframe", HTMLIFrameElement).contentWindow?.print();
});
