/** The links between pages. Each opens as it was left in this tab, with the present machine. */

import { namesIn, tabMemory } from "./dom.js";
import { form, isOfMachine } from "./fields.js";

/**
 * @param {URLSearchParams} query
 * @param {(name: string) => boolean} isWanted
 */
const only = (query, isWanted) =>
  new URLSearchParams([...query].filter(([name]) => isWanted(name)));

/**
 * The fields of each page by its path, less any that belonged to another machine.
 * @param {string} machine
 * @param {string[]} itsOwn
 * @returns {Record<string, string>}
 */
function pagesAsLeft(machine, itsOwn) {
  const pages = JSON.parse(tabMemory.pages ?? "{}");
  if (machine === tabMemory.machine) return pages;
  tabMemory.machine = machine;
  for (const path of Object.keys(pages)) {
    pages[path] = String(only(new URLSearchParams(pages[path]), (name) => !itsOwn.includes(name)));
  }
  return pages;
}

/**
 * A link's `data-carries` names the fields that it takes from this page; see pages.py.
 * @param {URLSearchParams} asked
 */
export function updateLinks(asked) {
  const machineFields = namesIn(form.dataset.machine);
  const machine = machineFields.map((name) => asked.get(name)?.trim().split(/\s+/)).join("&");
  const pages = pagesAsLeft(machine, namesIn(form.dataset.ofMachine));
  const own = only(asked, (name) => !isOfMachine(name) && form.elements.namedItem(name) !== null);
  pages[new URL(form.dataset.address ?? "", location.href).pathname] = String(own);
  const paysMore = asked.has("meter") || asked.has("pay");
  for (const link of document.querySelectorAll(/** @type {"a"} */ ("a[data-carries]"))) {
    const names = namesIn(link.dataset.carries);
    const left = new URLSearchParams(pages[link.pathname] ?? link.dataset.defaults);
    const isCarried = paysMore || !("forMeter" in link.dataset);
    const fields = [
      ...only(left, (name) => !names.includes(name)),
      ...only(own, (name) => isCarried && names.includes(name)),
    ];
    pages[link.pathname] = String(new URLSearchParams(fields));
    link.search = String(new URLSearchParams([...only(asked, isOfMachine), ...fields]));
  }
  tabMemory.pages = JSON.stringify(pages);
}
