// Times the page in Chromium at 1280×720, with threads and without: `node game/web/tests/bench.mjs [TRACK]`.

import { choose, host, launch, open, profile, reach } from "./support.mjs";

/** Of each race that is timed, in ms. */
const LENGTH = 15_000;
const track = process.argv[2] ?? "millbrook";

function report(page) {
  const ask = () =>
    new Promise((done) => {
      addEventListener("chicane-report", ({ detail }) => done(detail), { once: true });
      dispatchEvent(new Event("chicane-ask-report"));
    });
  return page.evaluate(ask);
}

const browser = await launch();
for (const allowsThreads of [true, false]) {
  const endings = [];
  const t = { after: (ending) => endings.push(ending) };
  const { url } = await host(t, { allowsThreads });
  const context = await profile(t, browser, { viewport: { width: 1280, height: 720 } });
  const page = await open(context, url);
  const now = () => page.evaluate(() => Math.round(performance.now()));
  const title_ms = await now();
  await choose(page, "Quick race");
  await page.keyboard.press("Enter");
  await reach(page, { page: "choose_car" });
  const asked = await now();
  await page.keyboard.press("Enter");
  await reach(page, { page: "primer" });
  console.log({
    allowsThreads,
    title_ms,
    grid_ms: (await now()) - asked,
    title_to_grid_ms: (await now()) - title_ms,
  });
  await page.close();
  for (const query of ["", "?full-resolution"]) {
    const race = await open(context, `${url}${query}#watch=${track}`, { screen: "race" });
    await race.waitForTimeout(4000);
    await report(race);
    await race.waitForTimeout(LENGTH);
    console.log(query, JSON.stringify(await report(race)));
    await race.close();
  }
  for (const ending of endings) await ending();
}
await browser.close();
