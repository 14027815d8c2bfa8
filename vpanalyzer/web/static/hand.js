/** The Hand page: tapping a card writes its name in the field. */

import { find, within } from "./dom.js";
import { form } from "./fields.js";
import { submit } from "./page.js";

const handField = () => find("#hand", HTMLInputElement);
/** What the last tap wrote. Taps can come faster than their answers. */
let tapped = "";

/** Python reads typed text into names, which are in its last answer. */
function cards() {
  const [field, dealt] = [handField(), find(".dealt", HTMLElement)];
  const names = field.value === tapped || !field.value ? field.value : dealt.dataset.cards;
  return names ? names.split(" ") : [];
}

/** @param {string[]} names */
function write(names) {
  tapped = handField().value = names.join(" ");
  submit();
}

form.addEventListener("click", (event) => {
  const [slot, card] = [within(event, "[data-place]"), within(event, "[data-card]")];
  if (slot) {
    write(cards().toSpliced(Number(slot.dataset.place), 1));
    find(".deck [tabindex='0']", HTMLElement).focus({ preventScroll: true });
  }
  if (!card?.dataset.card) return;
  const [field, names, name] = [handField(), cards(), card.dataset.card];
  if (field.value && !names.length) {
    field.value += ` ${name}`; // text that could not be read is still the player's
    submit();
    return;
  }
  const copies = document.querySelectorAll(`[data-card="${name}"]`).length; // two, for some jokers
  const isDealt = names.filter((each) => each === name).length >= copies;
  if (names.length >= Number(find(".dealt", HTMLElement).dataset.size)) {
    write([name]); // any tap on a full hand starts the next one
  } else if (isDealt || (card.ariaPressed === "true" && names.includes(name))) {
    write(names.toSpliced(names.indexOf(name), 1));
  } else {
    write([...names, name]);
  }
});

form.addEventListener("keydown", (event) => {
  const card = within(event, "[data-card]");
  const suit = card?.parentElement;
  if (!card || !suit) return;
  // The deck is one stop for Tab, which must leave it from whichever card has the focus.
  for (const each of document.querySelectorAll(/** @type {"button"} */ ("[data-card]"))) {
    each.tabIndex = each === card ? 0 : -1;
  }
  const place = [...suit.children].indexOf(card);
  const inSuit = (/** @type {Element | null} */ other) =>
    other?.children[place] ?? other?.lastElementChild;
  const next = {
    ArrowLeft: card.previousElementSibling,
    ArrowRight: card.nextElementSibling,
    ArrowUp: inSuit(suit.previousElementSibling),
    ArrowDown: inSuit(suit.nextElementSibling),
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
});
