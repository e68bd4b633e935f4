// The desk's web app, beyond the morning that goes well.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium } from "./browser.mjs";
import { MONDAY, TUESDAY, newDesk } from "./served.mjs";

const WATCHES = `
[watch."自社"]
always = "北浜製紙"  # our name

[watch."企業"]
words = ["統合", "決算"]
`;

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** A test on a desk that has Monday's and Tuesday's articles. `open` gives a tab at an address. */
function deskTest(name, use) {
  test(name, async (context) => {
    const desk = newDesk((step) => context.after(step));
    appendFileSync(desk.settings, WATCHES);
    desk.run("update", MONDAY);
    desk.run("update", TUESDAY);
    const [address, problems] = [await desk.serve(), []];
    const tabs = await browser.newContext({
      viewport: { width: 1100, height: 500 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    context.after(() => tabs.close());
    tabs.setDefaultTimeout(10_000);
    tabs.on("weberror", (error) => problems.push(error.error().stack));
    tabs.on("dialog", (dialog) => problems.push(dialog.message()) && dialog.dismiss());
    tabs.on(
      "request",
      (request) => request.url().startsWith(address) || problems.push(request.url()),
    );
    const open = async (hash = "") => {
      const page = await tabs.newPage();
      await page.goto(address + hash);
      await page.waitForSelector("body[data-ready]");
      return page;
    };
    await use(open, desk);
    assert.deepEqual(problems, []);
  });
}

const saved = (page) => page.waitForSelector('body[data-unsaved="0"]');
const toast = (page, text) => page.locator("#toast", { hasText: text }).waitFor();
const inWatch = (desk, name) => desk.rows("--watch", name).map(({ article }) => article);
const focused = (page) => page.evaluate(() => document.activeElement.id);

function addArticles(desk, rows) {
  const path = join(desk.folder, "more.jsonl");
  writeFileSync(path, rows.map((row) => JSON.stringify({ date: "2026-04-08", ...row })).join("\n"));
  desk.run("update", path);
}

deskTest("the keyboard alone answers, moves and undoes", async (open, desk) => {
  const page = await open();
  const order = await page.$$eval(".clip", (rows) =>
    rows.map((row) => Number(row.dataset.article)),
  );
  for (const key of "jn2") await page.keyboard.press(key);
  await saved(page);
  assert.equal(await focused(page), `article-${order[2]}`);
  assert.deepEqual(
    inWatch(desk, "自社"),
    order.slice(2, 4).toSorted((a, b) => a - b),
  );
  assert.ok(inWatch(desk, "企業").includes(order[1]));
  for (const left of [3, 4]) {
    await page.keyboard.press("u");
    await saved(page);
    assert.equal(inWatch(desk, "自社").length, left);
  }
  await page.keyboard.press("Enter");
  await page.waitForSelector("#reader[open]");
  await page.keyboard.press("Escape");
  await page.waitForSelector("#reader:not([open])", { state: "attached" });
  assert.equal(await focused(page), `article-${order[2]}`);
});

deskTest("what a mark changes is shown, and the reader's row stays put", async (open, desk) => {
  const titles = [
    "峰倉小学校の統合、保護者が反対",
    "山間の小学校2校を統合へ 児童数が減少",
    "小学校の統合で通学バス 児童の負担に配慮",
  ];
  addArticles(
    desk,
    titles.map((title) => ({ title })),
  );
  const page = await open();
  const row = page.locator("#article-22");
  await row.scrollIntoViewIfNeeded();
  await page.click("#article-21 .no");
  const { y } = await row.boundingBox();
  await row.locator(".no").click();
  await saved(page);
  await page.locator("#article-23", { hasText: "No longer picked" }).waitFor();
  assert.ok(Math.abs((await row.boundingBox()).y - y) < 2);
  assert.ok(!inWatch(desk, "企業").includes(23));
});

deskTest("a change that fails is shown as failed, and its row goes back", async (open, desk) => {
  const page = await open();
  await desk.stop();
  await page.click("#article-12 .no");
  await page.locator("#failures", { hasText: "Not saved" }).waitFor();
  assert.equal(await page.getAttribute("#article-12 .no", "aria-pressed"), "false");
  assert.ok(inWatch(desk, "自社").includes(12));
});

deskTest("two tabs lose no edit of one watch", async (open, desk) => {
  const edit = `#page=watch&edit=${encodeURIComponent("自社")}`;
  const tabs = [await open(edit), await open(edit), await open(edit)];
  const typed = [
    ["always", "北浜製紙 OR 北浜パルプ"],
    ["never", "北浜製紙杯"],
    ["always", "汐見"],
  ];
  for (const [at, [key, text]] of typed.entries()) {
    await tabs[at].fill(`#watch-${key}`, text);
    await tabs[at].click("#save-watch");
    await saved(tabs[at]);
  }
  await tabs[2].locator("#failures", { hasText: "changed elsewhere" }).waitFor();
  assert.equal(await tabs[2].inputValue("#watch-always"), "汐見");
  assert.match(
    readFileSync(desk.settings, "utf8"),
    /always = "北浜製紙 OR 北浜パルプ" {2}# our name\nnever = "北浜製紙杯"/,
  );
});

deskTest("what arrives after the page was drawn is neither copied nor sent", async (open, desk) => {
  const page = await open();
  addArticles(desk, [{ title: "北浜製紙が会見、社長が陳謝" }]);
  await page.click("#copy-chat");
  await toast(page, "Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(copied, /\(https:\/\/example.com\/nippo\/304\)/);
  assert.doesNotMatch(copied, /陳謝/);
  await page.click("#copy-mail");
  await page.waitForFunction(async () =>
    (await navigator.clipboard.read())[0].types.includes("text/html"),
  );
  await page.click("#download-brief");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.click('[data-download="xlsx"]'),
  ]);
  assert.equal(file.suggestedFilename(), "brief-2026-04-07.xlsx");
  await page.click("#sent");
  await page.locator("#counts", { hasText: "1 of 1 article" }).waitFor();
  await page.click("#undo");
  await page.locator("#counts", { hasText: "of 21 articles" }).waitFor();
});

deskTest("an article's markup stays text, and only the web is linked", async (open, desk) => {
  const markup = '<img src="x" onerror="alert(1)"><script>alert(2)</script>';
  addArticles(desk, [
    {
      title: `北浜製紙 ${markup}`,
      text: `本文 ${markup}`,
      outlet: "<b>太字</b>",
      url: "javascript:alert(3)",
    },
  ]);
  for (const hash of [
    "",
    "#page=search&q=北浜製紙",
    "#page=search&read=21",
    `#page=story&story=${desk.rows("--article", "21")[0].story}`,
  ]) {
    const page = await open(hash);
    await page.getByText("<b>太字</b>").first().waitFor({ state: "attached" });
    assert.equal(
      await page.locator("main img, main b, dialog img, dialog b, [href^=javascript]").count(),
      0,
    );
  }
});

deskTest("a search survives Reload and Back, and downloads what it counts", async (open) => {
  const page = await open("#page=search");
  await page.fill("#query", "火災 OR 火事 OR 宿泊税");
  await page.waitForSelector('[data-match-count="7"]');
  await page.selectOption("#outlet", "朝凪新聞");
  await page.waitForSelector('[data-match-count="3"]');
  await page.locator(".bars").press("Enter");
  await page.waitForSelector('[data-match-count="2"]');
  await page.reload();
  await page.waitForSelector('[data-match-count="2"]');
  assert.equal(await page.inputValue("#until"), "2026-04-06");
  await page.goBack();
  await page.waitForSelector('[data-match-count="3"]');
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.click('[data-download="csv"]'),
  ]);
  assert.equal(
    readFileSync(await file.path(), "utf8")
      .trim()
      .split("\n").length,
    1 + 3,
  );
  await page.fill("#query", "(火災");
  await page.locator("#match-count", { hasText: "never closed" }).waitFor();
});

