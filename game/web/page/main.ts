// Starts the game in a worker, and stands between it and the browser.

import type { FromWorker, Send, Status, ThreadLaunch, ToWorker } from "../messages.js";
import { listenToCanvas } from "./canvas.js";
import { button, clearWarning, copy, cover, download, element, warn } from "./elements.js";
import { listenToKeys, offerTyping } from "./keyboard.js";
import { fetchFonts, fetchModule, lacking } from "./loading.js";
import { moduleName } from "./module.js";
import { listenToPads, rumble } from "./pads.js";
import { startSoundWhenAllowed } from "./sound.js";
import { Storage } from "./storage.js";
import { claim } from "./tabs.js";
import { offerTouch } from "./touch.js";
import { say, speak } from "./words.js";

/** Of the files that are opened together, in MB. */
const LARGEST_DROP = 256;
/** More threads than this gain little, and each has a stack. */
const MOST_CORES = 8;

const workers: Worker[] = [];
/** Threads' workers that were started while the game was on its way. */
const spares: Worker[] = [];
const post = (message: ToWorker, transfer: Transferable[] = []): void =>
  workers[0]?.postMessage(message, transfer);
const send: Send = (message) => post({ send: message });
const exportSaves = (): void => post({ export: true });
const storage = new Storage((problem) =>
  problem ? warn(problem, button("site-export", exportSaves)) : clearWarning(),
);
const statusListeners = [showStatus, offerTouch(send), offerTyping(send)];
let threadLaunch: Partial<ThreadLaunch> = {};
let onClosed = (): void => {};

function startWorker(name: string): Worker {
  const worker = new Worker(new URL(`../worker/${name}.js`, import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (event) => crash(event.message ?? say("site-part-missing"));
  workers.push(worker);
  return worker;
}

function stop(): void {
  workers.splice(0).forEach((worker) => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
  });
}

function crash(cause: string): void {
  stop();
  cover(
    say("site-stopped", cause),
    button("site-start-again", () => location.reload()),
  );
}

function receive(message: FromWorker): void {
  if ("status" in message) statusListeners.forEach((listener) => listener(message.status));
  else if ("title" in message) document.title = message.title;
  else if ("words" in message) speak(...message.words);
  else if ("copy" in message) void copy(message.copy);
  else if ("full_screen" in message) void setFullScreen(message.full_screen);
  else if ("rumble" in message) rumble(...message.rumble);
  else if ("report" in message)
    dispatchEvent(new CustomEvent("chicane-report", { detail: message.report }));
  else if ("memory" in message) threadLaunch.memory = message.memory;
  else if ("start_thread" in message)
    (spares.pop() ?? startWorker("thread")).postMessage(threadLaunch);
  else if ("changed" in message) void storage.save(message.changed);
  else if ("download" in message) download(...message.download);
  else if ("unread" in message) warn(say("site-unread", message.unread));
  else if ("crashed" in message) crash(message.crashed);
  else onClosed();
}

function showStatus({ screen, page, row, notice, is_on_touch }: Status): void {
  const isFirst = !document.body.dataset.screen;
  Object.assign(document.body.dataset, { screen, page: page ?? "", touch: String(is_on_touch) });
  element("row").textContent = row;
  element("notice").textContent = notice;
  element("cover").hidden = true;
  // Not before, or keeping the game would slow its first load.
  if (isFirst)
    navigator.serviceWorker?.register(`offline.js?module=${moduleName}`).catch(console.warn);
}

async function setFullScreen(isWanted: boolean): Promise<void> {
  try {
    await (isWanted
      ? document.documentElement.requestFullscreen({ navigationUI: "hide" })
      : document.exitFullscreen());
  } catch {
    send({ full_screen: !!document.fullscreenElement });
  }
}

function openFiles(list: FileList | null | undefined): void {
  const open = [...(list ?? [])];
  if (open.reduce((sum, file) => sum + file.size, 0) > LARGEST_DROP * 2 ** 20)
    warn(say("site-too-large", LARGEST_DROP));
  else if (open.length > 0) post({ open });
}

/** The link is taken out of the address, so that a reload leads to the title. */
function takeLink(): string | null {
  const link = location.hash.length > 1 ? location.href : null;
  history.replaceState(null, "", location.pathname + location.search);
  return link;
}

function listenToPage(): void {
  const picker = element<HTMLInputElement>("picker");
  const tools = [button("site-open", () => picker.click()), button("site-export", exportSaves)];
  if (document.fullscreenEnabled)
    tools.push(button("site-full-screen", () => void setFullScreen(!document.fullscreenElement)));
  element("tools").append(...tools);
  // A button that kept the keyboard would take Enter from the game.
  addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && target.blur());
  picker.addEventListener("change", () => {
    openFiles(picker.files);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFiles(event.dataTransfer?.files);
  });
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) send({ link });
  });
  addEventListener("beforeunload", (event) => storage.hasUnsaved && event.preventDefault());
  addEventListener("chicane-ask-report", () => send("report"));
  document.addEventListener("fullscreenchange", () =>
    send({ full_screen: !!document.fullscreenElement }),
  );
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
}

/** Hands over to another tab, unless that would lose something. */
async function leave(): Promise<boolean> {
  await storage.save([]);
  if (storage.hasUnsaved) return false;
  if (workers.length > 0) {
    await new Promise<void>((resolve) => {
      onClosed = resolve;
      send("close");
    });
  }
  await storage.save([]);
  stop();
  return true;
}

async function start(): Promise<void> {
  element("old").remove();
  cover(say("site-loading"));
  const lack = lacking();
  if (lack) return cover(say("site-too-old", lack));
  const worker = startWorker("main");
  const cores = crossOriginIsolated
    ? Math.min(navigator.hardwareConcurrency, MOST_CORES)
    : undefined;
  // The title needs one for each core to build its track, as many to draw it, and one to save.
  while (cores && spares.length < 2 * cores) spares.push(startWorker("thread"));
  const [module, fonts, saves] = await Promise.all([
    fetchModule(),
    fetchFonts(),
    claim(leave).then(() => storage.load()),
  ]);
  if (workers.length === 0) return;
  cover(say("site-building"));
  threadLaunch = { module };
  const shown = element<HTMLCanvasElement>("game");
  const canvas = shown.transferControlToOffscreen();
  const options = {
    site: location.origin + location.pathname,
    link: takeLink(),
    locales: navigator.languages,
    is_on_touch: matchMedia("(pointer: coarse)").matches,
    full_resolution: new URLSearchParams(location.search).has("full-resolution"),
  };
  worker.postMessage(
    {
      launch: { module, canvas, files: [...fonts, ...saves], cores, start: options },
    } satisfies ToWorker,
    [canvas],
  );
  listenToCanvas(shown, send);
  listenToKeys(send);
  listenToPads(send);
  listenToPage();
  startSoundWhenAllowed((sound) => post({ sound }, [sound]));
}

start().catch((error: Error) => crash(say("site-not-loaded", error.message)));
