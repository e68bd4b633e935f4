//! Which article of a continuing story adds most to what was known.

use crate::Member;
use crate::sketch::{Kind, Use};
use foldhash::HashMap;

/// The words that a headline is taken to have beyond its own, so that a short one does not win.
const PADDING: f32 = 4.0;

/// So much of an article's own use of a word is no support for it.
const OWN_SAY: f32 = 0.7;

/// For each day of `fresh`, the number of the article that adds most to `known` and to the days
/// before it, and how much, from 0 to 1. A day with nothing before it has none.
pub fn developments(known: &[&Member], fresh: &[&Member]) -> Vec<(u64, f32)> {
    let mut fresh = fresh.to_vec();
    fresh.sort_unstable_by_key(|member| member.order());
    let days: Vec<&[&Member]> = fresh.chunk_by(|a, b| a.day == b.day).collect();
    if days.is_empty() || known.is_empty() && days.len() == 1 {
        return Vec::new();
    }
    let (mut before, mut found) = (holders(known), Vec::new());
    for (at, day) in days.into_iter().enumerate() {
        let today = holders(day);
        if at > 0 || !known.is_empty() {
            let scored =
                day.iter().map(|member| (member.number, adds(member, &before, &today, day.len())));
            found.extend(scored.max_by(|a, b| a.1.total_cmp(&b.1)));
        }
        today.into_iter().for_each(|(feature, count)| *before.entry(feature).or_default() += count);
    }
    found
}

/// How many of these articles have each feature.
fn holders(members: &[&Member]) -> HashMap<u32, f32> {
    let mut holders = HashMap::default();
    for used in members.iter().flat_map(|member| &member.sketch.uses) {
        *holders.entry(used.feature).or_default() += 1.0;
    }
    holders
}

/// A word adds more the fewer earlier articles have it, and the more of today's do: a development
/// is reported by many, and an aside by one.
fn adds(
    member: &Member,
    before: &HashMap<u32, f32>,
    today: &HashMap<u32, f32>,
    count: usize,
) -> f32 {
    let (mut new, mut all) = (0.0, PADDING);
    for &used in &member.sketch.uses {
        let feature = used.feature;
        let support = (today[&feature] - OWN_SAY) / (count as f32 - OWN_SAY);
        new += weight(used) * support / (1.0 + 2.0 * before.get(&feature).unwrap_or(&0.0));
        all += weight(used);
    }
    new / all
}

/// The reader is shown the headline, so that counts most.
fn weight(used: Use) -> f32 {
    let of_kind = match used.kind() {
        Kind::Name | Kind::Figure | Kind::Noun => 1.0,
        Kind::Plain | Kind::Compound => 0.5,
        Kind::Date => 0.0,
    };
    of_kind * if used.in_headline() { 1.0 } else { 0.15 }
}
