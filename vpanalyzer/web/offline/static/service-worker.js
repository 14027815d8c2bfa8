/** Keeps one whole version of the site, and serves it with or without a network. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ version: string, files: Record<string, string>, pages: string[] }} From export.py. */
const site = JSON.parse("CONTENTS");
const OF_THIS_FOLDER = `vpa ${worker.registration.scope} `;
const names = [...Object.keys(site.files), ...site.pages];
const CACHE = OF_THIS_FOLDER + site.version;

/**
 * A file of another version is refused: the host may be in the middle of an update.
 * @param {string} name
 */
async function fetched(name) {
  const response = await fetch(name, { cache: "no-cache", integrity: site.files[name] });
  const body = await response.blob();
  // Some hosts add lines of their own to a page, so it has no hash.
  const isOurs = name in site.files || (await body.text()).includes(site.version);
  if (!response.ok || !isOurs) throw new Error(`${name} is not of version ${site.version}`);
  return new Response(body, { headers: { "Content-Type": body.type } });
}

async function keepAll() {
  const responses = await Promise.all(names.map(fetched));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, place) => cache.put(name, responses[place])));
}

/** Another site on the same host may have cleared the cache. */
async function isWhole() {
  const kept = await (await caches.open(CACHE)).keys();
  if (kept.length < names.length) await keepAll();
  return true;
}

async function replaceOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OF_THIS_FOLDER) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function served(request) {
  const [address] = request.url.split(/[?#]/);
  // A host may show a page without its ending.
  for (const ending of ["", "index.html", ".html"]) {
    const kept = await caches.match(address + ending, { cacheName: CACHE });
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOthers()));
worker.addEventListener("fetch", (event) => event.respondWith(served(event.request)));
worker.addEventListener("message", (event) => {
  // A new version waits until every tab is closed, unless the player asks for it.
  if (event.data === "take over") return worker.skipWaiting();
  const answer = isWhole().catch(() => false);
  return event.waitUntil(answer.then((each) => event.ports[0].postMessage(each)));
});
