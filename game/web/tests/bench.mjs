// Times the page in Chromium at 1280×720, with threads and without, by turns with the native game:
// `xvfb-run node game/web/tests/bench.mjs [TRACK]`. CHICANE_BINARY should be a release build.

import { execFileSync } from "node:child_process";
import { BINARY, choose, host, launch, native, open, profile, reach } from "./support.mjs";

/** Of each race that is timed, in seconds. */
const LENGTH = 10;
const TURNS = 5;
const track = process.argv[2] ?? "millbrook";

function report(page) {
  const ask = () =>
    new Promise((done) => {
      addEventListener("chicane-report", ({ detail }) => done(detail), { once: true });
      dispatchEvent(new Event("chicane-ask-report"));
    });
  return page.evaluate(ask);
}

async function timeLoading(context, url) {
  const page = await open(context, url);
  const now = () => page.evaluate(() => Math.round(performance.now()));
  const title_ms = await now();
  await choose(page, "Quick race");
  await page.keyboard.press("Enter");
  await reach(page, { page: "choose_car" });
  await page.keyboard.press("Enter");
  await reach(page, { page: "primer" });
  const title_to_grid_ms = (await now()) - title_ms;
  await page.close();
  return { title_ms, title_to_grid_ms };
}

async function timeRace(context, url) {
  const page = await open(context, `${url}#watch=${track}`, { screen: "race" });
  while (!(await report(page))?.frames) await page.waitForTimeout(200);
  await page.waitForTimeout(1000 * LENGTH);
  const figures = await report(page);
  await page.close();
  return figures;
}

/** The same frames in the native window, and with no window and no rest between them. */
function timeNative({ env }, cores) {
  const run = (...args) => {
    const flags = [track, "--quality", "low", "--cars", "8", "--json"];
    const options = { env, stdio: ["ignore", "pipe", "ignore"] };
    return JSON.parse(execFileSync("taskset", ["-c", cores, BINARY, ...args, ...flags], options));
  };
  return {
    window_ms: run("race", "--autopilot", "--full-resolution", "--seconds", `${LENGTH}`).draw_ms,
    bench_ms: run("bench", "--frames", `${60 * LENGTH}`).frame_ms,
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const browser = await launch();
for (const allowsThreads of [true, false]) {
  const endings = [];
  const t = { after: (ending) => endings.push(ending) };
  const [{ url }, game] = [await host(t, { allowsThreads }), native(t)];
  const context = await profile(t, browser, { viewport: { width: 1280, height: 720 } });
  console.log({ allowsThreads }, await timeLoading(context, url), await timeRace(context, url));
  const turns = [];
  while (turns.length < TURNS) {
    const { draw_ms, call_ms } = await timeRace(context, `${url}?full-resolution`);
    const { window_ms, bench_ms } = timeNative(game, allowsThreads ? "0,1" : "1");
    const ratios = { to_window: draw_ms / window_ms, to_bench: call_ms / bench_ms };
    turns.push({ draw_ms, call_ms, window_ms, bench_ms, ...ratios });
  }
  const names = Object.keys(turns[0]);
  const medians = Object.fromEntries(
    names.map((it) => [it, median(turns.map((turn) => turn[it]))]),
  );
  console.table({ ...turns, median: medians });
  for (const ending of endings) await ending();
}
await browser.close();
