//! Joins groups two at a time, best score first.

use crate::candidates;
use crate::profile::{Profile, keep_heaviest};
use crate::rarity::Rarity;
use crate::score::score;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A joined group is scored against this many of its parts' candidates, which keeps time linear.
const MAX_NEIGHBOURS: usize = 160;
/// A pair that scores this far under zero will not be lifted above it by any join.
const HOPELESS: f32 = -2.5;

/// How often the large stories that have formed are tried against the groups that are left.
const ROUNDS: usize = 3;

/// Two profiles, the earlier first, with their score and their cosine.
type Pair = (u32, u32, f32, f32);

struct Group {
    profile: Profile,
    /// Candidates, each with the best cosine between two articles.
    neighbours: Vec<(u32, f32)>,
}

/// The groups that `profiles` form: each one's profile and members. Two profiles from before
/// `first_new` were already kept apart, and are joined only through a new one.
pub(crate) fn join(
    mut profiles: Vec<Profile>,
    first_new: usize,
    rarity: &Rarity,
) -> Vec<(Profile, Vec<usize>)> {
    let mut pairs = scored(&profiles, candidates::pairs(&profiles, first_new), rarity);
    follow_decisions(&mut profiles, first_new, &pairs);
    pairs.retain(|&(a, b, ..)| !profiles[a as usize].is_parted_from(&profiles[b as usize]));
    let (mut profiles, mut members) = join_pairs(profiles, pairs, rarity);
    for _ in 0..ROUNDS {
        let has_news = |group: usize| members[group].iter().any(|&at| at >= first_new);
        let pairs = scored(&profiles, candidates::with_large_stories(&profiles, has_news), rarity);
        if pairs.iter().all(|&(.., score, _)| score <= 0.0) {
            break;
        }
        let parts;
        (profiles, parts) = join_pairs(profiles, pairs, rarity);
        let of_parts = |parts: Vec<usize>| {
            parts.into_iter().flat_map(|part| std::mem::take(&mut members[part])).collect()
        };
        members = parts.into_iter().map(of_parts).collect();
    }
    profiles.into_iter().zip(members).collect()
}

fn scored(profiles: &[Profile], pairs: Vec<(u32, u32)>, rarity: &Rarity) -> Vec<Pair> {
    let score_pair = |(a, b): (u32, u32)| {
        let found = score(&profiles[a as usize], &profiles[b as usize], rarity, HOPELESS)?;
        Some((a, b, found.score, found.cosine))
    };
    pairs.into_par_iter().filter_map(score_pair).collect()
}

/// The profile of each group that `scored` lead to, and which of `profiles` it has.
fn join_pairs(
    mut profiles: Vec<Profile>,
    scored: Vec<Pair>,
    rarity: &Rarity,
) -> (Vec<Profile>, Vec<Vec<usize>>) {
    // A join makes a new node, so a pair in the heap is stale as soon as either has a parent.
    let mut parents: Vec<u32> = (0..profiles.len() as u32).collect();
    let mut first_neighbours = vec![Vec::new(); profiles.len()];
    let mut joined: Vec<Option<Group>> = Vec::new();
    let mut heap = BinaryHeap::new();
    let entry =
        |score: f32, a: u32, b: u32| (score > 0.0).then_some((score.to_bits(), Reverse((a, b))));
    for (a, b, score, cosine) in scored {
        first_neighbours[a as usize].push((b, cosine));
        first_neighbours[b as usize].push((a, cosine));
        heap.extend(entry(score, a, b));
    }
    while let Some((_, Reverse((a, b)))) = heap.pop() {
        if parents[a as usize] != a || parents[b as usize] != b {
            continue;
        }
        let node = parents.len() as u32;
        parents.push(node);
        let [one, other] = [a, b].map(|part| {
            parents[part as usize] = node;
            match (part as usize).checked_sub(profiles.len()) {
                Some(at) => joined[at].take().expect("a node is joined once"),
                None => Group {
                    profile: std::mem::take(&mut profiles[part as usize]),
                    neighbours: std::mem::take(&mut first_neighbours[part as usize]),
                },
            }
        });
        let profile = one.profile.joined(&other.profile);
        let mut neighbours = [one.neighbours, other.neighbours].concat();
        neighbours.iter_mut().for_each(|(other, _)| *other = root(&mut parents, *other));
        neighbours.retain(|&(other, _)| other != node);
        neighbours.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        neighbours.dedup_by_key(|(other, _)| *other);
        keep_heaviest(&mut neighbours, MAX_NEIGHBOURS);
        for &(other, _) in &neighbours {
            let theirs = profiles
                .get(other as usize)
                .or_else(|| Some(&joined[other as usize - profiles.len()].as_ref()?.profile));
            heap.extend(theirs.and_then(|theirs| {
                entry(score(&profile, theirs, rarity, 0.0)?.score, other, node)
            }));
        }
        joined.push(Some(Group { profile, neighbours }));
    }

    let mut members: Vec<(u32, usize)> =
        (0..profiles.len()).map(|at| (root(&mut parents, at as u32), at)).collect();
    members.sort_unstable();
    let group = |run: &[(u32, usize)]| {
        let profile = match (run[0].0 as usize).checked_sub(profiles.len()) {
            Some(at) => joined[at].take().expect("a root is never joined").profile,
            None => std::mem::take(&mut profiles[run[0].1]),
        };
        (profile, run.iter().map(|&(_, at)| at).collect::<Vec<_>>())
    };
    members.chunk_by(|a, b| a.0 == b.0).map(group).unzip()
}

/// A new article that is most like a group that the user has decided on can join no other such
/// group, however large that is.
fn follow_decisions(profiles: &mut [Profile], first_new: usize, scored: &[Pair]) {
    let mut nearest = vec![0.0; profiles.len()];
    for &(old, new, score, cosine) in scored {
        let (old, new) = (old as usize, new as usize);
        if old < first_new && score > 0.0 && cosine > nearest[new] {
            (nearest[new], profiles[new].settled) = (cosine, profiles[old].settled);
        }
    }
}

fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
