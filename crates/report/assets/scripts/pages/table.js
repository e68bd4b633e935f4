// The page for `shiwake table`.

import { clusters } from "report/clusters";
import { clusterChip } from "report/controls";
import { data } from "report/data";
import { drawDocuments } from "report/documents";
import { el, pagedTable, showSection } from "report/dom";
import { formatAmount, formatCount, formatList, formatSigned, percent, say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { heatCell, rowHeading } from "report/heatmap";
import { drawMap } from "report/map";
import { drawMethod } from "report/method";
import { drawOverview } from "report/overview";

const COLUMNS_PER_CARD = 8;
const MEMBERS_PER_CARD = 20;
/** The z-score that gets the strongest shade. */
const FULL_SHADE_Z = 2.5;

/** All cards share one scale, so that their bars can be compared. */
const largestZ = d3.max(clusters, ({ profile }) => Math.abs(profile[0]?.z ?? 0)) || 1;

function profileDetail({ column, mean, overall }) {
  return say("profile_detail", {
    column,
    mean: formatAmount(mean),
    overall: formatAmount(overall),
  });
}

function profileBars(cluster) {
  const row = (entry) =>
    el(
      "li",
      { title: profileDetail(entry) },
      el("span.name", { lang: "ja" }, entry.column),
      el(entry.z < 0 ? "span.swing.below" : "span.swing", {
        style: { "--length": percent(Math.abs(entry.z) / largestZ / 2) },
      }),
      el("span.note", {}, formatSigned(entry.z)),
    );
  return el("ul.profile", {}, cluster.profile.slice(0, COLUMNS_PER_CARD).map(row));
}

function drawProfiles() {
  const profiles = clusters.map(({ profile }) => d3.group(profile, ({ column }) => column));
  // Two columns may have one name, so each entry is taken once.
  const rows = data.columns.map((column) => profiles.map((profile) => profile.get(column).shift()));
  const cell = (entry) =>
    heatCell(
      entry.z / FULL_SHADE_Z,
      [formatAmount(entry.mean), el("small", {}, formatSigned(entry.z))],
      {
        warm: entry.z > 0,
      },
    );
  const table = pagedTable("heatmap", {
    label: say("profiles_title"),
    headings: [say("column"), say("overall"), ...clusters.map(clusterChip)],
    rows: d3.sort(rows, (entries) => -d3.max(entries, ({ z }) => Math.abs(z))),
    pageSize: 15,
    renderRow: (entries) => [
      rowHeading(entries[0].column),
      el("td.total", {}, formatAmount(entries[0].overall)),
      entries.map(cell),
    ],
  });
  showSection("profiles", table);
}

drawMasthead(say("table_headline", { n: data.rows, k: clusters.length }), [
  [say("columns"), formatCount(data.columns.length)],
  [say("scale"), say(`scale_${data.scale}`)],
]);
drawOverview({
  countKey: "row_count",
  renderBody: (cluster) => [
    profileBars(cluster),
    el("h4", {}, say("members")),
    el("p.members", { lang: "ja" }, formatList(cluster.members, MEMBERS_PER_CARD)),
  ],
});
drawMap();
drawProfiles();
drawDocuments();
drawMethod(
  ["left_out", "unused_columns", "excluded"].map((key) => [say(key), formatList(data[key], 300)]),
);
drawContents();
