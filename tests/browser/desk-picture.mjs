// Draws the README's picture of the web app, from the invented articles in examples/.
//
//   node tests/browser/desk-picture.mjs docs/desk.png

import { readFileSync, writeFileSync } from "node:fs";
import { launchChromium } from "./browser.mjs";
import { MONDAY, TUESDAY, newDesk } from "./served.mjs";

const cleanUps = [];
const desk = newDesk((step) => cleanUps.push(step));
writeFileSync(
  desk.settings,
  readFileSync(new URL("../../examples/press-office/desk.toml", import.meta.url)),
);
desk.run("update", MONDAY);
desk.run("brief", "--sent");
desk.run("update", TUESDAY);

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1100, height: 920 } });
await page.goto(await desk.serve());
await page.click("#article-18 .no");
await page.waitForSelector("#undo");
await page.screenshot({ path: process.argv[2] });
await browser.close();
for (const step of cleanUps) await step();
