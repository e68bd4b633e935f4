//! A story's title: a plain, recent headline that says what most of it is about.

use crate::figures::{Figure, figures};
use crate::profile::Profile;
use crate::{Headline, Member};

const BRACKETS: [(char, char); 8] = [
    ('【', '】'),
    ('[', ']'),
    ('［', '］'),
    ('〈', '〉'),
    ('<', '>'),
    ('＜', '＞'),
    ('《', '》'),
    ('〔', '〕'),
];
/// A label with one of these says how the news is told, and not what it is.
const GENRES: [&str; 17] = [
    "速報",
    "続報",
    "詳報",
    "詳細",
    "独自",
    "動画",
    "映像",
    "写真",
    "画像",
    "解説",
    "中継",
    "ライブ",
    "LIVE",
    "更新",
    "特集",
    "全文",
    "スクープ",
];
/// Only so many of a story's best headlines are tried for one with no stale figure.
const FINALISTS: usize = 100;
/// A figure may be an update of another with the same unit, if it is within this factor.
const UPDATE_FACTOR: f32 = 5.0;

/// A title should fit the latest day, whose articles count so many times more if they are several.
const LATEST_DAY: f32 = 4.0;

// What each flaw costs. The unit is the logarithm of the headline's cosine to its story.
const PER_LOG_DAY: f32 = 0.15;
/// For the articles of later days, counted in fours.
const PER_LOG_LATER: f32 = 0.22;
const ROUTINE: f32 = 1.0;
const STALE_FIGURE: f32 = 0.6;
const OPENING_OF_BODY: f32 = 1.0;
const LABEL: f32 = 0.12;
const QUOTE_OR_QUESTION: f32 = 0.08;
const PER_EXTRA_CHAR: f32 = 0.012;
const PER_MISSING_CHAR: f32 = 0.045;
const PLAIN_CHARS: std::ops::RangeInclusive<usize> = 20..=40;

/// The name in brackets that opens a headline, and the rest.
pub(crate) fn split_label(headline: &str) -> Option<(&str, &str)> {
    let inside = |&(open, close): &(char, char)| headline.strip_prefix(open)?.split_once(close);
    BRACKETS.iter().find_map(inside)
}

/// A headline without labels such as 【速報】, and without a site's section after a bar.
pub fn plain_title(headline: &str) -> &str {
    let mut title = headline.trim();
    while let Some(shorter) = without_one_label(title).map(str::trim).filter(|t| !t.is_empty()) {
        title = shorter;
    }
    title
}

fn without_one_label(title: &str) -> Option<&str> {
    const MAX_LABEL_CHARS: usize = 12;
    let is_short = |label: &str| label.chars().nth(MAX_LABEL_CHARS).is_none();
    let is_genre = |label: &str| is_short(label) && GENRES.iter().any(|word| label.contains(word));
    let all_brackets = || BRACKETS.into_iter().chain([('(', ')'), ('（', '）')]);
    let in_brackets = all_brackets().find_map(|(open, close)| {
        let before = title.strip_prefix(open).and_then(|rest| rest.split_once(close));
        let after = title.strip_suffix(close).and_then(|rest| rest.rsplit_once(open));
        let mut parts = before.into_iter().chain(after.map(|(rest, label)| (label, rest)));
        parts.find(|&(label, _)| is_genre(label)).map(|(_, rest)| rest)
    });
    let before_colon = || {
        let (label, rest) = title.split_once([':', '：', '／', '/', ' ', '\u{3000}'])?;
        ["速報", "続報", "詳報", "独自"].contains(&label).then_some(rest)
    };
    let before_section = || {
        let (rest, section) = title.rsplit_once(" | ").or_else(|| title.rsplit_once('｜'))?;
        (is_short(section) && section.len() < rest.len()).then_some(rest)
    };
    in_brackets.or_else(before_colon).or_else(before_section)
}

/// A headline that could be a story's title.
pub(crate) struct Candidate<'a> {
    pub member: &'a Member,
    pub headline: Headline,
    /// Its article's profile.
    pub profile: Profile,
}

