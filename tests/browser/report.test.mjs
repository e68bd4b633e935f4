// Uses each kind of report in Chromium, as a reader would.
//
//   npm install --prefix tests/browser --no-package-lock
//   SHIWAKE=target/release/shiwake node --test tests/browser/report.test.mjs

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./browser.mjs";
import { ARTICLES, FORMULA_TITLE, HOSTILE_TITLE, makeReports } from "./reports.mjs";

const folder = mkdtempSync(join(tmpdir(), "shiwake-report-"));
let browser;
let reports;

before(async () => {
  reports = makeReports(folder);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** A test on a freshly opened report. Any error, alert or request fails it. */
function reportTest(name, kind, use, options = {}) {
  test(name, async (context) => {
    const page = await browser.newPage({ offline: true, ...options });
    context.after(() => page.close());
    const url = pathToFileURL(reports[kind]).href;
    const problems = [];
    page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on(
      "request",
      (request) => request.url() !== url && problems.push(`request ${request.url()}`),
    );
    page.on("dialog", (dialog) => {
      problems.push(`dialog ${dialog.message()}`);
      return dialog.dismiss();
    });
    await page.goto(url);
    assert.deepEqual(problems, []);
    await use(page, JSON.parse(await page.textContent("#data")));
    assert.deepEqual(problems, []);
  });
}

const expectMatches = (page, count) =>
  page.locator("#match-count", { hasText: new RegExp(`^${count} of`) }).waitFor();

async function search(page, query, count) {
  await page.fill("#search", query);
  await expectMatches(page, count);
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await file.path(), "utf8");
}

const SECTIONS = {
  cluster: ["overview", "map", "tree", "timeline", "cross", "documents", "method"],
  eval: ["scores", "confusion", "documents", "method"],
  compare: ["ranking", "method"],
  table: ["overview", "map", "profiles", "documents", "method"],
};

for (const [kind, sections] of Object.entries(SECTIONS)) {
  const check = async (page) => {
    for (const id of sections) assert.ok(await page.isVisible(`#${id}`), id);
    assert.doesNotMatch(await page.innerText("main"), /undefined|NaN|\[object|\bnull\b/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  };
  reportTest(`the ${kind} page is complete and fits a phone`, kind, check, {
    viewport: { width: 375, height: 700 },
  });
}

reportTest("search finds and marks words across width and case", "cluster", async (page) => {
  await search(page, "zebra ガイドブック", 1);
  assert.deepEqual(await page.locator(".document mark.found").allTextContents(), [
    "ＺＥＢＲＡ",
    "ｶﾞｲﾄﾞﾌﾞｯｸ",
  ]);
  await search(page, "nowhere-to-be-found", 0);
  assert.ok(await page.isDisabled("#download"));
});

reportTest("a cluster chosen anywhere filters the articles", "cluster", async (page, data) => {
  const { id, size } = data.clusters[1];
  for (const section of ["overview", "map", "tree", "timeline", "cross"]) {
    await page.click(`#${section} [data-filter="cluster:${id}"]`);
    await expectMatches(page, size);
    assert.deepEqual(
      new Set(await page.locator(".document .badge").allTextContents()),
      new Set([`${id}`]),
    );
    await page.click("#selection-clear");
    await expectMatches(page, ARTICLES.length);
  }
  await page.selectOption("#cluster-filter", `cluster:${id}`);
  await expectMatches(page, size);
});

reportTest("a duplicate is folded under its original", "cluster", async (page) => {
  await search(page, ARTICLES[0].title, 2);
  assert.equal(await page.locator(".document").count(), 1);
  assert.equal(await page.textContent(".copies summary"), "1 duplicate");
});

reportTest("hostile text stays text, and only web addresses are links", "cluster", async (page) => {
  await search(page, "onerror", 1);
  assert.equal(await page.textContent(".document h3"), HOSTILE_TITLE);
  await page.click(".document .read");
  assert.equal(await page.textContent("#reader-title"), HOSTILE_TITLE);
  assert.equal(await page.locator("img, #reader a").count(), 0);
  await page.click("#reader-close");
  await page.fill("#search", "zebra");
  await page.click(".document .read:has-text('ＺＥＢＲＡ')");
  assert.equal(await page.getAttribute("#reader a", "href"), "https://example.com/a");
});

reportTest("the download holds the selection, with formulas guarded", "cluster", async (page) => {
  assert.ok((await download(page)).includes(HOSTILE_TITLE));
  await search(page, "zebra", 1);
  const csv = await download(page);
  assert.ok(csv.startsWith("\ufeffid,cluster,"));
  assert.ok(csv.includes(`"'${FORMULA_TITLE.replaceAll('"', '""')}"`));
  assert.ok(!csv.includes(HOSTILE_TITLE));
});

reportTest("a point on the map shows its headline and opens", "cluster", async (page, data) => {
  await page.locator("canvas").scrollIntoViewIfNeeded();
  const box = await page.locator("canvas").boundingBox();
  const margin = 36;
  // The leftmost point is the least likely to lie under a label.
  const [doc] = data.documents.toSorted((a, b) => a.x - b.x);
  const x = box.x + margin + doc.x * (box.width - 2 * margin);
  const y = box.y + margin + (1 - doc.y) * (box.height - 2 * margin);
  await page.mouse.click(x, y);
  assert.equal(await page.textContent("#reader-title"), doc.title);
  await page.keyboard.press("Escape");
  await page.mouse.move(x + 1, y);
  assert.equal(await page.innerText("#tooltip strong"), doc.title);
});

reportTest("the map zooms and returns", "cluster", async (page) => {
  await page.locator("#map-labels .chip").first().waitFor();
  const picture = () => document.querySelector("canvas").toDataURL();
  const whole = await page.evaluate(picture);
  const waitUntilWhole = async (expected) => {
    for (let frame = 0; ((await page.evaluate(picture)) === whole) !== expected; frame++) {
      assert.ok(frame < 100, "the map was not redrawn");
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
  };
  await page.click("#zoom-in");
  await waitUntilWhole(false);
  await page.click("#zoom-reset");
  await waitUntilWhole(true);
});

reportTest("the keyboard alone filters, walks the map and reads", "cluster", async (page, data) => {
  const isFocused = (selector) =>
    page.evaluate((css) => document.activeElement.matches(css), selector);
  const tabTo = async (selector) => {
    for (let presses = 0; !(await isFocused(selector)); presses++) {
      assert.ok(presses < 200, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".card h3 button");
  await page.keyboard.press("Enter");
  await expectMatches(page, data.clusters[0].size);
  await page.keyboard.press("Escape");
  await expectMatches(page, ARTICLES.length);

  await tabTo("canvas");
  await page.keyboard.press("ArrowRight");
  const announced = await page.textContent("#map-status");
  await page.keyboard.press("Enter");
  assert.ok(announced.startsWith(await page.textContent("#reader-title")));
  await page.keyboard.press("Escape");
  assert.ok(await isFocused("canvas"));

  await tabTo(".document .chip");
  await page.keyboard.press("Enter");
  assert.ok(await isFocused("#documents-title"));
});

const checkTheme = async (page) => {
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  assert.equal(await scheme(), "dark");
  await page.click("#theme");
  assert.equal(await scheme(), "light");
};
reportTest("the theme follows the system until toggled", "compare", checkTheme, {
  colorScheme: "dark",
});

reportTest("the confusion table counts every article", "eval", async (page, data) => {
  const totals = await page.locator("#confusion .total").allTextContents();
  const sum = totals.reduce((sum, text) => sum + Number(text.replaceAll(",", "")), 0);
  assert.equal(sum, data.articles);
});

reportTest("a table's rows download with their clusters", "table", async (page, data) => {
  assert.equal((await download(page)).trim().split("\n").length, data.rows + 1);
});
