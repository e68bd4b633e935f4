//! The number of clusters whose borders cut the fewest links of the neighbour graph.

use crate::graph::Graph;
use crate::merging::{Hierarchy, Linkage};
use crate::points::leading;
use crate::search::try_out;
use crate::voting::{Trial, most_central};
use crate::{K, LANDMARKS, Points, Settings, TooFewPoints};
use ndarray::Array2;
use rayon::prelude::*;
use serde::Serialize;

/// Independent hierarchies tried. One alone may merge the wrong pair early.
const HIERARCHIES: u64 = 4;
/// The best cuts of each hierarchy that are refined before they are compared.
const REFINED_CUTS: usize = 4;
/// Small clusters to start from, unless the data or the range of k call for more.
const PIECES: usize = 48;
/// A jump of this much in cosine, between a rank and twice that rank, is the edge of a cluster.
const CLIFF: f32 = 0.24;
/// Fewer neighbours describe follow-ups of one story, not a topic.
const MIN_NEIGHBOURS: usize = 4;
/// A k whose modularity is within this of the best came close.
const CLOSE: f64 = 0.01;
/// A trial this much below the best has 1/e of its say in k. With less, a few articles flip k.
const VOTING_TEMPERATURE: f32 = 0.02;

/// A number of clusters that was tried.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Candidate {
    /// The number of clusters.
    pub k: usize,
    /// Its modularity.
    pub score: f64,
}

/// The number of clusters, and how it was arrived at.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    /// The number of clusters.
    pub chosen: usize,
    /// Whether it was left to the data.
    pub automatic: bool,
    /// Up to three others that came close, best first.
    pub close: Vec<usize>,
    /// Every k that was tried, in order.
    pub candidates: Vec<Candidate>,
}

impl Choice {
    /// A number that had no rivals.
    pub fn only(k: usize, automatic: bool) -> Self {
        Self { chosen: k, automatic, close: Vec::new(), candidates: Vec::new() }
    }
}

/// Settles `settings.k`. `judged` are the same points before smoothing, with a mean squared
/// length of about 1.
///
/// # Errors
/// If a range starts above the number of different points.
pub fn choose_k(
    points: &Array2<f32>,
    judged: &Array2<f32>,
    linkage: Linkage,
    settings: &Settings,
) -> Result<Choice, TooFewPoints> {
    let (least, most) = match settings.k {
        K::Fixed(k) => return Ok(Choice::only(k, false)),
        K::Between(least, most) => (least, Some(most)),
        K::Auto => (1, None),
    };
    Points::Dense(points).require(least)?;
    let trial = leading(points, LANDMARKS.max(3 * most.unwrap_or(0)));
    let (count, trial) = (trial.nrows(), Points::Dense(&trial));
    // Most clusters should have three members, and four points can make two pairs.
    let possible = (count / 3).max(if count < 4 { 1 } else { 2 });
    let possible = trial.distinct(possible);
    if possible <= least || most == Some(least) {
        return Ok(Choice::only(least, true));
    }

    let (graph, neighbours) = graph_at_cluster_scale(&leading(judged, count));
    let pieces = PIECES.max(3 * count / (2 * neighbours)).max(most.unwrap_or(0)).min(possible);
    let range = least.max(2)..=most.unwrap_or(pieces).min(pieces);
    let score_cuts = |attempt| {
        let hierarchy = Hierarchy::new(trial, pieces, 1, linkage, settings.seed_for(attempt));
        let mut cuts: Vec<Candidate> = tried(range.clone())
            .map(|k| Candidate { k, score: graph.modularity(&hierarchy.cut(k)) })
            .collect();
        cuts.sort_by(|a, b| b.score.total_cmp(&a.score));
        let refine = |cut: &mut Candidate| {
            let groups = hierarchy.cut(cut.k);
            let refined = Some(try_out(trial, &groups, &graph)).filter(|refined| {
                refined.score > cut.score && refined.groups.len() == groups.len()
            });
            let best = refined.unwrap_or(Trial { score: cut.score, groups });
            cut.score = best.score;
            best
        };
        let trials: Vec<Trial> = cuts.iter_mut().take(REFINED_CUTS).map(refine).collect();
        (cuts, trials)
    };
    // Among hundreds of clusters, the luck of one hierarchy evens out.
    let attempts = if pieces > 8 * PIECES { 1 } else { HIERARCHIES };
    let (candidates, trials): (Vec<_>, Vec<_>) =
        (0..attempts).into_par_iter().map(score_cuts).unzip();
    let (mut candidates, trials) = (candidates.concat(), trials.concat());
    // The best score alone would flip between two levels of detail that are both good.
    let chosen = most_central(&trials, count, VOTING_TEMPERATURE).groups.len().max(least);
    candidates.sort_by(|a, b| a.k.cmp(&b.k).then(b.score.total_cmp(&a.score)));
    candidates.dedup_by_key(|candidate| candidate.k);

    let mut ranked = candidates.clone();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let close =
        ranked.iter().filter(|other| other.k != chosen && other.score >= ranked[0].score - CLOSE);
    let close = close.map(|other| other.k).take(3).collect();
    Ok(Choice { chosen, automatic: true, close, candidates })
}

/// Every k at first, and then steps of about 2%, since one more cluster among hundreds changes little.
fn tried(range: std::ops::RangeInclusive<usize>) -> impl Iterator<Item = usize> {
    let (first, last) = range.into_inner();
    std::iter::successors(Some(first), move |&k| (k < last).then(|| (k + 1 + k / 64).min(last)))
}

/// The graph with as many neighbours as suit the data, and that number.
///
/// Modularity finds clusters a few times the size of a neighbourhood. Broad topics want about
/// 2√n neighbours. Many tight stories want fewer, and show it: similarity falls off a cliff at
/// the rank where a story ends.
fn graph_at_cluster_scale(points: &Array2<f32>) -> (Graph, usize) {
    let n = points.nrows();
    let broad = ((2.0 * (n as f64).sqrt()) as usize).min(n / 2 - 1).max(1);
    let mut graph = Graph::new(points, 2 * broad);
    let fall = |rank: usize| graph.profile[2 * rank - 1] - graph.profile[rank - 1];
    let is_cliff = |&rank: &usize| fall(rank) >= CLIFF && fall(rank) > fall(rank + 1);
    let neighbours = (MIN_NEIGHBOURS..broad).find(is_cliff).unwrap_or(broad);
    graph.truncate(neighbours);
    (graph, neighbours)
}
