// Saves a picture of a report. Without HEIGHT, it takes the whole page.

import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.mjs";

const [report, path, width = 1200, colorScheme = "light", height] = process.argv.slice(2);
if (!path) {
  console.error("usage: node screenshot.mjs REPORT.html OUT.png [WIDTH] [light|dark] [HEIGHT]");
  process.exit(2);
}

const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: Number(width), height: 850 },
    colorScheme,
  });
  await page.goto(pathToFileURL(report).href);
  await page.waitForSelector("body[data-ready]");
  const clip = height && { x: 0, y: 0, width: Number(width), height: Number(height) };
  await page.screenshot({ path, fullPage: true, clip });
} finally {
  await browser.close();
}
