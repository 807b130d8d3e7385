// Chromium, the site on a loopback server, and the native game to check them against.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SITE = process.env.CHICANE_SITE ?? join(ROOT, "target/web");
export const BINARY = process.env.CHICANE_BINARY ?? join(ROOT, "target/debug/chicane");
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
/** A stage that the throttle alone finishes. */
export const STRIP = JSON.stringify({
  format: 1,
  name: "<i>Strip</i>",
  road: { loop: false, points: [0, 90, 180].map((x) => ({ x, z: 0 })) },
});
const TYPES = {
  "": "text/html",
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export function launch() {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

/** A plain host, with the site in a sub-folder. `change` may rewrite each text file. */
export async function host(t, { allowsThreads = true, change = (text) => text } = {}) {
  const server = createServer((request, answer) => {
    const path = new URL(request.url, "http://host").pathname.replace(/^\/games\/chicane\//, "");
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    if (allowsThreads) {
      headers["Cross-Origin-Opener-Policy"] = "same-origin";
      headers["Cross-Origin-Embedder-Policy"] = "require-corp";
    }
    try {
      assert(!path.startsWith("/"));
      const bytes = readFileSync(
        join(SITE, path.replace(/^game-0+\b/, currentGame()) || "index.html"),
      );
      answer.writeHead(200, headers).end(extname(path) in TYPES ? change(String(bytes)) : bytes);
    } catch {
      answer.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => void server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/games/chicane/`, stop };
}

export const currentGame = () => /game-[0-9a-f]+/.exec(readFileSync(join(SITE, "index.html")))[0];

/** A browser profile of its own. The test fails if a page throws, or asks any other host for anything. */
export async function profile(t, browser, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 640, height: 360 },
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
    ...options,
  });
  const faults = [];
  context.setDefaultTimeout(120_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on(
    "request",
    (request) =>
      /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function open(context, url, wanted = { page: "title" }) {
  const page = await context.newPage();
  await page.goto(url);
  await reach(page, wanted);
  return page;
}

/** Waits for a `screen`, a `page` of the menus, or some `text` in the page. */
export async function reach(page, wanted) {
  const isThere = ({ text = "", ...data }) => {
    const message = document.getElementById("message").textContent;
    if (message.includes("has stopped")) throw new Error(message);
    return (
      Object.entries(data).every(([key, value]) => document.body.dataset[key] === value) &&
      document.body.textContent.includes(text)
    );
  };
  await page.waitForFunction(isThere, wanted, { polling: 50 });
}

export const row = (page) => page.locator("#row").textContent();

/** Goes down to each row with the keys, and chooses it. */
export async function choose(page, ...labels) {
  for (const label of labels) {
    const state = () =>
      page.evaluate(() => [
        document.body.dataset.page,
        document.getElementById("row").textContent,
        document.getElementById("notice").textContent,
      ]);
    const press = async (key, parts) => {
      const before = String((await state()).slice(0, parts));
      await page.keyboard.press(key);
      for (let turn = 0; String((await state()).slice(0, parts)) === before; turn++) {
        assert(turn < 4000, `${key} does nothing at ${before}`);
        await page.waitForTimeout(20);
      }
    };
    for (let steps = 0; (await row(page)) !== label; steps++) {
      assert(steps < 24, `there is no row ${label}`);
      await press("ArrowDown", 2);
    }
    if (label === "Ready") await page.keyboard.press("Enter");
    else await press("Enter", 3);
  }
}

export async function drop(page, name, content) {
  const send = ([name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name),
    );
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  await page.evaluate(send, [name, Buffer.from(content).toString("base64")]);
}

/** The throttle also leaves the page of controls. */
export async function driveToTheResults(page) {
  await page.waitForSelector("[data-screen=race], [data-page=primer]", { state: "attached" });
  await page.keyboard.down("ArrowUp");
  await reach(page, { page: "results" });
  await page.keyboard.up("ArrowUp");
}

/** The native game, with a home of its own. */
export function native(t) {
  const home = mkdtempSync(join(tmpdir(), "chicane-web-"));
  t.after(() => rmSync(home, { recursive: true }));
  const env = { ...process.env, CHICANE_HOME: home };
  const run = (...args) => execFileSync(BINARY, args, { cwd: home, env, encoding: "utf8" });
  return { home, env, run, json: (...args) => JSON.parse(run(...args, "--json")) };
}

/** Exports the page's saves, and imports them into a new native game. */
export async function exported(t, page, within = "#tools") {
  const [game, download] = [native(t), page.waitForEvent("download")];
  await page.locator(within).getByText("Export saves").click();
  game.run("saves", "import", await (await download).path());
  return game;
}
