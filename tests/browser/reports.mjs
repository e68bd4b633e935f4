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
    return { id: name, title, text: lines.join("\n"), date, outlet: index % 2 ? "朝刊" : "夕刊" };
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

/** Writes one report of each kind into `folder`, and returns their paths by command. */
export function makeReports(folder) {
  if (!process.env.SHIWAKE) throw new Error("Set SHIWAKE to the shiwake binary.");
  const [jsonl, csv] = [join(folder, "articles.jsonl"), join(folder, "table.csv")];
  writeFileSync(jsonl, ARTICLES.map((article) => `${JSON.stringify(article)}\n`).join(""));
  writeFileSync(csv, tableCsv());
  const commands = {
    cluster: [jsonl, "-k", "3", "--by", "outlet", "--depth", "2", "--lang", "en"],
    eval: ["news", "--labels", "prefix"],
    compare: ["news", "--labels", "prefix", "--config", "default", "--config", "idf-filter"],
    table: [csv, "-k", "2"],
  };
  const reports = {};
  for (const [command, args] of Object.entries(commands)) {
    reports[command] = join(folder, `${command}.html`);
    const binary = resolve(ROOT, process.env.SHIWAKE);
    execFileSync(binary, [command, ...args, "--report", reports[command]], {
      cwd: ROOT,
      stdio: "pipe",
    });
  }
  return reports;
}
