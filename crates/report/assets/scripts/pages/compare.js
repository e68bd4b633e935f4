// The page for `shiwake compare`.

import { data } from "report/data";
import { definitions, el, paged, pagedTable, showSection } from "report/dom";
import { formatScore, formatShort, percent, say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { heatCell, rowHeading } from "report/heatmap";
import { drawMethod, foldedSettings } from "report/method";

/** A narrower scale would make a trivial difference look large. */
const MIN_SCORE_RANGE = 0.1;

function scoreScale(metric) {
  const scores = data.runs.map((run) => run.scores[metric]).filter((score) => score?.mean != null);
  const low = d3.min(scores, ({ mean, spread }) => mean - spread);
  const high = d3.max(scores, ({ mean, spread }) => mean + spread);
  return d3.scaleLinear([Math.min(low, high - MIN_SCORE_RANGE), high], [0.03, 0.97]);
}

function scorePlot(score, scale) {
  if (score?.mean == null) return "–";
  const { mean, spread } = score;
  const style = {
    "--low": percent(scale(mean - spread)),
    "--mean": percent(scale(mean)),
    "--high": percent(scale(mean + spread)),
  };
  return [
    formatScore(mean),
    spread != null && el("small", {}, `± ${formatScore(spread)}`),
    el("div.interval", { style }),
  ];
}

function runItem(run, scales) {
  const { rank, name, k, terms, unclustered, seconds, settings, scores, toml } = run;
  const verdict =
    rank === 1
      ? say(
          run.within_noise == null && data.metrics[0] !== "story_f1" ? "first_of_one_seed" : "best",
        )
      : run.within_noise && say("within_noise");
  const setting = ([key, value]) => el("li", {}, el("code", {}, `${key} = ${value}`));
  const score = (metric) => [
    metric === data.ranked_by ? el("strong", {}, say(metric)) : say(metric),
    scorePlot(scores[metric], scales.get(metric)),
  ];
  return el(
    verdict ? "li.run.leading" : "li.run",
    {},
    el("span.rank", {}, rank),
    el(
      "div",
      {},
      el("h3", {}, name, verdict && el("span.verdict", {}, verdict)),
      el("p.note", {}, say("run_facts", { k, terms, unclustered, seconds: formatShort(seconds) })),
      el("ul.settings", {}, Object.entries(settings).map(setting)),
      foldedSettings(toml || say("all_default")),
    ),
    definitions("run-scores", data.metrics.map(score)),
  );
}

function drawRanking() {
  if (data.runs.length === 0) return;
  const scales = new Map(data.metrics.map((metric) => [metric, scoreScale(metric)]));
  const meanings = data.metrics.map((metric) => [say(metric), say(`${metric}_meaning`)]);
  const list = el("ol");
  const more = paged(list, data.runs, (run) => runItem(run, scales), 30);
  showSection("ranking", list, more, definitions("glossary", meanings));
}

function drawAgreement(agreement) {
  if (!(agreement?.length > 1)) return;
  const names = data.runs.map(({ rank, name }) => `${rank}. ${name}`);
  const cell = (ari) => heatCell(ari, formatShort(ari), { warm: ari < 0 });
  const table = pagedTable("heatmap", {
    label: say("agreement_title"),
    headings: [say("settings"), ...names],
    rows: d3.zip(names, agreement),
    renderRow: ([name, row]) => [rowHeading(name), row.map(cell)],
  });
  showSection("agreement", table);
}

function drawFailed(failed) {
  if (failed.length === 0) return;
  showSection(
    "failed",
    definitions(
      "ledger",
      failed.map(({ name, error }) => [name, error]),
    ),
  );
}

drawMasthead(
  say("compare_headline", { runs: data.runs.length + data.failed.length, n: data.articles }),
  [
    [say("ranked_by"), say(data.ranked_by)],
    [say("seeds"), say("seed_count", { n: data.seeds })],
    [say("first"), data.runs[0]?.name],
  ],
);
drawRanking();
drawAgreement(data.agreement);
drawFailed(data.failed);
drawMethod();
drawContents();
