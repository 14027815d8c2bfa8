/** Keeping the site on the device, and moving to a new version of it. */

import { make } from "./dom.js";
import { notify } from "./notices.js";

/** @param {ServiceWorker} version */
function offer(version) {
  const button = make("button", { type: "button", className: "button", innerText: "Use it now" });
  button.addEventListener("click", () => version.postMessage("take over"));
  notify("new-version", button);
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  const version = registration.installing ?? registration.waiting;
  const isFirst = !registration.active;
  function look() {
    if (version?.state === "installed" && !isFirst) offer(version);
    if (version?.state === "redundant" && isFirst) notify("needs-network");
  }
  version?.addEventListener("statechange", look);
  look();
}

// Where the address is not secure, there are no service workers.
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
let isKept = Boolean(workers?.controller);
// The old version's files are gone once a new one takes over, so every tab moves to it.
workers?.addEventListener("controllerchange", () => {
  if (isKept) location.reload();
  isKept = true;
});

/** @param {ServiceWorker} version */
function checkWhole(version) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => notify(data ? "works-offline" : "needs-network");
  version.postMessage("is it whole?", [port2]);
}

export async function install() {
  const registration = await workers?.register("service-worker.js").catch(() => undefined);
  if (!workers || !(registration || isKept)) return notify("needs-network");
  if (registration) watch(registration);
  registration?.addEventListener("updatefound", () => watch(registration));
  const { active } = await workers.ready;
  if (active) checkWhole(active);
}
