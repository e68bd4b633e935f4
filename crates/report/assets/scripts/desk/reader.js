// An article's stored text.

import { get } from "report/desk/api";
import { watchTags, webLink } from "report/desk/clips";
import { latestOnly, pageLink, storyPage } from "report/desk/parts";
import { definitions, el } from "report/dom";
import { say } from "report/format";
import { momentText } from "report/moments";
import { setUpSheet } from "report/sheet";
import { follow, state } from "report/state";

const title = (text) => el("h2", { id: "reader-title", lang: "ja" }, text);

const contents = ([clip, body]) => [
  title(clip.title),
  body ? el("p.body", { lang: "ja" }, body) : el("p.note.body", {}, say("headline_only")),
  definitions("ledger", [
    [say("date"), momentText(clip)],
    [say("outlet"), clip.outlet],
    [say("url"), webLink(clip, clip.url)],
    [say("watches"), clip.watches.length > 0 && el("span.about", {}, watchTags(clip.watches))],
    [say("story"), pageLink("a", storyPage(clip.story), say("open_timeline"))],
    [say("id"), `No.${clip.article}`],
  ]),
];

export function setUpReader() {
  const show = setUpSheet(["read"]);
  const open = latestOnly(
    async () => state.read && contents(await get("article", { number: state.read })),
    show,
    (error) => show([title(say("not_loaded")), el("p.bad", {}, error.message)]),
  );
  follow("reader", open);
}
