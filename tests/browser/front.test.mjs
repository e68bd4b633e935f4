// The front page of a desk, on a wide screen, on a phone and on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  PHONE,
  expectMatches,
  expectWholeAndAccessible,
  reportTest,
  useReports,
} from "./harness.mjs";
import { shiwake } from "./reports.mjs";

const FIRE = "北浜製紙の工場で火災 倉庫が全焼";
const TAX = "県議会に宿泊税の条例案 知事が提出";
const COACH = "サッカーFC青葉 最下位で監督を解任";
const [PAPER, LONGER, RADIO, TRADE] = ["朝凪新聞", "信濃朝凪新聞", "湾岸放送", "経済日報"];

/** Day, time, outlet and headline, in no order. The report starts on the 7th. */
const ROWS = [
  [7, "15:00", RADIO, `【速報】${FIRE} 放火の疑いで元従業員を逮捕`],
  [6, "06:30", PAPER, `${FIRE} 住民が避難`],
  [7, "08:00", PAPER, `${FIRE} 住民は避難`],
  [6, "05:10", RADIO, FIRE],
  ...[PAPER, RADIO, TRADE].map((outlet, at) => [7, `1${at}:00`, outlet, `${TAX}${"へかも"[at]}`]),
  [8, "09:00", LONGER, `${TAX} 旅館組合は反対`],
  ...[1, 2, 3, 4, 5].map((hour) => [8, `0${hour}:00`, LONGER, `${COACH} 第${hour}報`]),
  ...[PAPER, TRADE].map((outlet) => [8, "10:00", outlet, `${FIRE} 操業を再開`]),
  ...[3, 4, 5, 6, 7, 8].flatMap((day) =>
    [PAPER, RADIO, TRADE, LONGER].map((outlet) => [day, "23:00", outlet, `市長の動静 4月${day}日`]),
  ),
];

useReports((folder) => {
  const [rows, desk, model, front] = ["rows.jsonl", "desk", "model", "front.html"].map((name) =>
    join(folder, name),
  );
  const line = ([day, time, outlet, title]) =>
    `${JSON.stringify({ date: `2026-04-0${day} ${time}`, outlet, title })}\n`;
  writeFileSync(rows, ROWS.map(line).join(""));
  shiwake("desk", "init", desk);
  shiwake("desk", "update", desk, rows);
  shiwake("cluster", "examples/desk.csv", "--teach", "category", "--save", model);
  shiwake(
    "stories",
    desk,
    "--since",
    "2026-04-07",
    "--model",
    model,
    "--report",
    front,
    "--lang",
    "en",
  );
  return { front };
});

const SUBJECTS = /火災|宿泊税|監督|動静/;
const card = (page, subject) =>
  page.locator(".story", { has: page.locator("h3", { hasText: subject }) });

/** Each card's subject and marks, in order. */
const cards = (page) =>
  page
    .$$eval(".story", (all) =>
      all.map((one) =>
        [one.querySelector("h3"), ...one.querySelectorAll(".size .tag")].map(
          ({ textContent }) => textContent,
        ),
      ),
    )
    .then((all) => all.map(([title, ...tags]) => [title.match(SUBJECTS)[0], ...tags].join(" ")));

for (const [width, options] of [
  [1280, {}],
  [375, PHONE],
]) {
  const frontTest = (name, use) => reportTest(`at ${width} px, ${name}`, "front", use, options);

  frontTest(
    "the page opens on the stories that most outlets took up, and routine last",
    async (page) => {
      assert.deepEqual(await cards(page), [
        "宿泊税 New",
        "火災 Continuing",
        "監督 New",
        "動静 New Routine",
        "動静 New Routine",
      ]);
      assert.match(
        await page.textContent("#front-counts"),
        /^5 stories.*2 new, 1 continuing, 2 routine/,
      );
      assert.match(
        await card(page, "火災").locator(".development").textContent(),
        / 北浜製紙.*(逮捕|再開)/,
      );
      const { y, height } = await page.locator(".story h3").first().boundingBox();
      assert.ok(y + height < page.viewportSize().height);
      await expectWholeAndAccessible(page, width);
    },
  );

  frontTest("a period, an outlet or a category ranks the stories again", async (page, data) => {
    await page.selectOption("#front-period", "2026-04-08");
    assert.deepEqual(await cards(page), [
      "火災 Continuing",
      "監督 New",
      "宿泊税 Continuing",
      "動静 New Routine",
    ]);
    assert.doesNotMatch(await card(page, "火災").innerText(), /逮捕|避難/);
    await card(page, "宿泊税").locator(".title").click();
    assert.equal(await page.textContent("#reader-title"), `${TAX} 旅館組合は反対`);
    await page.click("#reader-close");
    await page.locator("#reader").waitFor({ state: "hidden" });
    await page.selectOption("#front-period", "");
    await page.selectOption("#front-outlet", PAPER);
    await expectMatches(
      page,
      ROWS.filter(([day, , outlet]) => day >= 7 && outlet === PAPER).length,
    );
    assert.doesNotMatch(
      await page.innerText("#front"),
      new RegExp([LONGER, RADIO, TRADE, "監督", "逮捕"].join("|")),
    );
    await page.reload();
    await page.waitForSelector("body[data-ready]");
    assert.equal(await page.inputValue("#front-outlet"), PAPER);
    await page.selectOption("#front-outlet", "");
    await page.selectOption(
      "#front-cluster",
      String(data.clusters.find(({ name }) => name === "スポーツ").id),
    );
    assert.deepEqual(await cards(page), ["監督 New"]);
  });

  frontTest("a story is read in time order, from the desk's earlier days on", async (page) => {
    await card(page, "火災").locator(".title").click();
    const times = await page.locator("#reader time").allTextContents();
    assert.deepEqual(times, ["05:10", "06:30", "08:00", "15:00", "10:00", "10:00"]);
    await expectWholeAndAccessible(page, width);
    await page.click("#reader .read");
    assert.equal(await page.textContent("#reader-title"), FIRE);
    assert.ok(await page.isDisabled("#reader-previous"));
    await page.click("#reader-next");
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#reader-title"), `${FIRE} 住民は避難`);
    await page.goBack();
    assert.equal(await page.locator("#reader time").count(), times.length);
    await page.click("#reader-close");
    await page.locator("#reader").waitFor({ state: "hidden" });
  });
}

reportTest(
  "the first printed sheet has the date, the filter and the top stories",
  "front",
  async (page) => {
    await page.selectOption("#front-period", "2026-04-08");
    await page.selectOption("#front-outlet", LONGER);
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator(":is(button, select, input):visible").count(), 0);
    assert.deepEqual(
      (await page.locator("#handout h3").allInnerTexts()).map((title) => title.match(SUBJECTS)[0]),
      ["監督", "宿泊税", "動静"],
    );
    assert.match(await page.innerText("#handout .filters"), /from 2026-04-07.*信濃朝凪新聞/);
    const printed = execFileSync("pdftotext", ["-", "-"], {
      input: await page.pdf({ format: "A4" }),
      encoding: "utf8",
    });
    const [first, ...rest] = printed.split("\f");
    assert.match(first, /2026-04-08[^]*Only: [^]*5 articles[^]*Routine/);
    assert.deepEqual(rest, [""]);
  },
);
