// The page for `shiwake stories`: a front page, and the stories along a time axis.

import { countedFact } from "report/controls";
import { data, documents } from "report/data";
import { drawDocuments } from "report/documents";
import { say } from "report/format";
import { drawContents, drawMasthead } from "report/frame";
import { drawFrontPage, styleOf } from "report/front";
import { drawHandout } from "report/handout";
import { drawMethod } from "report/method";
import { UNITS } from "report/periods";
import { storyChip } from "report/reader";
import { daysText } from "report/moments";
import { drawTimeline } from "report/timeline";

/** The time axis starts in the shortest unit that makes no more bars than this. */
const USUAL_BARS = 120;

const members = d3.group(documents, ({ story }) => story);
const isContinued = data.in_new < data.articles;

function drawStoriesOverTime() {
  const daysOf = ({ story }) =>
    members
      .get(story)
      .filter(({ date }) => date)
      .map(({ date }) => [date, 1]);
  const describe = (story) => ({
    facet: "story",
    value: story.story,
    name: story.title,
    chip: () => storyChip(story),
    style: styleOf(story),
    days: daysOf(story),
  });
  const series = data.stories.map(describe).filter(({ days }) => days.length > 0);
  const span = d3.extent(
    series.flatMap(({ days }) => days),
    ([day]) => day,
  );
  if (series.length === 0) return;
  const fits = ([, { interval }]) =>
    interval.count(new Date(span[0]), new Date(span[1])) <= USUAL_BARS;
  drawTimeline({
    series,
    span,
    unit: [...UNITS].find(fits)?.[0] ?? "year",
    others: [[{ period: "none" }, data.undated]],
  });
}

drawMasthead(say("stories_headline", { n: data.articles, k: data.story_count }), [
  [say("period"), daysText(...data.days)],
  countedFact(say("is_new"), { new: 1 }, isContinued ? data.in_new : 0),
  countedFact(say("is_alone"), { alone: 1 }, data.alone),
  countedFact(say("duplicates"), { duplicate: 1 }, data.duplicates),
]);
drawFrontPage();
drawStoriesOverTime();
drawDocuments();
drawHandout();
drawMethod();
drawContents();
