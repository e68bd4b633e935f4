//! Finds the reports of a gauge that is read each day, such as a share index or a rate.
//!
//! Every outlet words them its own way. But they open with one subject, draw on the same words
//! day after day, and have figures that no other day has.

use super::Headline;
use crate::sketch::{Kind, term};
use foldhash::HashMap;

/// A gauge is read on so many days at least, and on this share of them, weekends included.
const MIN_DAYS: usize = 4;
const MIN_SHARE_OF_DAYS: f32 = 0.5;
/// This share of a subject's headlines must be clear readings.
const MIN_SHARE: f32 = 0.33;
/// The share of a clear reading's words that other days have too, and that of any other report.
const USUAL_WORDS: [f32; 2] = [0.55, 0.3];
/// A figure that is above those before it so often is a toll, although some are corrected.
const MOSTLY_RISING: f32 = 0.85;
/// A day with so many times the usual number of reports is news, as a crash is.
const BURST: usize = 3;

/// Which of `headlines`, which open with one word, report a gauge.
pub(super) fn among(headlines: &[&Headline], by_day: &[&[&Headline]]) -> Vec<bool> {
    let has_measure = |headline: &Headline| headline.member.sketch.wording.has_measure();
    let is_enough = |count: usize| count as f32 >= MIN_SHARE * headlines.len() as f32;
    if !is_enough(headlines.iter().filter(|headline| has_measure(headline)).count()) {
        return Vec::new();
    }
    let days = days_of_terms(by_day);
    let is_own = |feature: u32| Kind::of(feature) == Kind::Figure && days[&term(feature)] == 1;
    let is_clear = |headline: &&&Headline| {
        has_measure(headline)
            && headline.features().any(is_own)
            && usual_share(headline, &days) >= USUAL_WORDS[0]
    };
    let figures = |day: &&[&Headline]| -> Vec<u16> {
        day.iter().filter(is_clear).filter_map(|h| h.member.sketch.wording.figure()).collect()
    };
    let readings: Vec<Vec<u16>> = by_day.iter().map(figures).collect();
    let highest: Vec<u16> = readings.iter().filter_map(|day| day.iter().max().copied()).collect();
    let span = headlines[headlines.len() - 1].day - headlines[0].day + 1;
    if highest.len() < MIN_DAYS.max((MIN_SHARE_OF_DAYS * span as f32) as usize)
        || !is_enough(readings.iter().map(Vec::len).sum())
        || mostly_rises(&highest)
    {
        return Vec::new();
    }
    let mut counts: Vec<usize> = by_day.iter().map(|day| day.len()).collect();
    counts.sort_unstable();
    let most = BURST * counts[counts.len() / 2];
    let each = by_day.iter().flat_map(|day| day.iter().map(move |headline| (day.len(), headline)));
    each.map(|(count, headline)| count <= most && usual_share(headline, &days) >= USUAL_WORDS[1])
        .collect()
}

/// The share of its words, beside the subject, that headlines of other days have too.
fn usual_share(headline: &Headline, days: &HashMap<u32, usize>) -> f32 {
    let is_word = |&word: &u32| Kind::of(word).is_word() && Some(term(word)) != headline.subject;
    let words = || headline.features().filter(is_word);
    words().filter(|&word| days[&term(word)] > 1).count() as f32 / words().count().max(1) as f32
}

fn mostly_rises(figures: &[u16]) -> bool {
    let above_earlier = |(at, figure): (usize, &u16)| {
        figures[..at].iter().filter(|&earlier| earlier < figure).count()
    };
    let rising: usize = figures.iter().enumerate().map(above_earlier).sum();
    rising as f32 >= MOSTLY_RISING * (figures.len() * (figures.len() - 1) / 2) as f32
}

/// On how many days each term is in a headline.
fn days_of_terms(by_day: &[&[&Headline]]) -> HashMap<u32, usize> {
    let mut days = HashMap::default();
    for day in by_day {
        let mut features: Vec<u32> =
            day.iter().flat_map(|headline| headline.features()).map(term).collect();
        features.sort_unstable();
        features.dedup();
        features.into_iter().for_each(|feature| *days.entry(feature).or_default() += 1);
    }
    days
}
