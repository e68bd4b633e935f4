// Uses each kind of report in Chromium, as a reader would.
//
//   npm install --prefix tests/browser --no-package-lock
//   SHIWAKE=target/release/shiwake node --test tests/browser/*.test.mjs

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchEither } from "./browser.mjs";
import {
  PHONE,
  expectMatches,
  expectWholeAndAccessible,
  reportTest,
  reports,
  useReports,
} from "./harness.mjs";
import { ARTICLES, FORMULA_TITLE, HOSTILE_TITLE, makeReports } from "./reports.mjs";

useReports(makeReports);

async function search(page, query, count) {
  await page.fill("#search", query);
  await expectMatches(page, count);
}

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return readFileSync(await file.path(), "utf8");
}

/** A line break inside quotes ends no row. */
const csvRows = (csv) =>
  csv
    .replace(/"[^"]*"/g, "")
    .trim()
    .split("\n").length - 1;

async function expectEverywhere(page, count) {
  await expectMatches(page, count);
  if (count > 0) assert.equal(csvRows(await download(page)), count);
}

const SECTIONS = {
  cluster: ["overview", "map", "tree", "timeline", "cross", "documents", "method"],
  teach: ["overview", "map", "timeline", "documents", "method"],
  assign: ["overview", "map", "timeline", "cross", "documents", "method"],
  stories: ["overview", "timeline", "documents", "method"],
  eval: ["scores", "labels", "confusion", "documents", "method"],
  compare: ["ranking", "method"],
  table: ["overview", "map", "profiles", "documents", "method"],
};

/** Clicks the first and the last count of each kind, and a bar. */
async function followCounts(page) {
  const kinds = await page.$$eval("button[data-count]", (buttons) =>
    buttons.map(({ dataset, className, parentElement }) =>
      [
        parentElement.closest("[id]").id,
        className,
        ...new URLSearchParams(dataset.filter).keys(),
      ].join(),
    ),
  );
  assert.ok(kinds.length > 0);
  const indices = new Set(kinds.flatMap((kind) => [kinds.indexOf(kind), kinds.lastIndexOf(kind)]));
  const bars = (await page.locator(".bars").count()) ? [page.locator(".bars").first()] : [];
  for (const mark of [
    ...[...indices].map((index) => page.locator("button[data-count]").nth(index)),
    ...bars,
  ]) {
    const promised = await mark.getAttribute("data-count");
    await mark.click();
    await expectEverywhere(
      page,
      Number(bars.includes(mark) ? await mark.getAttribute("data-count") : promised),
    );
    await page.click("#selection-clear");
  }
}

for (const [kind, sections] of Object.entries(SECTIONS)) {
  for (const [width, options] of [
    [1280, {}],
    [375, PHONE],
  ]) {
    const check = async (page) => {
      for (const id of sections) assert.ok(await page.isVisible(`#${id}`), id);
      await expectWholeAndAccessible(page, width);
      if (kind !== "compare") await followCounts(page);
    };
    reportTest(
      `the ${kind} page at ${width} px is whole, accessible, and its counts lead to their articles`,
      kind,
      check,
      options,
    );
  }
}

reportTest(
  "a search finds words beyond the excerpt, and none in addresses",
  "cluster",
  async (page, data) => {
    const holders = ARTICLES.filter(({ title, text }) => `${title}${text}`.includes("記者"));
    assert.ok(
      holders.length > data.documents.filter(({ excerpt }) => excerpt.includes("記者")).length,
    );
    await search(page, "記者", holders.length);
    await search(page, "example", 0);
    await search(
      page,
      "夕刊",
      ARTICLES.filter(({ edition, text }) => edition === "夕刊" || text.includes("夕刊")).length,
    );
  },
);

reportTest(
  "counts follow the selection, and each chip can be removed",
  "cluster",
  async (page, data) => {
    await page.click(".keywords button");
    assert.equal(await page.locator(".facet").count(), 2);
    const cell = page.locator(".cell.narrowed").first();
    const promised = Number(await cell.getAttribute("data-count"));
    await cell.click();
    await expectEverywhere(page, promised);
    await page.locator(".facet").first().click();
    assert.equal(await page.locator(".facet").count(), 2);
    await page.click("#selection-clear");
    await page.locator(".subtopics button").first().click();
    await expectMatches(page, data.clusters[0].subtopics[0].size);
  },
);

