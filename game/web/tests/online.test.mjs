// The page beside native players, and on a server's boards.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  BINARY,
  SITE,
  STRIP,
  choose,
  driveToTheResults,
  drop,
  exported,
  host,
  launch,
  native,
  open,
  profile,
  reach,
} from "./support.mjs";

const browser = await launch();
after(() => browser.close());

function start(t, game, ...args) {
  const child = spawn(BINARY, args, { cwd: game.home, env: game.env, timeout: 300_000 });
  t.after(() => child.kill());
  return child;
}

/** Returns its address for UDP, its URL, and a way to wait for a line of its log. */
async function serve(t, ...args) {
  const game = native(t);
  writeFileSync(join(game.home, "strip.json"), STRIP);
  const flags = [
    "--bind",
    "127.0.0.1:0",
    "--http",
    "127.0.0.1:0",
    "--web",
    SITE,
    "--track",
    "strip.json",
  ];
  const server = start(t, game, "serve", ...flags, ...args);
  let log = "";
  const said = async (text) => {
    for (let turn = 0; !log.includes(text); turn++) {
      assert(turn < 1200 && server.exitCode === null, `the server never says ${text}: ${log}`);
      await setTimeout(50);
    }
  };
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += text));
  await said("/#join");
  return {
    udp: /Listening on ([\d.:]+\d)/.exec(log)[1],
    url: /http:\/\/[\d.:]+\d/.exec(log)[0],
    said,
  };
}

test("a link to a lobby joins it, and the page races a native player to the same result", async (t) => {
  const { udp, url, said } = await serve(t, "--players", "2", "--cars", "2");
  const page = await open(await profile(t, browser), `${url}/#join`, { page: "lobby" });
  assert(await page.evaluate(() => crossOriginIsolated));
  const rival = start(
    t,
    native(t),
    "join",
    udp,
    "--headless",
    "--autopilot",
    "--name",
    "Native",
    "--json",
  );
  const [result, ended] = [text(rival.stdout), once(rival, "exit")];
  await said("by WebSocket");
  // It counts only once the lobby has come.
  for (
    let tries = 0;
    (await page.evaluate(() => document.body.dataset.page)) === "lobby";
    tries++
  ) {
    assert(tries < 6, "the race is never called");
    await page.waitForTimeout(1000);
    await page.keyboard.press("Enter");
    await page
      .waitForFunction(() => document.body.dataset.page !== "lobby", null, { timeout: 15_000 })
      .catch(() => {});
  }
  await driveToTheResults(page);
  assert.deepEqual(await ended, [0, null]);
  const theirs = JSON.parse(await result);
  await choose(page, "Main menu");
  await reach(page, { page: "title" });
  const game = await exported(t, page);
  const [replay] = readdirSync(join(game.home, "replays")).filter((it) => it.endsWith(".replay"));
  const ours = game.json("replay", join("replays", replay), "--verify");
  const times = ({ cars }) => cars.map((car) => [car.name, car.laps]);
  assert.deepEqual(times(ours), times(theirs));
  assert(ours.cars.length === 2 && ours.cars.every((car) => car.laps.length === 1));
});

test("a page on another host takes the native game's saves, and sends its best lap to the boards", async (t) => {
  const [{ url }, game] = [await serve(t), native(t)];
  writeFileSync(
    join(game.home, "settings.json"),
    JSON.stringify({ format: 1, name: "Browser", online: { boards: url } }),
  );
  game.run("saves", "export", "saves.zip");
  const page = await open(await profile(t, browser), (await host(t)).url);
  await drop(page, "saves.zip", readFileSync(join(game.home, "saves.zip")));
  await reach(page, { text: "The saves are imported" });
  await drop(page, "strip.json", STRIP);
  await reach(page, { page: "primer" });
  await driveToTheResults(page);
  await choose(page, "Main menu");
  await reach(page, { page: "title" });
  await choose(page, "Time trial", "Choose a car", "Race");
  await driveToTheResults(page);
  let laps = [];
  for (let turn = 0; laps.length === 0; turn++) {
    assert(turn < 600, "the lap never arrives");
    await page.waitForTimeout(100);
    ({ laps } = await (await fetch(`${url}/api/boards/strip/hatch`)).json());
  }
  assert.deepEqual([laps[0].driver, laps[0].bot], ["Browser", false]);
});
