// The watches in their order, each with how it is doing.

import { get } from "report/desk/api";
import { configure, redraw, showFailure } from "report/desk/feedback";
import { heading, pageLink } from "report/desk/parts";
import { definitions, el, pagedTable, setChildren } from "report/dom";
import { formatCount, formatList, formatShare, say } from "report/format";

const WEEKS_SHOWN = 4;

function figures({ name, judged, precision, recall, weeks }) {
  const measured = say("measured", {
    precision: formatShare(precision),
    recall: formatShare(recall),
    n: judged,
  });
  const renderRow = ({ week, picks, yes, no }) => [
    el("th", { scope: "row" }, week ?? say("no_date")),
    [picks, yes, no].map((count) => el("td", {}, formatCount(count))),
  ];
  const table = {
    label: name,
    headings: [say("week_of"), say("picks"), "○", "×"],
    rows: weeks.toReversed(),
    renderRow,
    pageSize: WEEKS_SHOWN,
  };
  return [
    el("p.note", {}, judged > 0 ? measured : say("unmeasured")),
    weeks.length > 0 && pagedTable("plain", table),
  ];
}

function card({ name, always, never, words, stories }, place, count) {
  const shift = (by, sign, words) => {
    const onclick = async () =>
      (await configure({ watch: [name, { position: place + 1 + by }] }, say("saved"))) && redraw();
    const isPossible = place + by >= 0 && place + by < count;
    return (
      isPossible &&
      el(
        "button.outlined",
        {
          id: `shift${by}-${encodeURIComponent(name)}`,
          "aria-label": words,
          title: words,
          onclick,
        },
        sign,
      )
    );
  };
  return el(
    "article.card.watch",
    {},
    el("h2", { lang: "ja" }, name),
    definitions("rules", [
      [say("always"), always],
      [say("words"), formatList(words, 30)],
      [say("never"), never],
      [say("follows"), formatList(stories, 10)],
    ]),
    el(
      "div.tools",
      {},
      pageLink("a.outlined.edit", { page: "watch", edit: name }, say("edit")),
      pageLink("a.outlined", { page: "search", watch: name }, say("articles_title")),
      shift(-1, "↑", say("move_up", { watch: name })),
      shift(1, "↓", say("move_down", { watch: name })),
    ),
    el("div.figures"),
  );
}

export async function watchesPage({ watches }) {
  const cards = new Map(
    watches.map((watch, place) => [watch.name, card(watch, place, watches.length)]),
  );
  // Cross-validation takes a moment, and the page does not wait for it.
  get("watches").then(
    (report) =>
      report.watches.forEach(
        (status) =>
          cards.has(status.name) && setChildren(cards.get(status.name).lastChild, figures(status)),
      ),
    (error) => showFailure(say("not_loaded"), error),
  );
  const adding = pageLink("a.outlined.primary", { page: "watch" }, say("new_watch"));
  return {
    title: say("watches"),
    content: [
      heading(
        "desk.toml",
        say("watches"),
        el("p.hint", {}, say("watches_hint")),
        el("div.tools", {}, adding),
      ),
      el("div.cards.after", {}, [...cards.values()]),
    ],
  };
}
