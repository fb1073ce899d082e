// Keeps one whole version of the page, for when the server can't be reached.
//
// The page is always asked of the server first, so a new version needs no help from here. Only the
// page's own files are ever answered from the cache: `healthz`, `api/` and `ws` pass untouched.

/** @type {any} */
const worker = self;
/** @type {{version: string, page: string[], digests: Record<string, string>, files: string[], old: string[], languages: Record<string, string[]>}} */
// @ts-expect-error The build fills this in.
const built = BUILT; // eslint-disable-line no-undef

const PATIENCE_MS = 3000;
const PAGE = new URL("./", location.href).href;
// Several tables may share an origin, each under a path of its own.
const CACHE_PREFIX = `wartable ${PAGE} `;
const CACHE = CACHE_PREFIX + built.version;
const ASKED = new URL(location.href).searchParams;
const WORDS = built.languages[ASKED.get("language") ?? ""] ?? [];
const FILES = [...built.files, ...WORDS, ...(ASKED.has("old") ? built.old : [])].map(
  (path) => PAGE + path,
);

/** @param {string} url */
const digestOf = (url) => built.digests[url.slice(PAGE.length)];

/** A filter or a hotel's Wi-Fi may answer with its own page, and status 200. The browser's cache may
 * have kept that, so the second try replaces what it holds. @param {string} url */
function fetchTrue(url) {
  const integrity = `sha256-${digestOf(url)}`;
  return fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
}

/** It must be this version's own, to the letter, with only text in the gaps that the server fills. */
async function fetchTruePage() {
  const pieces = built.page.map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const response = await fetch(PAGE, { cache: "no-cache" });
  if (!new RegExp(`^${pieces.join('[^<>"]*')}$`).test(await response.clone().text()))
    throw new Error("The page is not this version's.");
  return response;
}

/** Read at once: a browser has few connections to a server, and each unread body holds one.
 * @param {string} url */
async function download(url) {
  const response = await (url === PAGE ? fetchTruePage() : fetchTrue(url));
  return new Response(await response.blob(), response);
}

/** All or nothing. After a failure the old worker goes on, and the next visit tries again. */
async function keepPage() {
  const urls = [PAGE, ...FILES];
  const responses = await Promise.all(urls.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(urls.map((url, at) => cache.put(url, responses[at])));
  await worker.skipWaiting();
}

/** The version before stays, for a tab that is still playing with it. */
async function forgetTheRest() {
  const older = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE,
  );
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  const cache = await caches.open(CACHE);
  const otherLanguages = (await cache.keys()).filter(({ url }) => ![PAGE, ...FILES].includes(url));
  await Promise.all(otherLanguages.map((request) => cache.delete(request)));
  await worker.clients.claim();
}

/** @param {string} url @param {string} [cacheName] */
const kept = (url, cacheName) => caches.match(url, { cacheName, ignoreVary: true });

/** A proxy that has lost its server answers with a 5xx. @param {Request} request @param {string} url */
async function freshOrKept(request, url) {
  const fresh = fetch(request);
  const answer = await Promise.race([
    fresh.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  return answer?.status < 500 ? answer : ((await kept(url, CACHE)) ?? fresh);
}

/** An earlier version may have kept a false file of the same name, so its cache serves only the
 * files that this one lacks. @param {Request} request @param {string} url */
async function keptOrFresh(request, url) {
  if (digestOf(url)) return (await kept(url, CACHE)) ?? fetchTrue(url);
  return (await kept(url)) ?? fetch(request);
}

/** @param {Request} request */
function responseTo(request) {
  const [url] = request.url.split(/[?#]/);
  if (request.method !== "GET") return null;
  if (url === PAGE || url === `${PAGE}index.html`) return freshOrKept(request, PAGE);
  // Their names change with their contents, so a kept one is never stale.
  if (url.startsWith(`${PAGE}assets/`)) return keptOrFresh(request, url);
  return FILES.includes(url) ? freshOrKept(request, url) : null;
}

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepPage()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(forgetTheRest()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const response = responseTo(event.request);
  if (response) event.respondWith(response);
});

export {};
