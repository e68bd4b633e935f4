// A whole morning, from an empty desk to a sent brief, in both browsers and at both widths.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { launchEither } from "./browser.mjs";
import { expectWholeAndAccessible } from "./harness.mjs";
import { MONDAY, TUESDAY, newDesk, serveFile } from "./served.mjs";

function userOf(page, width) {
  const until = (holds, ...values) => page.waitForFunction(holds, { polling: 50 }, ...values);
  const idle = () =>
    until(
      () => !document.querySelector('[aria-busy="true"]') && !Number(document.body.dataset.unsaved),
    );
  const user = {
    idle,
    sees: (selector, text = "") =>
      until(
        (selector, text) =>
          [...document.querySelectorAll(selector)].some((one) => one.textContent.includes(text)),
        selector,
        text,
      ),
    async click(selector) {
      const element = await page.waitForSelector(selector, { visible: true });
      // The messages float over the foot of the page.
      await element.evaluate((one) => one.scrollIntoView({ block: "center" }));
      await element.click();
    },
    async type(selector, text) {
      await user.click(selector);
      await page.$eval(selector, (field) => field.select());
      await page.keyboard.type(text);
    },
    async isOn(name) {
      await user.sees(`main[data-page="${name}"]:not([aria-busy="true"])`);
      await idle();
      await expectWholeAndAccessible(page, width);
    },
  };
  return user;
}

async function morning(browser, width, cleanUp) {
  const [desk, page, problems] = [newDesk(cleanUp), await browser.newPage(), []];
  const template = readFileSync(desk.settings, "utf8");
  const watchesOf = (article) => desk.rows("--article", article)[0].watches;
  cleanUp(() => page.close());
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.setDefaultTimeout(20_000);
  await page.setViewport({ width, height: 800 });
  await page.goto(await desk.serve());
  const user = userOf(page, width);

  await user.isOn("today");
  await user.type("#source", await serveFile(MONDAY, cleanUp));
  await user.click("#add-source");
  await user.sees("section h2", "Top stories");
  await user.isOn("today");

  await user.click('.notice a[href="#page=watch"]');
  await user.type("#watch-name", "自社");
  await user.type("#watch-always", "北浜製紙");
  await user.sees('#preview-count[data-match-count="2"]');
  await user.isOn("watch");
  await user.click("#save-watch");
  await user.sees("section h2", "自社");

  await user.click('#contents a[href="#page=sources"]');
  await user.sees(".source", "Last worked");
  await user.isOn("sources");
  await (await page.$("#file")).uploadFile(TUESDAY);
  await user.sees("#toast", "10 new articles");

  await user.click('#contents a[href="#page=search"]');
  await user.type("#query", "宿泊税 OR 市長選");
  await user.sees('#match-count[data-match-count="4"]');
  await user.isOn("search");
  await user.click('#hits a[href^="#page=watch&"]');
  await user.type("#watch-name", "県政");
  await user.click("#save-watch");
  await user.sees(".watch .figures", "Too few marks");
  await user.isOn("watches");

  await user.click('#contents a[href="#page=today"]');
  await user.sees("#counts", "8 of 20");
  await user.click("#article-17 .no");
  await user.sees("#undo");
  await user.click("#article-4 .move");
  await user.click("#article-2 .no");
  await user.isOn("today");
  await user.click("#undo");
  await user.sees("#toast", "Undone");
  assert.deepEqual(["17", "4", "2"].map(watchesOf), [[], ["自社"], ["自社"]]);

  await user.click("#article-12 .to-story");
  await user.click("#rename");
  await user.type("#story-name", "工場の火災");
  await user.click("#save-name");
  await user.sees("h1", "工場の火災");
  await user.isOn("story");
  await user.click("#article-12 .read");
  await user.sees("#reader[open] .body", "段ボール原紙");
  await expectWholeAndAccessible(page, width);
  await user.click("#reader-close");
  await user.sees("#reader:not([open])");

  await page.goto(await desk.serve());
  await user.sees("#counts", "7 of 20");
  await user.sees('[data-watch="自社"] #article-4 .yes[aria-pressed="true"]');
  assert.equal(await page.$("#article-17"), null);
  await user.click("#theme");
  await user.click("#language");
  await user.sees("#sent", "送信済み");
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
  await user.isOn("today");
  await user.click("#sent");
  await user.sees("#counts", "新しい記事はありません");

  assert.match(desk.run("brief", "--lang", "en"), /Nothing new has arrived/);
  assert.ok(readFileSync(desk.settings, "utf8").includes(template.trim()));
  assert.deepEqual(problems, []);
}

for (const name of ["Chromium", "Firefox"]) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launchEither(name)));
    after(() => browser.close());
    for (const width of [1200, 375]) {
      test(`a morning at a width of ${width}`, (context) =>
        morning(browser, width, (step) => context.after(step)));
    }
  });
}
