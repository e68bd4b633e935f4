//! Points in two dimensions.
//!
//! Each cluster gets a place near those like it. Within it, UMAP's forces pull neighbours together
//! and push others apart. They run on one thread from a seed, so the map is the same on every run.

use ndarray::{Array2, Axis};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256Plus;
use shiwake_clustering::{LANDMARKS, Points, members, sample};
use shiwake_matrix::{map_similarities, top_indices, unit_rows};

const NEIGHBOURS: usize = 8;
const PUSHES_PER_PULL: usize = 3;
/// The number of pulls in all. Small maps settle long before, and large ones in about 0.2 s.
const PULLS: usize = 4_000_000;
const EPOCHS: std::ops::RangeInclusive<usize> = 30..=300;
/// How hard a point is drawn back once it strays from its cluster's room.
const LEASH: f32 = 1.0;
/// The least distance between two clusters' centres, as a multiple of their radii.
const SPACING: f32 = 1.2;
/// No single step is longer.
const MAX_STEP: f32 = 4.0;

/// A place in the unit square for each point. `clusters` has each point's cluster.
pub fn layout(points: &Array2<f32>, clusters: &[usize], seed: u32) -> Vec<[f32; 2]> {
    let count = points.nrows();
    let points = unit_rows(points);
    let mut rng = Xoshiro256Plus::seed_from_u64(seed.into());

    let groups =
        members(clusters.iter().copied(), clusters.iter().max().map_or(0, |last| last + 1));
    let neighbours = neighbours(&points, &groups, seed);
    let homes = homes(&unit_rows(&Points::Dense(&points).means(&groups)), &groups, &mut rng);
    let mut places: Vec<[f32; 2]> =
        clusters.iter().map(|&c| homes[c].map(|x| x + rng.gen_range(-0.5..0.5))).collect();

    let epochs = (PULLS / (count * NEIGHBOURS).max(1)).clamp(*EPOCHS.start(), *EPOCHS.end());
    for epoch in 0..epochs {
        let rate = 1.0 - epoch as f32 / epochs as f32;
        for (point, nearest) in neighbours.iter().enumerate() {
            let group = &groups[clusters[point]];
            // Without it, a broad topic would break up into islands all over the map.
            let (home, reach) = (homes[clusters[point]], radius(group.len(), count));
            let leash = |squared: f32| -LEASH * (1.0 - reach / squared.sqrt()).max(0.0);
            let homeward = step(places[point], home, rate, leash);
            shift(&mut places[point], homeward, 1.0);
            for &other in nearest {
                let step =
                    step(places[point], places[other], rate, |squared| -2.0 / (1.0 + squared));
                shift(&mut places[point], step, 1.0);
                shift(&mut places[other], step, -0.25);
                let here = places[point];
                for _ in 0..PUSHES_PER_PULL {
                    let push = |squared: f32| 2.0 / ((0.01 + squared) * (1.0 + squared));
                    let step = self::step(
                        here,
                        places[group[rng.gen_range(0..group.len() as u32) as usize]],
                        rate,
                        push,
                    );
                    shift(&mut places[point], step, 1.0);
                }
            }
        }
    }
    fit_to_square(places)
}

/// The room that a cluster needs, in the units of the forces.
fn radius(size: usize, total: usize) -> f32 {
    (size as f32 / total as f32).sqrt() * (2.0 + (total as f32).ln())
}

/// A centre for each cluster: side by side, with like ones next to each other.
fn homes(centres: &Array2<f32>, groups: &[Vec<usize>], rng: &mut impl Rng) -> Vec<[f32; 2]> {
    let (k, total) = (groups.len(), groups.iter().map(Vec::len).sum());
    let cosines = centres.dot(&centres.t());
    let radii: Vec<f32> = groups.iter().map(|group| radius(group.len(), total)).collect();
    let mut homes: Vec<[f32; 2]> =
        (0..k).map(|_| [(); 2].map(|()| rng.gen_range(-1.0..1.0))).collect();
    let rounds = (PULLS / (k * k).max(1)).clamp(5, 300);
    for round in 0..rounds {
        // Clusters swell slowly, so that they can pass each other while the order settles.
        let done = (round + 1) as f32 / rounds as f32;
        for (a, b) in (0..k).flat_map(|a| (0..k).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let touching = SPACING * (radii[a] + radii[b]) * (2.0 * done).min(1.0);
            let wanted = radius(total, total) * 1.5 * (1.0 - cosines[[a, b]]);
            let force = |squared: f32| {
                let distance = squared.sqrt().max(1e-3);
                (touching / distance - 1.0).max(0.0) / 2.0
                    + (1.0 - done) * (wanted / distance - 1.0) / k as f32
            };
            let step = step(homes[a], homes[b], 1.0, force);
            shift(&mut homes[a], step, 1.0);
        }
    }
    homes
}

/// Each point's nearest others within its own cluster.
fn neighbours(points: &Array2<f32>, groups: &[Vec<usize>], seed: u32) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); points.nrows()];
    for group in groups {
        let landmarks: Vec<usize> =
            sample(group.len(), LANDMARKS, seed).iter().map(|&i| group[i]).collect();
        let (own, among) = (points.select(Axis(0), group), points.select(Axis(0), &landmarks));
        let found = map_similarities(own.view(), among.view(), |_, similarities| {
            top_indices(similarities, 1 + NEIGHBOURS.min(group.len() / 5 + 1))
        });
        for (&point, nearest) in group.iter().zip(found) {
            let nearest = nearest.into_iter().map(|index| landmarks[index as usize]);
            neighbours[point] = nearest.filter(|&other| other != point).collect();
        }
    }
    neighbours
}

/// The move of `from` away from `to`, under a force that depends on their squared distance.
fn step(from: [f32; 2], to: [f32; 2], rate: f32, force: impl Fn(f32) -> f32) -> [f32; 2] {
    let gap = [from[0] - to[0], from[1] - to[1]];
    let force = force(gap[0] * gap[0] + gap[1] * gap[1]);
    gap.map(|gap| rate * (force * gap).clamp(-MAX_STEP, MAX_STEP))
}

fn shift(place: &mut [f32; 2], step: [f32; 2], times: f32) {
    *place = [place[0] + times * step[0], place[1] + times * step[1]];
}

fn fit_to_square(mut places: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    for axis in 0..2 {
        let values = || places.iter().map(|place| place[axis]);
        let (low, high) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
        let scale = |value: f32| if high > low { (value - low) / (high - low) } else { 0.5 };
        places.iter_mut().for_each(|place| place[axis] = scale(place[axis]));
    }
    places
}
