// The service worker: keeps the site for use offline, and sends the headers that allow threads.

// It is a classic script, as not every browser takes a module here. `build` defines these two.
declare const VERSION: string;
declare const FILES: string[];

const service = self as unknown as ServiceWorkerGlobalScope;
const home = service.registration.scope;
const cacheName = `${home} ${VERSION}`;
/** How long the page waits for a newer version before it takes the kept one, in ms. */
const PATIENCE = 3000;

async function install(): Promise<void> {
  // Of the two modules, it keeps the one that the page has chosen.
  const module = new URLSearchParams(service.location.search).get("module") ?? "";
  const files = FILES.filter((file) => !file.endsWith(".wasm") || file.endsWith(module));
  await (await caches.open(cacheName)).addAll([new Request(home, { cache: "no-cache" }), ...files]);
  await service.skipWaiting();
}

/** The version before this stays, since a game that is running may yet start a thread. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(`${home} `) && name !== cacheName,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function page(): Promise<Response> {
  const fresh = await fetch(home, {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => undefined);
  return (
    (fresh?.ok ? fresh : await caches.match(home, { cacheName, ignoreVary: true })) ?? fetch(home)
  );
}

async function isolated(answer: Promise<Response>): Promise<Response> {
  const { body, status, headers: given } = await answer;
  const headers = new Headers(given);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(body, { status, headers });
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(activate()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(home.length).replace(/[?#].*/, "");
  if (!request.url.startsWith(home) || request.method !== "GET") return;
  if (path === "" || path === "index.html") {
    event.respondWith(isolated(page()));
  } else if (/^game-[0-9a-f]+\//.test(path) || FILES.includes(path)) {
    event.respondWith(
      isolated(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request))),
    );
  }
});
