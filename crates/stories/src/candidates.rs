//! The few pairs that are worth scoring. All pairs would be quadratic.

use crate::profile::{Profile, WINDOW_DAYS, keep_heaviest};
use foldhash::HashMap;
use rayon::prelude::*;

/// The features under which a group is indexed.
const INDEXED: usize = 20;
/// The entries looked at on each side of a group's own, in the order of days.
const REACH: usize = 24;
const CANDIDATES: usize = 10;
const LARGE_STORY: f32 = 10.0;
/// A group is known by each name that this share of its headlines have.
const KNOWN_BY_SHARE: f32 = 0.3;
/// How many of the largest stories under one name are tried, of those with news in so many days.
const STORIES_PER_NAME: usize = 2;
const RECENT_DAYS: i32 = 7;

/// Pairs of indices, the lower first, each with one from `first_new` on.
pub(crate) fn pairs(profiles: &[Profile], first_new: usize) -> Vec<(u32, u32)> {
    let indexed = |profile: &Profile| {
        let mut features = profile.features.clone();
        keep_heaviest(&mut features, INDEXED);
        features
    };
    let day = |profile: &Profile| profile.span.map_or(i32::MAX, |span| span.last);
    let spans: Vec<_> =
        profiles.iter().map(|p| p.span.map(|span| (span.first, span.last))).collect();
    let mut index: Vec<(u32, i32, u32, f32)> = (profiles.par_iter().enumerate())
        .flat_map_iter(|(at, p)| {
            indexed(p).into_iter().map(move |(f, weight)| (f, day(p), at as u32, weight / p.norm))
        })
        .collect();
    index.par_sort_unstable_by_key(|&(feature, day, at, _)| (feature, day, at));
    // Where each new group's own entries stand, by group.
    let places = index.iter().zip(0..).filter(|(entry, _)| entry.2 as usize >= first_new);
    let mut places: Vec<(u32, u32)> = places.map(|(entry, place)| (entry.2, place)).collect();
    places.par_sort_unstable();

    let nearest = |products: &mut Vec<(u32, f32)>, entries: &[(u32, u32)]| {
        let at = entries[0].0;
        let is_near = |other: u32| {
            let both = spans[at as usize].zip(spans[other as usize]);
            both.is_none_or(|(a, b)| (a.0 - b.1).max(b.0 - a.1) <= WINDOW_DAYS)
        };
        products.clear();
        for own in entries.iter().map(|&(_, place)| place as usize) {
            let (feature, .., weight) = index[own];
            let around = &index[own.saturating_sub(REACH)..index.len().min(own + REACH + 1)];
            let found = around
                .iter()
                .filter(|&&(f, _, other, _)| f == feature && other != at && is_near(other));
            products.extend(found.map(|&(_, _, other, theirs)| (other, weight * theirs)));
        }
        products.sort_by_key(|&(other, _)| other);
        let sum = |run: &[(u32, f32)]| (run[0].0, run.iter().map(|(_, product)| product).sum());
        let mut sums = products.chunk_by(|a, b| a.0 == b.0).map(sum).collect();
        keep_heaviest(&mut sums, CANDIDATES);
        sums.into_iter().map(move |(other, _)| (other.min(at), other.max(at)))
    };
    let found = places.par_chunk_by(|a, b| a.0 == b.0).map_init(Vec::new, nearest);
    let mut pairs: Vec<(u32, u32)> = found.flatten_iter().collect();
    pairs.par_sort_unstable();
    pairs.dedup();
    pairs
}

/// Each group that `has_news`, with the larger stories whose name is in its headlines. Such a story
/// is about too many things to be the nearest to any one article.
pub(crate) fn with_large_stories(
    profiles: &[Profile],
    has_news: impl Fn(usize) -> bool,
) -> Vec<(u32, u32)> {
    let mut large: Vec<(u32, &Profile)> =
        (0..).zip(profiles).filter(|(_, story)| story.size >= LARGE_STORY).collect();
    large.sort_by(|a, b| b.1.size.total_cmp(&a.1.size));
    let mut by_name = HashMap::<u32, Vec<u32>>::default();
    for (at, story) in large {
        names(story).for_each(|name| by_name.entry(name).or_default().push(at));
    }
    let mut pairs = Vec::new();
    for (at, group) in (0..).zip(profiles).filter(|&(at, _)| has_news(at as usize)) {
        let is_near = |&&story: &&u32| {
            let gaps = profiles[story as usize].gaps(group);
            gaps.is_none_or(|(gap, _)| gap <= RECENT_DAYS)
        };
        for stories in names(group).filter_map(|name| by_name.get(&name)) {
            let larger = stories.iter().take_while(|&&story| story != at);
            pairs.extend(larger.filter(is_near).take(STORIES_PER_NAME).map(|&story| (story, at)));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn names(group: &Profile) -> impl Iterator<Item = u32> {
    group.anchors.iter().filter(|&&(_, share)| share >= KNOWN_BY_SHARE).map(|&(name, _)| name)
}
