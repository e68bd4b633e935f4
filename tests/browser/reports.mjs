// The inputs of the tests, and the reports that the program in $SHIWAKE makes of them.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const HOSTILE_TITLE = "</script><img src=x onerror=alert(1)>";
export const FORMULA_TITLE = '=1+1,"ＺＥＢＲＡ" ｶﾞｲﾄﾞﾌﾞｯｸ';

function newsArticles() {
  const names = readdirSync(join(ROOT, "news")).filter((name) =>
    /^(keizai|spo|entame)_\d+\.txt$/.test(name),
  );
  return names.sort().map((name, index) => {
    const [title, ...lines] = readFileSync(join(ROOT, "news", name), "utf8").split(/\r?\n/);
    const date = `2024-0${1 + (index % 6)}-${10 + (index % 17)}`;
    const desk = index % 20 < 2 ? name.split("_")[0] : null;
    return {
      id: name,
      title,
      text: lines.join("\n"),
      date: index === 7 ? null : date,
      edition: index === 9 ? null : ["朝刊", "夕刊"][index % 2],
      desk,
    };
  });
}

const news = newsArticles();
/** Pieces of several articles, so that the text is on topic and yet a duplicate of none. */
const patchwork = (from) =>
  news
    .slice(from, from + 5)
    .map(({ text }) => text.slice(0, 40))
    .join("。");

export const ARTICLES = [
  ...news,
  { ...news[0], id: "copy" },
  {
    ...news[1],
    id: "hostile",
    title: HOSTILE_TITLE,
    text: patchwork(1),
    url: "javascript:alert(1)",
  },
  {
    ...news[2],
    id: "formula",
    title: FORMULA_TITLE,
    text: patchwork(6),
    url: "https://example.com/a",
  },
];

function tableCsv() {
  const row = (index) => [
    `row${index}`,
    (index % 2) * 50 + index,
    90 - (index % 2) * 60 + (index % 5),
    index % 3,
  ];
  return ["name,height,weight,age", ...Array.from({ length: 12 }, (_, index) => row(index))].join(
    "\n",
  );
}

export function shiwake(...args) {
  if (!process.env.SHIWAKE) throw new Error("Set SHIWAKE to the shiwake binary.");
  execFileSync(resolve(ROOT, process.env.SHIWAKE), args, { cwd: ROOT, stdio: "pipe" });
}

/** Writes one report of each kind into `folder`, and returns their paths by kind. */
export function makeReports(folder) {
  const [jsonl, csv] = [join(folder, "articles.jsonl"), join(folder, "table.csv")];
  writeFileSync(jsonl, ARTICLES.map((article) => `${JSON.stringify(article)}\n`).join(""));
  writeFileSync(csv, tableCsv());
  const [model, stories] = [join(folder, "model"), join(folder, "stories.file")];
  const daily = ["--continue", stories, "--save", stories];
  const commands = {
    cluster: ["cluster", jsonl, "-k", "2", "--by", "edition", "--depth", "2"],
    teach: ["cluster", jsonl, "--teach", "desk", "--save", model],
    assign: ["assign", jsonl, "--model", model, "--by", "month"],
    monday: ["stories", "examples/days/monday.csv", ...daily],
    stories: ["stories", "examples/desk.csv", "--model", model, ...daily],
    eval: ["eval", "news", "--labels", "prefix", "-k", "5"],
    compare: [
      "compare",
      "news",
      "--labels",
      "prefix",
      "--config",
      "default",
      "--config",
      "idf-filter",
    ],
    table: ["table", csv, "-k", "2"],
  };
  const reports = {};
  for (const [kind, args] of Object.entries(commands)) {
    reports[kind] = join(folder, `${kind}.html`);
    shiwake(...args, "--report", reports[kind], "--lang", kind === "assign" ? "ja" : "en");
  }
  return reports;
}
