//! What a brief says, in its reader's language and in no form yet.

use crate::printable;
use serde::Serialize;
use shiwake_library::{Brief, BriefSection, BriefStory, Clip, Reason};
use shiwake_report::Wording;

/// A story names so many of its outlets.
const OUTLETS_NAMED: usize = 5;

#[derive(Serialize)]
pub(super) struct Outline {
    pub title: String,
    /// The counts, and what the reader must be warned of.
    pub notes: Vec<String>,
    pub parts: Vec<Part>,
}

/// A watch.
#[derive(Serialize)]
pub(super) struct Part {
    pub title: String,
    pub note: Option<String>,
    pub items: Vec<Item>,
    pub maybes_title: String,
    pub maybes: Vec<Line>,
}

/// A story.
#[derive(Serialize)]
pub(super) struct Item {
    pub status: String,
    pub is_new: bool,
    pub lead: Line,
    pub excerpt: Option<String>,
    pub others: Vec<Line>,
    /// Its counts and outlets, unless it is one article.
    pub summary: Option<String>,
}

/// An article.
#[derive(Serialize)]
pub(super) struct Line {
    pub tag: Option<String>,
    pub title: String,
    pub url: Option<String>,
    /// Its outlet, its time, why it is here, and its number.
    pub facts: String,
}

/// On one line, and with nothing that a terminal would obey.
fn tidy(text: &str) -> String {
    printable(text).trim().to_owned()
}

fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    tidy(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

/// The rule or the words that put an article under its watch.
pub(super) fn why(clip: &Clip, wording: &Wording) -> Option<String> {
    let key = match clip.reason? {
        Reason::Words | Reason::Maybe if clip.words.is_empty() => "why_alike".to_owned(),
        reason => format!("why_{}", reason.name()),
    };
    Some(wording.say(&key, &[("words", &wording.list(&clip.words))]))
}

impl Outline {
    pub fn new(brief: &Brief, wording: &Wording) -> Self {
        let picked: usize = brief.sections.iter().map(|section| section.articles).sum();
        let counts = match (brief.arrived, picked) {
            (0, _) => wording.say("brief_nothing", &[]),
            (n, 0) => wording.say("brief_quiet", &[("n", &n)]),
            (n, _) => wording.say("brief_counts", &[("n", &n), ("picked", &picked)]),
        };
        let warning = (brief.failed_sources > 0)
            .then(|| wording.say("brief_failed", &[("n", &brief.failed_sources)]));
        let days = match brief.first_day.zip(brief.last_day) {
            Some((first, last)) if first == last => format!(" {first}"),
            Some((first, last)) => format!(" {first} – {last}"),
            None => String::new(),
        };
        let setter = Setter { wording, names_days: brief.first_day != brief.last_day };
        let is_shown = |section: &&BriefSection| picked > 0 || !section.maybes.is_empty();
        Self {
            title: wording.say("brief", &[]) + &days,
            notes: [counts].into_iter().chain(warning).collect(),
            parts: brief
                .sections
                .iter()
                .filter(is_shown)
                .map(|section| setter.part(section))
                .collect(),
        }
    }
}

struct Setter<'a> {
    wording: &'a Wording,
    /// Whether the brief spans several days.
    names_days: bool,
}

impl Setter<'_> {
    fn part(&self, section: &BriefSection) -> Part {
        let (say, watch) = (|key| self.wording.say(key, &[]), section.watch.as_deref());
        Part {
            title: watch.map_or_else(|| say("top_stories"), tidy),
            note: match (section.articles, section.elsewhere) {
                (0, 0) => Some(say("watch_quiet")),
                (_, 0) => None,
                (_, n) => Some(self.wording.say("elsewhere", &[("n", &n)])),
            },
            items: section.stories.iter().filter_map(|story| self.item(story, watch)).collect(),
            maybes_title: say("maybes"),
            maybes: section.maybes.iter().map(|clip| self.line(clip, watch, None)).collect(),
        }
    }

    fn item(&self, story: &BriefStory, watch: Option<&str>) -> Option<Item> {
        let (wording, (lead, others)) =
            (self.wording, story.articles[..story.listed].split_first()?);
        let count = |key, n: usize| wording.say(key, &[("n", &n)]);
        let named = &story.outlets[..story.outlets.len().min(OUTLETS_NAMED)];
        let more = (named.len() < story.outlets.len())
            .then(|| format!(" {}", count("and_more", story.outlets.len() - named.len())));
        let has_unlisted = story.listed < story.articles.len();
        let summary = joined([
            story.name.clone(),
            has_unlisted.then(|| count("article_count", story.articles.len())),
            (has_unlisted && !named.is_empty())
                .then(|| wording.list(named) + &more.unwrap_or_default()),
            (story.size as usize > story.articles.len())
                .then(|| count("whole_story", story.size as usize)),
        ]);
        let tag = |clip: &Clip| {
            (story.development == Some(clip.article)).then(|| wording.say("development", &[]))
        };
        Some(Item {
            status: wording.say(story.status, &[]),
            is_new: story.status == "new",
            lead: self.line(lead, watch, None),
            excerpt: Some(tidy(&lead.excerpt)).filter(|excerpt| !excerpt.is_empty()),
            others: others.iter().map(|clip| self.line(clip, watch, tag(clip))).collect(),
            summary: Some(summary).filter(|summary| !summary.is_empty()),
        })
    }

    fn line(&self, clip: &Clip, watch: Option<&str>, tag: Option<String>) -> Line {
        let day =
            clip.date.filter(|_| self.names_days).map(|day| day.strftime("%m-%d").to_string());
        let moment = [day, clip.time.clone()]
            .into_iter()
            .flatten()
            .reduce(|day, time| format!("{day} {time}"));
        let others: Vec<String> =
            clip.watches.iter().filter(|name| Some(name.as_str()) != watch).cloned().collect();
        let also = (!others.is_empty())
            .then(|| self.wording.say("also_in", &[("names", &self.wording.list(&others))]));
        Line {
            tag,
            title: tidy(&clip.title),
            url: clip.url.clone(),
            facts: joined([
                clip.outlet.clone(),
                moment,
                why(clip, self.wording),
                also,
                Some(format!("No.{}", clip.article)),
            ]),
        }
    }
}
