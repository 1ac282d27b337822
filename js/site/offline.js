/**
 * The service worker, which keeps one whole build for playing offline. It has the page in it. The
 * other files are named for their contents, so a page never meets another build's, and an update
 * fetches only those that changed. Saved games are not kept here.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const CACHE = `klondike ${HOME} ${BUILD.id}`;
const FILES = BUILD.files.map((name) => HOME + name);
const PATIENCE_MS = 2500; // on a poor connection, the kept page is better than the newest

worker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
// A new build waits for the page's word: taking over while it loads can stall one or the other.
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  const { url } = event.request;
  if ([HOME, `${HOME}index.html`].includes(url.split(/[?#]/)[0])) event.respondWith(page(url));
  else if (FILES.includes(url)) event.respondWith(file(url));
});

async function keepBuild() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ url, /** @type {Response} */ response) => {
    const isPage = response.headers.get("Content-Type")?.includes("html"); // such as a sign-in
    if (!response.ok || isPage) throw new Error(`${url} could not be fetched`);
    await cache.put(url, response);
  };
  await Promise.all(FILES.map(async (url) => keep(url, await file(url))));
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`klondike ${HOME} `) && name !== CACHE) await caches.delete(name);
  }
}

/** @param {string} url */
function page(url) {
  const kept = new Response(BUILD.page, { headers: { "Content-Type": "text/html" } });
  // A navigation must follow a redirect itself: it takes a redirected response for an error.
  const newest = fetch(url, { cache: "no-cache", redirect: "manual" }).then((response) =>
    response.ok || response.type === "opaqueredirect" ? response : kept,
  );
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([newest.catch(() => kept), late]);
}

/** @param {string} url */
const file = async (url) => (await caches.match(url, { ignoreVary: true })) ?? fetch(url);

export {};
