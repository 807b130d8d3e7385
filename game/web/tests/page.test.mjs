// What can go wrong round the game, and that nothing is lost by it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  SITE,
  STRIP,
  currentGame,
  drop,
  exported,
  host,
  launch,
  open,
  profile,
  reach,
} from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const hasStrip = (game) => existsSync(join(game.home, "tracks/strip.chicane"));

async function install(page) {
  await drop(page, "strip.json", STRIP);
  await reach(page, { text: "is now among your tracks" });
}

/** Waits until the browser has it. */
async function isKept(page) {
  const look = () =>
    new Promise((done) => {
      indexedDB.open("chicane").onsuccess = ({ target }) => {
        const asking = target.result
          .transaction("files")
          .objectStore("files")
          .count("/home/tracks/strip.chicane");
        asking.onsuccess = () => done(asking.result);
      };
    });
  for (let turn = 0; !(await page.evaluate(look)); turn++) {
    assert(turn < 1000, "the track is never saved");
    await page.waitForTimeout(50);
  }
}

test("each module is under 5 MB, gzipped", () => {
  for (const name of ["game_bg.wasm", "game_strict.wasm"]) {
    const { length } = gzipSync(readFileSync(join(SITE, currentGame(), "worker", name)));
    assert(length < 5e6, `${name} has ${length} bytes`);
  }
});

test("without relaxed SIMD, the other module is fetched, and draws the same picture", async (t) => {
  const shoot = async (edits) => {
    const stills = { "now - this.drawnAt": "0", "Math.random()": "0.5", "Date.now()": "0" };
    const change = (text) =>
      Object.entries({ ...stills, ...edits }).reduce((all, edit) => all.replaceAll(...edit), text);
    const [context, { url }] = [await profile(t, browser), await host(t, { change })];
    const modules = [];
    context.on("request", (request) => modules.push(...(/\w+\.wasm$/.exec(request.url()) ?? [])));
    const page = await open(context, `${url}?full-resolution#watch=meridian`, { screen: "race" });
    const picture = await page.screenshot();
    await page.close();
    return { modules, picture };
  };
  const [usual, strict] = [await shoot({}), await shoot({ "Uint8Array.from(PROBE)": "null" })];
  assert.deepEqual(strict.modules, ["game_strict.wasm"]);
  if (process.arch === "x64") assert.deepEqual(usual.modules, ["game_bg.wasm"]);
  // A plain picture would pack into far less.
  assert(usual.picture.length > 100_000 && usual.picture.equals(strict.picture));
});

test("a browser that is too old is told what it lacks", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => delete window.OffscreenCanvas);
  await open(context, (await host(t)).url, {
    text: "too old for Chicane: it lacks OffscreenCanvas",
  });
});

test("an oversized link leads to the title, which says so", async (t) => {
  const link = `${(await host(t)).url}#challenge=1.${"A".repeat(600_000)}`;
  await open(await profile(t, browser), link, {
    page: "title",
    text: "The link is over the limit",
  });
});

test("with storage refused, the game plays, and its saves can be exported", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const page = await open(context, (await host(t)).url, {
    page: "title",
    text: "does not let the game keep anything",
  });
  await install(page);
  assert(hasStrip(await exported(t, page, "#warning")));
});

test("full storage is announced, another tab must wait, and all is saved once there is room", async (t) => {
  const [context, { url }] = [await profile(t, browser), await host(t)];
  const first = await context.newPage();
  await first.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (file) {
      if (window.hasRoom) return put.call(this, file);
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await first.goto(url);
  await reach(first, { page: "title" });
  await install(first);
  await reach(first, { text: "storage is full" });

  const second = await open(context, url, { text: "open in another tab" });
  await second.getByText("Play here instead").click();
  await reach(second, { text: "Export them there first" });
  await first.evaluate(() => (window.hasRoom = true));
  await second.getByText("Play here instead").click();
  await reach(first, { text: "moved to another tab" });
  await reach(second, { page: "title" });
  assert(hasStrip(await exported(t, second)));
});

test("it installs, takes an update, gains threads, and runs offline with its saves", async (t) => {
  let game = currentGame();
  const change = (text) => text.replaceAll(currentGame(), game);
  const { url, stop } = await host(t, { allowsThreads: false, change });
  const page = await open(await profile(t, browser, { serviceWorkers: "allow" }), url);
  const waitUntilKept = async () => {
    const isActive = async (game) => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      const kept = (name) => caches.match(`${game}/worker/${name}.wasm`);
      const hasOne = !(await kept("game_bg")) !== !(await kept("game_strict"));
      return hasOne && !installing && !waiting && active.state === "activated";
    };
    for (let turn = 0; !(await page.evaluate(isActive, game)); turn++) {
      assert(turn < 1000, `${game} is never kept`);
      await page.waitForTimeout(100);
    }
  };
  await install(page);
  await isKept(page);
  await waitUntilKept();
  const { errors } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);

  game = "game-0000";
  await page.reload();
  await reach(page, { page: "title" });
  await waitUntilKept();
  stop();
  await page.reload();
  await reach(page, { page: "title" });
  assert(page.workers().length > 2 && page.workers().every((it) => it.url().includes(game)));
  assert(hasStrip(await exported(t, page)));
});
