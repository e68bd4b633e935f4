//! The few pairs that are worth scoring. All pairs would be quadratic.

use crate::profile::{Profile, WINDOW_DAYS, keep_heaviest};
use rayon::prelude::*;

/// The features under which a group is indexed.
const INDEXED: usize = 20;
/// The entries looked at on each side of a group's own, in the order of days.
const REACH: usize = 24;
const CANDIDATES: usize = 10;

/// Pairs of indices, the lower first, each with one from `first_new` on.
pub(crate) fn pairs(profiles: &[Profile], first_new: usize) -> Vec<(u32, u32)> {
    let indexed = |profile: &Profile| {
        let mut features = profile.features.clone();
        keep_heaviest(&mut features, INDEXED);
        features
    };
    let day = |profile: &Profile| profile.span.map_or(i32::MAX, |span| span.last);
    let mut index: Vec<(u32, i32, u32, f32)> = (profiles.par_iter().enumerate())
        .flat_map_iter(|(at, p)| {
            indexed(p).into_iter().map(move |(f, weight)| (f, day(p), at as u32, weight / p.norm))
        })
        .collect();
    index.par_sort_unstable_by_key(|&(feature, day, at, _)| (feature, day, at));

    let nearest = |products: &mut Vec<(u32, f32)>, at: usize| {
        let (profile, at) = (&profiles[at], at as u32);
        products.clear();
        for (feature, weight) in indexed(profile) {
            let own = index
                .partition_point(|&(f, d, other, _)| (f, d, other) < (feature, day(profile), at));
            let around = &index[own.saturating_sub(REACH)..index.len().min(own + REACH + 1)];
            let is_near = |other: u32| {
                profile.gaps(&profiles[other as usize]).is_none_or(|(gap, _)| gap <= WINDOW_DAYS)
            };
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
    let found = (first_new..profiles.len()).into_par_iter().map_init(Vec::new, nearest);
    let mut pairs: Vec<(u32, u32)> = found.flatten_iter().collect();
    pairs.par_sort_unstable();
    pairs.dedup();
    pairs
}
