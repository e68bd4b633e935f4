//! Points in two dimensions, by pulling neighbours together and pushing others apart.
//!
//! The forces are UMAP's. It runs on one thread with a seeded generator, so the map is the same
//! on every run.

use ndarray::{Array2, Axis};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256Plus;
use shiwake_clustering::{LANDMARKS, sample};
use shiwake_matrix::{map_similarities, top_indices, unit_rows};

const NEIGHBOURS: usize = 8;
const PUSHES_PER_PULL: usize = 3;
/// The number of pulls in all. Small maps settle long before, and large ones in about 0.2 s.
const PULLS: usize = 4_000_000;
const EPOCHS: std::ops::RangeInclusive<usize> = 30..=300;
/// Added to the cosine within a cluster, so that the map shows the clustering that was made.
const SAME_CLUSTER_BONUS: f32 = 0.15;
/// No single step is longer.
const MAX_STEP: f32 = 4.0;

/// A place in the unit square for each point. `clusters` has each point's cluster.
pub fn layout(points: &Array2<f32>, clusters: &[usize], seed: u32) -> Vec<[f32; 2]> {
    let count = points.nrows();
    let points = unit_rows(points);
    let mut rng = Xoshiro256Plus::seed_from_u64(seed.into());
    let neighbours = neighbours(&points, clusters, seed);

    // A random projection starts like points together, which is all that the forces need.
    let projection =
        Array2::from_shape_simple_fn((points.ncols(), 2), || rng.gen_range(-10.0..10.0f32));
    let start = points.dot(&projection);
    let mut jitter = |x: f32| x + rng.gen_range(-0.1..0.1);
    let mut places: Vec<[f32; 2]> =
        start.rows().into_iter().map(|p| [jitter(p[0]), jitter(p[1])]).collect();

    let epochs = (PULLS / (count * NEIGHBOURS).max(1)).clamp(*EPOCHS.start(), *EPOCHS.end());
    for epoch in 0..epochs {
        let rate = 1.0 - epoch as f32 / epochs as f32;
        for (point, nearest) in neighbours.iter().enumerate() {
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
                        places[rng.gen_range(0..count as u32) as usize],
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

fn neighbours(points: &Array2<f32>, clusters: &[usize], seed: u32) -> Vec<Vec<usize>> {
    let landmarks = sample(points.nrows(), 2 * LANDMARKS, seed);
    let among = points.select(Axis(0), &landmarks);
    let landmark_clusters: Vec<usize> =
        landmarks.iter().map(|&landmark| clusters[landmark]).collect();
    map_similarities(points.view(), among.view(), |point, similarities| {
        let bonus =
            |&cluster: &usize| if cluster == clusters[point] { SAME_CLUSTER_BONUS } else { 0.0 };
        let closeness: Vec<f32> =
            similarities.iter().zip(&landmark_clusters).map(|(s, c)| s + bonus(c)).collect();
        let nearest = top_indices(&closeness, 1 + NEIGHBOURS.min(points.nrows() / 5 + 1));
        nearest
            .into_iter()
            .map(|index| landmarks[index as usize])
            .filter(|&other| other != point)
            .collect()
    })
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
