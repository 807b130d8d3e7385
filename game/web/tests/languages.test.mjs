// The page and the game speak the browser's language, until the player chooses another.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { STRIP, choose, drop, host, launch, open, profile, reach } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

test("a German browser gets German, and the setting changes the page's own words too", async (t) => {
  const { url } = await host(t);
  const page = await open(await profile(t, browser, { locale: "de-AT" }), url);
  const language = () => page.evaluate(() => document.documentElement.lang);
  await reach(page, { text: "Spielstände exportieren" });
  assert.equal(await language(), "de");

  await choose(page, "Einstellungen");
  await page.keyboard.press("ArrowDown");
  await reach(page, { text: "Sprache" });
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.documentElement.lang !== "de");
  assert.doesNotMatch(await page.locator("#tools").textContent(), /Spielstände/);
});

test("a name in a script that the game's fonts lack is set by the browser", async (t) => {
  const { url } = await host(t);
  const page = await open(await profile(t, browser), url);
  await page.workers()[0].evaluate(() => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.written = new Promise((done) => {
      prototype.fillText = function (text, ...rest) {
        done(text);
        fillText.call(this, text, ...rest);
      };
    });
  });
  await drop(page, "suzuka.json", STRIP.replace("<i>Strip</i>", "鈴鹿"));
  assert.match(await page.workers()[0].evaluate(() => globalThis.written), /鈴鹿/);
});
