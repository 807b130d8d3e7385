// Playing in Chromium.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import {
  PHONE,
  ROOT,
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
  row,
} from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const filesIn = (game, folder) =>
  readdirSync(join(game.home, folder))
    .filter((it) => it.endsWith(".replay"))
    .map((it) => join(folder, it));

test("a dropped track is raced by keys, its record outlasts a reload, and its lap is a challenge", async (t) => {
  const page = await open(await profile(t, browser), (await host(t)).url);
  assert(page.workers().length > 2, "there are no threads");
  await drop(page, "strip.json", STRIP);
  await reach(page, { text: "<i>Strip</i> is now among your tracks" });
  await driveToTheResults(page);
  await choose(page, "Main menu");
  await reach(page, { page: "title" });
  await choose(page, "Time trial", "Choose a car", "Race");
  await driveToTheResults(page);
  await choose(page, "Copy a challenge");
  const link = await (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();

  await page.reload();
  await reach(page, { page: "title" });
  const game = await exported(t, page);
  const [record] = JSON.parse(readFileSync(join(game.home, "records.json"))).laps;
  const proofs = [...filesIn(game, "ghosts"), ...filesIn(game, "replays")].map((it) =>
    game.json("replay", it, "--verify"),
  );
  assert.deepEqual(
    proofs.map((it) => [it.verified, it.cars.length]),
    [
      [true, 1],
      [true, 8],
      [true, 1],
    ],
  );
  assert.equal(record.track, "<i>Strip</i>");
  game.run("open", link, "--record", "challenge.replay");
  const times = [proofs[0], game.json("replay", "challenge.replay", "--verify")].map(
    (it) => it.cars[0].laps[0],
  );
  assert(
    times[0] === times[1] && 1000 * times[0] >= record.lap_ms - 0.5,
    `${times} and ${record.lap_ms}`,
  );

  const stranger = await open(await profile(t, browser), link, { text: "Proved on this machine" });
  assert((await stranger.locator("#notice").textContent()).includes(times[0].toFixed(3)));
});

test("with one thread, the native game's challenge and the release's laps are proved", async (t) => {
  const [game, { url }] = [native(t), await host(t, { allowsThreads: false })];
  game.run("sim", "pinwheel", "--cars", "1", "--laps", "1", "--record", "lap.replay");
  const link = game.run("link", "lap.replay", "--site", url).trim();
  const page = await open(await profile(t, browser), link, { text: "Proved on this machine" });
  assert.equal(page.workers().length, 1);
  const corpus = join(ROOT, "tests/fixtures/format-1/laps");
  const laps = readdirSync(corpus).filter((it) => it.endsWith(".replay"));
  assert(laps.length >= 5);
  // The last changes its cars' masses often, which takes the functions that systems differ in.
  const weekend = "../../simulation-2/weekend.replay";
  for (const path of [...laps.filter((it) => it !== "rivals.replay"), weekend]) {
    const name = basename(path);
    await page.evaluate(() => (location.hash = "#challenge=1.<b>cut"));
    await reach(page, { text: "The link is cut short" });
    await drop(page, name, readFileSync(join(corpus, path)));
    await page.waitForFunction(() =>
      /roved|another race/.test(document.getElementById("notice").textContent),
    );
    assert.match(await page.locator("#notice").textContent(), /Proved on this machine/, name);
  }
});

test("an upright phone goes through the menus and a race by touch alone", async (t) => {
  const page = await open(await profile(t, browser, PHONE), (await host(t)).url);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  // A mouse finds the row, and a finger chooses it.
  const tap = async (label) => {
    let [y, seen] = [400, await row(page)];
    for (; seen !== label || y === 400; seen = await row(page)) {
      assert((y += 9) < 720, `there is no row ${label}`);
      await page.mouse.move(60, y);
      await page.evaluate(
        () =>
          new Promise((done) => {
            addEventListener("chicane-report", done, { once: true });
            dispatchEvent(new Event("chicane-ask-report"));
          }),
      );
    }
    await page.touchscreen.tap(60, y);
  };
  const middle = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await page.locator("#picker").setInputFiles({
    name: "strip.json",
    mimeType: "application/json",
    buffer: Buffer.from(STRIP),
  });
  await page.locator("[data-action=pause]").tap();
  await reach(page, { page: "paused" });
  await tap("Main menu");
  for (const [name, label] of [
    ["title", "Time trial"],
    ["choose_track", "Choose a car"],
    ["choose_car", "Race"],
  ]) {
    await reach(page, { page: name });
    await tap(label);
  }
  await reach(page, { screen: "race" });
  const [go, thumb] = [
    { id: 1, ...(await middle("[data-action=throttle]")) },
    { id: 2, ...(await middle("#wheel")) },
  ];
  await touch("touchStart", go);
  await touch("touchStart", go, thumb);
  await touch("touchMove", go, { ...thumb, x: thumb.x + 20 });
  await reach(page, { page: "results" });
  await touch("touchEnd");
  await tap("Main menu");
  await reach(page, { page: "title" });
  const game = await exported(t, page);
  game.run("replay", filesIn(game, "ghosts")[0], "--telemetry", "lap.csv");
  const [names, ...rows] = readFileSync(join(game.home, "lap.csv"), "utf8")
    .trim()
    .split("\n")
    .map((it) => it.split(","));
  const steer = Number(rows[rows.length >> 1][names.indexOf("steer")]);
  assert(steer > 0.1 && steer < 0.4, `a third of the thumb's travel steers ${steer}`);
});

test("a pad moves through the menus, and there is sound after the first key", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    window.pad = { index: 0, mapping: "standard", buttons, axes: [0, 0, 0, 0] };
    navigator.getGamepads = () => [window.pad];
    const { connect } = AudioNode.prototype;
    AudioWorkletNode.prototype.connect = function (speakers) {
      connect.call(this, (window.meter = this.context.createAnalyser()));
      return connect.call(this, speakers);
    };
  });
  const page = await open(context, (await host(t)).url);
  await page.evaluate(() => (pad.axes[1] = 1));
  await reach(page, { text: "Career" });
  await page.evaluate(() => (pad.buttons[0].pressed = true));
  await reach(page, { page: "career" });
  assert(await page.evaluate(() => !window.meter));
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => {
    const samples = new Float32Array(2048);
    window.meter?.getFloatTimeDomainData(samples);
    return samples.some((it) => it > 0.005) && samples.some((it) => it < -0.005);
  });
});
