// One document or one story, in a sheet over the page. It is in the address, so Back closes it.

import { clusterOf, clusterText, clusters, colourStyle, subtopicOf } from "report/clusters";
import { clusterChip, filterButton } from "report/controls";
import { copiesOf, documents, everyDocument, storiesByNumber, titleOf } from "report/data";
import { byId, definitions, el, paged } from "report/dom";
import { formatShare, formatShort, say } from "report/format";
import { highlight } from "report/highlight";
import { shownTitle } from "report/ranking";
import { searchWords } from "report/search";
import { setUpSheet } from "report/sheet";
import { change, follow, state } from "report/state";
import { momentText } from "report/moments";
import { storyTimeline, timelineOf } from "report/story";

const COPIES_PER_PAGE = 20;

/** Marks the keywords of the document's story or cluster, and the words that are searched for. */
export const highlightIn = (doc, text) =>
  highlight(
    text,
    (storiesByNumber.get(doc.story) ?? clusterOf(doc.cluster)).keywords,
    searchWords(state.q),
  );

/** Only web addresses become links: `javascript:` and the like stay text. */
function linkOrText(url) {
  if (!/^https?:\/\//i.test(url)) return url;
  return el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, url);
}

export function sourceText({ source, row }) {
  return source && row != null ? say("source_row", { source, row: String(row) }) : source;
}

export const openReader = (doc) => change({ read: doc.index });

export const openStory = (number) => change({ timeline: number, read: null });

export const readButton = (doc, content = titleOf(doc)) =>
  el("button.read", { lang: "ja", onclick: () => openReader(doc) }, content);

export function storyChip({ story: number }) {
  const story = storiesByNumber.get(number);
  return (
    story && filterButton("chip", { story: number }, el("span.name", { lang: "ja" }, story.title))
  );
}

export function copyList(copies) {
  const list = el("ul");
  const item = (doc) =>
    el("li", {}, readButton(doc), " ", el("span.note", {}, sourceText(doc) ?? doc.id));
  return [list, paged(list, copies, item, COPIES_PER_PAGE)];
}

/** The article before or after this one in its story. */
function neighbour(doc, step) {
  const docs = storiesByNumber.has(doc.story) ? timelineOf(doc.story) : [];
  return docs[docs.indexOf(doc) + step];
}

/** Back leaves a story in one step, however far it was read. */
const stepTo = (doc) => doc && change({ read: doc.index }, { replaces: true });

function steps(doc) {
  const docs = timelineOf(doc.story);
  const button = (id, step, words) => {
    const other = neighbour(doc, step);
    const attributes = { id, disabled: other ? null : "", onclick: () => stepTo(other) };
    return el("button.outlined", attributes, words);
  };
  return el(
    "div.steps",
    {},
    button("reader-previous", -1, say("previous")),
    el("span.note", {}, `${docs.indexOf(doc) + 1} / ${docs.length}`),
    button("reader-next", 1, say("next")),
    el("button.outlined", { onclick: () => openStory(doc.story) }, say("open_timeline")),
  );
}

const storyContents = (story) => [
  el("h2", { id: "reader-title", lang: "ja" }, shownTitle(story)),
  storyTimeline(story, readButton),
];

function contents(doc) {
  const cluster = clusterOf(doc.cluster);
  const body = doc.text ?? doc.excerpt;
  const copies = copiesOf.get(doc.index);
  const second = [
    clusterChip(clusterOf(doc.second)),
    doc.second_confidence != null && ` ${formatShare(doc.second_confidence)}`,
  ];
  return [
    storiesByNumber.has(doc.story) && steps(doc),
    clusters.length > 0 && clusterChip(cluster),
    el("h2", { id: "reader-title", lang: "ja" }, titleOf(doc)),
    doc.excerpt?.endsWith("…") && !doc.text && el("p.note", {}, say("is_excerpt")),
    body && el("p.body", { lang: "ja", style: colourStyle(cluster) }, highlightIn(doc, body)),
    definitions("ledger", [
      [say("story"), storyChip(doc)],
      [say("label"), doc.label],
      [say("placed_with"), doc.placed_with],
      [say("confidence"), doc.confidence != null && formatShare(doc.confidence)],
      [
        say("fit"),
        doc.fit != null && `${formatShort(doc.fit)}${doc.novel ? ` · ${say("is_novel")}` : ""}`,
      ],
      [
        say("subtopics"),
        doc.subtopic &&
          filterButton("chip", { subtopic: doc.subtopic }, clusterText(subtopicOf(doc.subtopic))),
      ],
      [say("second"), doc.second != null && second],
      [say("date"), momentText(doc)],
      [say("outlet"), doc.outlet],
      ...Object.entries(doc.own ?? {}),
      [say("url"), doc.url && linkOrText(doc.url)],
      [say("source"), sourceText(doc)],
      [say("id"), doc.id],
      [
        say("duplicate_of"),
        doc.original != null ? readButton(documents[doc.original]) : doc.duplicate_of,
      ],
      [say("duplicates"), copies && copyList(copies)],
    ]),
  ];
}

export function setUpReader() {
  const show = setUpSheet(["timeline", "read"]);
  const openDocument = () => /^\d+$/.test(state.read) && everyDocument[state.read];
  byId("reader").addEventListener("keydown", ({ key, altKey, metaKey }) => {
    const [doc, step] = [openDocument(), { ArrowLeft: -1, ArrowRight: 1 }[key]];
    if (doc && step && !altKey && !metaKey) stepTo(neighbour(doc, step));
  });
  follow("reader", () => {
    const [doc, story] = [openDocument(), storiesByNumber.get(Number(state.timeline))];
    show(doc ? contents(doc) : story && storyContents(story));
  });
}
