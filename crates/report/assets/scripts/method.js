// How the result was made: command, settings, the choice of k and the files skipped.

import { data } from "report/data";
import { definitions, el, showSection, svg } from "report/dom";
import { formatList, formatScore, say } from "report/format";

function candidatesChart({ candidates, chosen, close }) {
  const [width, height, left, bottom, inset] = [420, 150, 46, 26, 12];
  const points = d3.sort(
    candidates.filter(({ score }) => score != null),
    ({ k }) => k,
  );
  const x = d3.scaleLinear(
    d3.extent(points, ({ k }) => k),
    [left + inset, width - inset],
  );
  const y = d3
    .scaleLinear(
      d3.extent(points, ({ score }) => score),
      [height - bottom, inset],
    )
    .nice(3);
  const dot = ({ k, score }) => {
    const kind = k === chosen ? "chosen" : close?.includes(k) ? "close" : "tried";
    const attributes = { class: kind, cx: x(k), cy: y(score), r: kind === "tried" ? 2.5 : 5 };
    return svg("circle", attributes, svg("title", {}, `${k}: ${formatScore(score)}`));
  };
  const gridLine = (score) => [
    svg("line", { x1: left, x2: width, y1: y(score), y2: y(score) }),
    svg("text", { x: left - 6, y: y(score) + 4, "text-anchor": "end" }, y.tickFormat(3)(score)),
  ];
  const tick = (k) => svg("text", { x: x(k), y: height - 6, "text-anchor": "middle" }, k);
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("k_chart") },
    y.ticks(3).map(gridLine),
    x.ticks(8).filter(Number.isInteger).map(tick),
    svg("path", {
      d: d3.line(
        ({ k }) => x(k),
        ({ score }) => y(score),
      )(points),
    }),
    points.map(dot),
  );
  return el("figure.candidates", {}, el("figcaption.note", {}, say("k_chart")), chart);
}

function choiceOfK(choice) {
  const others = (choice.close ?? []).filter((k) => k !== choice.chosen);
  return [
    say(choice.automatic ? "k_automatic" : "k_given", { k: choice.chosen }),
    others.length > 0 && ` ${say("k_close", { list: formatList(others, 10) })}`,
    choice.candidates?.length > 1 && candidatesChart(choice),
  ];
}

/** Only counted, since the names of files that were not read are nobody else's business. */
const skippedText = (skipped) =>
  Object.entries(skipped)
    .map(([kind, n]) => say(`skipped_${kind}`, { n }))
    .join(" ");

export const foldedSettings = (settings) =>
  el("details", {}, el("summary", {}, say("show_settings")), el("pre", { tabindex: 0 }, settings));

/** `extra` are a page's own [term, value] pairs. */
export function drawMethod(extra = []) {
  const { caveats, command, inputs, k, fitted, settings, skipped, seed, version } = data.run;
  showSection(
    "method",
    definitions("ledger", [
      [
        say("command"),
        command && [
          el("pre.command", { tabindex: 0 }, command),
          caveats.map((caveat) => el("p.note", {}, say(`caveat_${caveat}`))),
        ],
      ],
      [say("inputs"), formatList(inputs, 50)],
      [say("k"), k && choiceOfK(k)],
      [say("fitted"), fitted != null && say("article_count", { n: fitted })],
      ...extra,
      [say("settings"), settings && foldedSettings(settings)],
      [say("skipped"), skippedText(skipped)],
      [say("seed"), seed],
      [say("version"), `shiwake ${version}`],
    ]),
  );
}