impl Candidate<'_> {
    /// When it was published, as far as that is known.
    fn moment(&self) -> (Option<i32>, u32, Option<u16>) {
        (self.member.day, self.member.run, self.member.minute)
    }

    fn facts(&self) -> impl Iterator<Item = Figure> {
        figures(&self.headline.text).filter(|figure| !figure.is_date)
    }

    fn merit(&self, story: &Profile, days: &[i32]) -> f32 {
        let (mut shared, mut squares) = (1e-6, 1e-6);
        for used in self.member.sketch.uses.iter().filter(|used| used.in_headline()) {
            let weight = self.profile.weight_of(used.feature);
            shared += weight * story.weight_of(used.feature);
            squares += weight * weight;
        }
        // The article counts too, since a headline alone may be a few words that all others have.
        let typical =
            (shared / squares.sqrt()).ln().midpoint((self.profile.mean_cosine(story) + 1e-6).ln());
        let age = story.span.zip(self.member.day).map_or(0, |(span, day)| span.last - day);
        let up_to_it = days.partition_point(|&day| self.member.day.is_none_or(|own| day <= own));
        typical
            - PER_LOG_DAY * (age as f32).ln_1p()
            - PER_LOG_LATER * ((days.len() - up_to_it) as f32 / 4.0).ln_1p()
            - flaws(&self.headline)
            - f32::from(self.member.is_routine) * ROUTINE
    }
}

fn flaws(headline: &Headline) -> f32 {
    let title = plain_title(&headline.text);
    let length = title.chars().count();
    let (missing, extra) =
        (PLAIN_CHARS.start().saturating_sub(length), length.saturating_sub(*PLAIN_CHARS.end()));
    let teases =
        title.starts_with(['「', '“', '"', '『']) || title.contains(['?', '？', '!', '！']);
    f32::from(headline.is_body) * OPENING_OF_BODY
        + f32::from(split_label(title).is_some()) * LABEL
        + f32::from(teases) * QUOTE_OR_QUESTION
        + missing as f32 * PER_MISSING_CHAR
        + extra as f32 * PER_EXTRA_CHAR
}

/// The best title for a story whose articles have these `days`, which are sorted.
pub(crate) fn choose<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    story: &Profile,
    days: &[i32],
) -> Option<&'c Candidate<'a>> {
    if candidates.len() <= 1 {
        return candidates.first();
    }
    let is_latest =
        |candidate: &&Candidate| candidate.member.day == story.span.map(|span| span.last);
    let mut latest =
        Profile::of_all(candidates.iter().filter(is_latest).map(|c| c.profile.clone()).collect());
    // One article is no turn in a story, and a full day counts as much as all the rest.
    latest.size *= latest.size.min(LATEST_DAY.max(story.size / latest.size));
    let story = &story.joined(&latest);
    let mut ranked: Vec<(f32, &Candidate)> =
        candidates.iter().map(|candidate| (candidate.merit(story, days), candidate)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let told: Vec<_> = candidates
        .iter()
        .flat_map(|candidate| candidate.facts().map(|figure| (candidate.moment(), figure)))
        .collect();
    let mut best: Option<(f32, &Candidate)> = None;
    for (merit, candidate) in ranked.into_iter().take(FINALISTS) {
        let is_stale = candidate.facts().any(|figure| is_stale(figure, &told));
        let merit = merit - f32::from(is_stale) * STALE_FIGURE;
        if best.is_none_or(|(highest, _)| merit > highest) {
            best = Some((merit, candidate));
        }
        if !is_stale {
            break;
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// Whether a like figure was told later than this one last was. Between two of one moment, the
/// larger counts as later, since tolls rise.
fn is_stale<M: Ord + Copy>(figure: Figure, told: &[(M, Figure)]) -> bool {
    let is_like = |other: &Figure| {
        other.unit == figure.unit
            && other.value.max(figure.value) <= UPDATE_FACTOR * other.value.min(figure.value)
    };
    let alike = told.iter().filter(|(_, other)| is_like(other));
    let latest = alike.max_by(|a, b| a.0.cmp(&b.0).then(a.1.value.total_cmp(&b.1.value)));
    latest.is_some_and(|(_, latest)| latest.value != figure.value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_title_loses_its_genre_and_keeps_its_subject() {
        for (headline, title) in [
            ("【速報】【独自】工場で火災", "工場で火災"),
            ("速報：工場で火災（動画あり）", "工場で火災"),
            ("＜詳報＞工場で火災が起きた | 社会", "工場で火災が起きた"),
            ("【汐見地震】断水が続く", "【汐見地震】断水が続く"),
            ("速報値は2%増", "速報値は2%増"),
            ("【速報】", "【速報】"),
        ] {
            assert_eq!(plain_title(headline), title);
        }
    }
}
