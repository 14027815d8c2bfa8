/** Going from page to page in one document, so that a Python that runs in it lives on. */

import { fill, find, within } from "./dom.js";
import { form } from "./fields.js";
import { begin, leave } from "./page.js";

const here = () => location.pathname + location.search;

/** @type {Map<string, Document>} The pages by their paths, with empty forms. */
const pages = new Map();
let address = "";
let turn = 0;

/**
 * @param {string} path
 * @returns {Promise<Document | null>} None if it cannot be had, or belongs to another version.
 */
async function fetched(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (page.documentElement.dataset.version !== document.documentElement.dataset.version)
    return null;
  pages.set(path, page);
  return page;
}

/** @param {Document} page */
function show(page) {
  const model = document.importNode(find("#question", HTMLFormElement, page), true);
  document.title = page.title;
  document.body.className = page.body.className;
  fill(find("header nav", Element), find("header nav", Element, page).innerHTML);
  form.replaceChildren(...model.childNodes);
  Object.assign(form.dataset, model.dataset);
  form.inert = false;
}

/** @param {string} [firstMove] For the practice machine. */
async function openAddress(firstMove) {
  const own = ++turn;
  address = here();
  form.inert = true;
  leave();
  const page = pages.get(location.pathname) ?? (await fetched(location.pathname));
  if (own !== turn) return;
  if (!page) return location.reload();
  show(page);
  dispatchEvent(new CustomEvent("opened", { detail: { answer: begin(), firstMove } }));
}

addEventListener("click", (event) => {
  const link = within(event, "a[href]:not([download], [href^='#'])");
  const isForNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || isForNewTab) return;
  event.preventDefault();
  history[link.href === location.href ? "replaceState" : "pushState"](null, "", link.href);
  link.blur(); // the keys belong to the new page
  scrollTo(0, 0);
  openAddress(link.dataset.firstMove);
});

addEventListener("addressed", () => {
  address = here();
});

addEventListener("popstate", () => here() !== address && openAddress());

export function start() {
  // Back may have come before the scripts did.
  const loaded = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href);
  const page = /** @type {Document} */ (document.cloneNode(true));
  pages.set(loaded.pathname, page);
  openAddress();
}
