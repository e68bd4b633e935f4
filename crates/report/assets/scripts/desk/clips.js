// One article as a row.

import { pageLink, storyPage } from "report/desk/parts";
import { el } from "report/dom";
import { formatList, say } from "report/format";
import { highlight } from "report/highlight";
import { momentText } from "report/moments";
import { change } from "report/state";

/** The server gives only addresses on the web. This is the second lock. */
export const webLink = ({ url }, text) =>
  /^https?:\/\//i.test(url) &&
  el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);

export const readButton = (clip) =>
  el(
    "button.read",
    { lang: "ja", onclick: () => change({ read: clip.article }) },
    highlight(clip.title, [], clip.words),
  );

function why({ reason, words }) {
  if (!reason) return null;
  const isLearned = reason === "words" || reason === "maybe";
  return say(isLearned && words.length === 0 ? "why_alike" : `why_${reason}`, {
    words: formatList(words, 5),
  });
}

export const watchTags = (names) => names.map((name) => el("span.tag", {}, name));

/** A row that the keys can move to. `watch` is the one that it stands under, if any. */
export function clipRow(clip, { watch, tags, actions, hasExcerpt = true } = {}) {
  const facts = [clip.outlet, momentText(clip), why(clip)].filter(Boolean).join(" · ");
  return el(
    "li.clip",
    { id: `article-${clip.article}`, tabindex: -1, "data-article": clip.article },
    el(
      "div",
      {},
      el("p.headline", {}, tags, readButton(clip)),
      hasExcerpt &&
        clip.excerpt &&
        el("p.excerpt", { lang: "ja" }, highlight(clip.excerpt, [], clip.words)),
      el(
        "p.note.about",
        {},
        el("span", {}, facts),
        watchTags(clip.watches.filter((name) => name !== watch)),
        pageLink("a.to-story", storyPage(clip.story), say("story")),
        webLink(clip, say("original")),
        el("strong.verdict"),
      ),
    ),
    actions,
  );
}