deskTest("nothing is searched while an IME composes", async (open) => {
  const page = await open("#page=search");
  const [ime, searches] = [await page.context().newCDPSession(page), []];
  page.on("request", (request) => searches.push(new URL(request.url()).searchParams.get("q")));
  for (const text of ["か", "かさい"]) {
    await ime.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await page.waitForTimeout(400);
  }
  await ime.send("Input.insertText", { text: "火災" });
  await page.waitForSelector('[data-match-count="3"]');
  assert.deepEqual(searches, ["火災"]);
});

deskTest("a story is split, merged and followed", async (open, desk) => {
  const storyOf = (article) => desk.rows("--article", article)[0].story;
  const page = await open(`#page=story&story=${storyOf("12")}`);
  await page.click("#split");
  await page.check("#article-12 input");
  await page.click("#split-ticked");
  await page.waitForSelector("#article-12", { state: "detached" });
  assert.notEqual(storyOf("12"), storyOf("11"));
  await page.click("#merge");
  await page.fill("#merge-query", "操業停止");
  await page.locator(".candidates-list li", { hasText: "1 article" }).getByRole("button").click();
  await page.waitForSelector("#article-12");
  assert.equal(storyOf("12"), storyOf("11"));
  await page.click("#follow");
  await page.fill("#follow-name", "火災");
  await page.click("#save-follow");
  await toast(page, "Following");
  assert.deepEqual(inWatch(desk, "火災"), [1, 2, 11, 12]);
});

