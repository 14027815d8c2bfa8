/** A page with a card: its frame is as tall as the card, and can be printed alone. */

import { within } from "./dom.js";
import { form } from "./fields.js";

/** @param {HTMLIFrameElement} frame */
function fit(frame) {
  const card = frame.contentDocument?.documentElement;
  if (card) frame.height = String(Math.ceil(card.getBoundingClientRect().height));
}

/** @type {HTMLIFrameElement | undefined} Another card comes in another frame. */
let loaded;

function offerPrinting() {
  document.querySelector("[data-prints]")?.toggleAttribute("disabled", !loaded?.isConnected);
}

addEventListener("filled", offerPrinting);

form.addEventListener(
  "load",
  ({ target }) => {
    if (!(target instanceof HTMLIFrameElement) || target.contentDocument?.URL.startsWith("about:"))
      return;
    new ResizeObserver(() => fit(target)).observe(target);
    loaded = target;
    offerPrinting();
  },
  { capture: true }, // a frame's load does not bubble
);

form.addEventListener("click", (event) => {
  const isCurrent = document.body.dataset.state === "answered";
  if (isCurrent && within(event, "[data-prints]")) loaded?.contentWindow?.print();
});

// The frame must be as tall as its card is on paper: 190 mm wide, inside its 8 mm of padding.
addEventListener("beforeprint", () => {
  if (!loaded) return;
  loaded.style.width = "206mm";
  fit(loaded);
  loaded.style.width = "";
});
addEventListener("afterprint", () => loaded && fit(loaded));