reportTest("a bar is read and chosen by keyboard, in any unit", "cluster", async (page, data) => {
  await page.selectOption("#unit", "month");
  await page.locator(".bars").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const [month, count] = (await page.locator(".bars").first().getAttribute("aria-valuetext")).split(
    ": ",
  );
  const expected = data.documents.filter(
    ({ cluster, date }) => cluster === data.clusters[0].id && date?.startsWith(month),
  ).length;
  assert.equal(parseInt(count), expected);
  await expectEverywhere(page, expected);
});

reportTest("Reload, Back and a copied address restore the view", "cluster", async (page, data) => {
  const view = async () => [
    await page.inputValue("#cluster-filter"),
    await page.inputValue("#order"),
    await page.textContent(".document h3"),
  ];
  await page.selectOption("#cluster-filter", "1");
  await page.selectOption("#order", "newest");
  const [chosen, address] = [await view(), page.url()];
  await page.click(".document .read");
  await page.goBack();
  await page.locator("#reader").waitFor({ state: "hidden" });
  for (const leave of [
    () => page.reload(),
    () => page.goto("about:blank").then(() => page.goBack()),
    () => page.goto(address),
  ]) {
    await leave();
    await expectEverywhere(page, data.clusters[1].size);
    assert.deepEqual(await view(), chosen);
  }
  await page.goto(`${address.split("#")[0]}#q=zebra`);
  await expectMatches(page, 1);
});

reportTest("the doubtful come first after teaching", "teach", async (page, data) => {
  const [least] = data.documents
    .filter(({ novel }) => !novel)
    .toSorted((a, b) => a.confidence - b.confidence);
  assert.equal(await page.textContent(".document h3"), least.title);
});

reportTest(
  "the first screen of a phone names every topic",
  "teach",
  async (page, data) => {
    const bottoms = await page.$$eval(".index li", (items) =>
      items.map((item) => item.getBoundingClientRect().bottom),
    );
    assert.ok(
      bottoms.length === data.clusters.length && Math.max(...bottoms) < PHONE.viewport.height,
    );
  },
  PHONE,
);

test("a report opens, searches and filters in Firefox", async (context) => {
  const firefox = await launchEither("Firefox");
  context.after(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(`${pathToFileURL(reports.cluster).href}#q=zebra`);
  await page.waitForSelector('[data-match-count="1"]');
  await page.click("#selection-clear");
  await page.waitForSelector(`[data-match-count="${ARTICLES.length}"]`);
});

reportTest("search finds and marks words across width and case", "cluster", async (page) => {
  await search(page, "zebra ガイドブック", 1);
  assert.deepEqual(await page.locator(".document mark.found").allTextContents(), [
    "ＺＥＢＲＡ",
    "ｶﾞｲﾄﾞﾌﾞｯｸ",
  ]);
  await search(page, "nowhere-to-be-found", 0);
  assert.ok(await page.isDisabled("#download"));
});

reportTest("a duplicate is folded under its original", "cluster", async (page) => {
  await search(page, ARTICLES[0].title, 2);
  assert.equal(await page.locator(".document").count(), 1);
  assert.equal(await page.textContent(".copies summary"), "1 duplicate");
  await page.click(".document h3 .read");
  await page.click("#reader li .read");
  assert.ok((await page.innerText("#reader")).includes("Duplicate of"));
});

reportTest("hostile text stays text, and only web addresses are links", "cluster", async (page) => {
  await search(page, "onerror", 1);
  assert.equal(await page.textContent(".document h3"), HOSTILE_TITLE);
  await page.click(".document .read");
  assert.equal(await page.textContent("#reader-title"), HOSTILE_TITLE);
  assert.equal(await page.locator("img, #reader a").count(), 0);
  await page.click("#reader-close");
  await page.locator("#reader").waitFor({ state: "hidden" });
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
  const [doc] = data.documents.toSorted((a, b) => a.place[0] - b.place[0]);
  const x = box.x + margin + doc.place[0] * (box.width - 2 * margin);
  const y = box.y + margin + (1 - doc.place[1]) * (box.height - 2 * margin);
  await page.mouse.click(x, y);
  assert.equal(await page.textContent("#reader-title"), doc.title);
  await page.keyboard.press("Escape");
  await page.locator("#reader").waitFor({ state: "hidden" });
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
  await page.setViewportSize({ width: 1000, height: 720 });
  await page.setViewportSize({ width: 1280, height: 720 });
  assert.ok(await page.isVisible("#map-frame.zoomed"));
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
  await page.locator("#reader").waitFor({ state: "hidden" });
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