deskTest(
  "Undo takes back the answer that is still being saved, also after Refresh",
  async (open, desk) => {
    const page = await open();
    await page.route("**/decide*", (route) => setTimeout(() => route.continue(), 200));
    await page.click("#article-12 .yes");
    await page.click("#article-2 .no");
    await page.keyboard.press("u");
    await toast(page, "Undone: 北浜製紙の工場で火事");
    assert.deepEqual(inWatch(desk, "自社"), [1, 2, 11, 12]);
    await page.click("#tidy");
    await page.waitForSelector('main[aria-busy="false"]');
    await page.keyboard.press("u");
    await page.waitForSelector('#article-12 .yes[aria-pressed="false"]');
  },
);

deskTest("no to a whole story spares a yes, and the counts follow", async (open, desk) => {
  const page = await open();
  await page.click("#article-12 .yes");
  await page.keyboard.press("N");
  await page.locator('[data-watch="自社"] .hint', { hasText: "1 article" }).waitFor();
  assert.deepEqual(inWatch(desk, "自社"), [12]);
});

deskTest("undoing a sending never takes back a later one", async (open, desk) => {
  const page = await open();
  await page.click("#sent");
  await page.waitForSelector("#unsend");
  addArticles(desk, [{ title: "北浜製紙が会見" }]);
  desk.run("brief", "--sent");
  await page.keyboard.press("u");
  await page.locator("#failures", { hasText: "sent since" }).waitFor();
  assert.equal(JSON.parse(desk.run("brief", "--format", "json")).arrived, 0);
});

deskTest(
  "a long search skips nothing after answers, and Back finds it unfolded",
  async (open, desk) => {
    addArticles(
      desk,
      Array.from({ length: 60 }, (_, at) => ({ title: `北浜製紙が第${at}工場を点検` })),
    );
    const page = await open(`#page=search&watch=${encodeURIComponent("自社")}`);
    await page.locator(".no").first().click();
    await page.click(".more");
    await page.locator(".clip").nth(63).locator(".to-story").click();
    await page.waitForSelector("#timeline");
    await page.goBack();
    await page.waitForSelector("#hits");
    assert.equal(await page.locator(".clip").count(), 64);
    assert.equal(await focused(page), await page.locator(".clip").last().getAttribute("id"));
  },
);

deskTest(
  "articles are read and answered one after the other, and moved from a menu",
  async (open, desk) => {
    for (const name of ["a", "b", "c"]) desk.run("watch", name, "--always", "隕石");
    const page = await open();
    const [first, second] = await page.$$eval(".clip", (rows) => rows.map((row) => row.id));
    await page.click(`#${first} .read`);
    await page.waitForSelector("#reader[open]");
    await page.keyboard.press("n");
    await page
      .locator("#reader h2", { hasText: await page.textContent(`#${second} .read`) })
      .waitFor();
    await page.keyboard.press("Escape");
    await page.waitForSelector(`#${second}:focus`);
    await page.click(`#${second} summary`);
    await page.getByRole("button", { name: "Move to c" }).click();
    await saved(page);
    assert.equal(inWatch(desk, "自社").length, 2);
    assert.ok(inWatch(desk, "c").some((article) => `article-${article}` === second));
  },
);

deskTest("a rename that changes nothing leaves nothing to undo", async (open, desk) => {
  const [{ story }] = desk.rows("--article", "12");
  const page = await open(`#page=story&story=${story}`);
  for (const name of ["火災", "火災"]) {
    await page.click("#rename");
    await page.fill("#story-name", name);
    await page.click("#save-name");
    await page.waitForSelector("#story-name", { state: "hidden" });
  }
  await page.keyboard.press("u");
  await toast(page, "nothing to undo");
  assert.equal(await page.textContent("#failures"), "");
});
