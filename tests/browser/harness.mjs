// What every test of a report starts from.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchChromium } from "./browser.mjs";

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), "shiwake-report-"));
let browser;
/** The path of each report, by its kind. */
export const reports = {};

/** `make` writes the reports into a folder, and returns their paths. */
export const useReports = (make) =>
  before(async () => {
    Object.assign(reports, make(folder));
    browser = await launchChromium();
  });

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A test on a freshly opened report. Any error, alert or request fails it. */
export function reportTest(name, kind, use, options = {}) {
  test(name, async (context) => {
    const page = await browser.newPage({ offline: true, ...options });
    context.after(() => page.close());
    const url = pathToFileURL(reports[kind]).href;
    const problems = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on(
      "request",
      (request) =>
        !request.url().startsWith(url) &&
        !/^(data|blob):/.test(request.url()) &&
        problems.push(`request ${request.url()}`),
    );
    page.on("dialog", (dialog) => {
      problems.push(`dialog ${dialog.message()}`);
      return dialog.dismiss();
    });
    page.setDefaultTimeout(10_000);
    await page.goto(url);
    await page.waitForSelector("body[data-ready]");
    assert.deepEqual(problems, []);
    await use(page, JSON.parse(await page.textContent("#data")));
    assert.deepEqual(problems, []);
  });
}

export const expectMatches = (page, count) =>
  page.locator(`[data-match-count="${count}"]`).waitFor();

export async function expectWholeAndAccessible(page, width) {
  assert.doesNotMatch(
    await page.evaluate(() => document.querySelector("main").innerText),
    /undefined|NaN|\[object|\bnull\b|\(none\)/,
  );
  const [whole, shown] = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    innerWidth,
  ]);
  assert.ok(shown === width && whole <= width, `${whole} pixels in a window of ${shown}`);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
