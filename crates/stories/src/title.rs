//! A story's title: a plain, recent headline that says what most of it is about.

use crate::figures::{Figure, figures};
use crate::labels::{plain_title, split_label};
use crate::profile::Profile;
use crate::{Headline, Member};
use foldhash::HashMap;

/// Only so many of a story's best headlines are tried for one with no stale figure.
const FINALISTS: usize = 100;
/// A figure may be an update of another with the same unit, if it is within this factor.
const UPDATE_FACTOR: f32 = 5.0;

/// A title should fit the latest day, whose articles count so many times more if they are several.
const LATEST_DAY: f32 = 4.0;

/// A running event has many sides, so there it counts that other outlets tell the same news.
const ECHO: f32 = 0.5;
/// The cosine from which two articles tell the same.
const SAME_NEWS: f32 = 0.4;
/// A story that is less surely a running event than this is not searched for echoes.
const MIN_RUNNING: f32 = 0.4;
/// Nor is a day with fewer headlines than this, or a few stragglers would outdo the title so far.
const MIN_RIVALS: usize = 10;

// What each flaw costs. The unit is the logarithm of the headline's cosine to its story.
const PER_LOG_DAY: f32 = 0.15;
/// For the articles of later days, counted in fours.
const PER_LOG_LATER: f32 = 0.22;
const ROUTINE: f32 = 1.0;
/// For lacking a name that all the headlines of a running event have.
const UNNAMED: f32 = 1.5;
const STALE_FIGURE: f32 = 0.6;
const OPENING_OF_BODY: f32 = 1.0;
const LABEL: f32 = 0.12;
const QUOTE_OR_QUESTION: f32 = 0.08;
const PER_EXTRA_CHAR: f32 = 0.012;
const PER_MISSING_CHAR: f32 = 0.045;
const PLAIN_CHARS: std::ops::RangeInclusive<usize> = 20..=40;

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

    /// How far it lacks the name that most of the story's headlines have.
    fn unnamed(&self, story: &Profile) -> f32 {
        let lacks = |&&(name, _): &&(u32, f32)| self.profile.anchor_share(name).is_none();
        story.anchors.iter().filter(lacks).map(|&(_, share)| share * share).fold(0.0, f32::max)
    }

    /// About how many other outlets told the same on its day.
    fn echoes(&self, candidates: &[Candidate]) -> f32 {
        let mut by_outlet = HashMap::<u32, f32>::default();
        for other in candidates.iter().filter(|other| other.member.day == self.member.day) {
            let outlet = other.member.outlets.first();
            if let Some(&outlet) = outlet.filter(|outlet| !self.member.outlets.contains(outlet)) {
                let nearest = by_outlet.entry(outlet).or_default();
                *nearest = nearest.max(self.profile.cosine(&other.profile).min(SAME_NEWS));
            }
        }
        let mut nearest: Vec<f32> = by_outlet.into_values().collect();
        nearest.sort_unstable_by(f32::total_cmp);
        nearest.into_iter().map(|cosine| (cosine / SAME_NEWS).powi(2)).sum()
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

/// The best title for a story that has these `members`.
pub(crate) fn choose<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    story: &Profile,
    members: &[&Member],
) -> Option<&'c Candidate<'a>> {
    if candidates.len() <= 1 {
        return candidates.first();
    }
    let mut days: Vec<i32> = members.iter().filter_map(|member| member.day).collect();
    days.sort_unstable();
    let is_latest =
        |candidate: &&Candidate| candidate.member.day == story.span.map(|span| span.last);
    let mut latest =
        Profile::of_all(candidates.iter().filter(is_latest).map(|c| c.profile.clone()).collect());
    // One article is no turn in a story, and a full day counts as much as all the rest.
    latest.size *= latest.size.min(LATEST_DAY.max(story.size / latest.size));
    let (running, lately) = (story.running(), story.joined(&latest));
    let merit = |candidate: &Candidate| {
        candidate.merit(&lately, &days) - UNNAMED * running * candidate.unnamed(story)
    };
    let mut ranked: Vec<(f32, &Candidate)> =
        candidates.iter().map(|candidate| (merit(candidate), candidate)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.truncate(FINALISTS);
    if running >= MIN_RUNNING && candidates.len() >= MIN_RIVALS {
        for (merit, candidate) in &mut ranked {
            *merit += ECHO * running * candidate.echoes(candidates).ln_1p();
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    }
    let told: Vec<_> = candidates
        .iter()
        .flat_map(|candidate| candidate.facts().map(|figure| (candidate.moment(), figure)))
        .collect();
    let mut best: Option<(f32, &Candidate)> = None;
    for (merit, candidate) in ranked {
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
