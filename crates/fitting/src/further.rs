//! Topics beside the user's categories: the free clusters that those do not account for.

use crate::indices::{FittedRow, grouped, plain};
use crate::sample::FitInput;
use crate::search::free_clusters;
use ndarray::Array2;
use shiwake_clustering::K;
use shiwake_matrix::{dot, mean_row, normalize, row};
use shiwake_model::Error;
use std::ops::RangeInclusive;

/// From this [`coverage`] on, a free cluster is the category itself, and not something beside it.
pub(crate) const COVERED: f32 = 0.75;
/// A cluster is a category's home if it has this share of its examples. Fewer are strays.
const HOME_SHARE: f32 = 0.25;
/// It is one too if it has an example for so many other articles.
const ARTICLES_PER_EXAMPLE: usize = 6;
/// The claim of a single example, and the most that strays can claim.
const WEAK_CLAIM: f32 = 0.5;
/// A cluster is one category's if this share of the examples in it are.
const ONE_CATEGORY_SHARE: f32 = 0.9;

/// A free cluster.
pub(crate) struct Found {
    /// Its rows that are no examples, most central first.
    pub rows: Vec<FittedRow>,
    /// The index of the category that takes it over; `None` if it is a further topic.
    pub category: Option<usize>,
}

/// A free cluster, with the examples of each category that fell into it.
struct Candidate {
    others: Vec<FittedRow>,
    inside: Vec<Vec<FittedRow>>,
}

/// The further topics, and the free clusters that categories take over. `examples` has each
/// category's rows.
pub(crate) fn find(input: FitInput, examples: &[Vec<FittedRow>]) -> Result<Vec<Found>, Error> {
    let has_topics = !input.config.topics.is_empty();
    let (k, wanted) = room_beside(examples.len(), input.config.clustering.k, has_topics)?;
    if *wanted.end() == 0 && !has_topics {
        return Ok(Vec::new());
    }
    let points = input.sample.located.rows.dense(input.config.clustering.seed);
    let claim = |candidate: &Candidate| match has_topics {
        true => candidate.claim_of_topics(examples, &points, k),
        false => candidate.shares(examples).sum(),
    };
    let mut candidates: Vec<(f32, Candidate)> =
        candidates(input, examples, k)?.into_iter().map(|one| (claim(&one), one)).collect();
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let unclaimed = candidates.iter().filter(|(claim, _)| *claim < COVERED).count();
    let further = unclaimed.clamp(*wanted.start(), *wanted.end());
    let mut found = Vec::new();
    for (rank, (claim, candidate)) in candidates.into_iter().enumerate() {
        let category =
            candidate.only_category().filter(|_| rank >= further && has_topics && claim >= COVERED);
        if rank < further || category.is_some() {
            found.push(Found { rows: candidate.others, category });
        }
    }
    Ok(found)
}

/// The k to search with, and how many further topics it leaves room for.
fn room_beside(
    categories: usize,
    k: K,
    has_topics: bool,
) -> Result<(K, RangeInclusive<usize>), Error> {
    let searched = match k {
        K::Fixed(k) | K::Between(_, k) if k < categories => {
            return Err(Error::Labels(format!(
                "`k` is at most {k}, but there are {categories} categories"
            )));
        }
        K::Between(least, most) => K::Between(least.max(categories), most),
        K::Auto | K::Fixed(_) => k,
    };
    // Examples are taken to cover everything, and `[topics]` is not.
    Ok((searched, further_topics(k, categories, has_topics)))
}

/// How many topics `k` allows beside the `present` ones, for which it must have room.
pub(crate) fn further_topics(k: K, present: usize, are_sought: bool) -> RangeInclusive<usize> {
    match k {
        K::Auto => 0..=if are_sought { usize::MAX } else { 0 },
        K::Fixed(total) => total - present..=total - present,
        K::Between(least, most) => least.saturating_sub(present)..=most - present,
    }
}

fn candidates(input: FitInput, examples: &[Vec<FittedRow>], k: K) -> Result<Vec<Candidate>, Error> {
    let centres = free_clusters(input, k)?.0;
    let placed = centres.place(input.sample.points());
    let mut category_of = vec![None; placed.len()];
    for (category, rows) in examples.iter().enumerate() {
        rows.iter().for_each(|row| category_of[row.0] = Some(category));
    }
    let mut candidates = Vec::new();
    for rows in grouped(placed.iter().map(|placed| placed.nearest), centres.k()) {
        let (mut others, mut inside) = (Vec::new(), vec![Vec::new(); examples.len()]);
        for row in rows {
            category_of[row.0].map_or(&mut others, |category| &mut inside[category]).push(row);
        }
        others.sort_by(|a: &FittedRow, b| placed[b.0].fit.total_cmp(&placed[a.0].fit));
        candidates.extend((!others.is_empty()).then_some(Candidate { others, inside }));
    }
    Ok(candidates)
}

impl Candidate {
    /// For each category, the share of its examples that are here.
    fn shares(&self, examples: &[Vec<FittedRow>]) -> impl Iterator<Item = f32> {
        self.inside
            .iter()
            .zip(examples)
            .map(|(inside, all)| inside.len() as f32 / all.len().max(1) as f32)
    }

    /// How much of it the user's topics account for.
    fn claim_of_topics(&self, examples: &[Vec<FittedRow>], points: &Array2<f32>, k: K) -> f32 {
        let inside = self.inside.concat();
        let is_home = self.shares(examples).any(|share| share >= HOME_SHARE)
            || ARTICLES_PER_EXAMPLE * inside.len() >= self.others.len();
        if !is_home {
            WEAK_CLAIM * inside.len() as f32 / self.others.len() as f32
        } else if inside.len() == 1 && k == K::Auto {
            // One article cannot show that its topic is as broad as the cluster, unless k leaves no room for both.
            WEAK_CLAIM
        } else {
            coverage(points, &inside, &self.others)
        }
    }

    fn only_category(&self) -> Option<usize> {
        let all: usize = self.inside.iter().map(Vec::len).sum();
        self.inside
            .iter()
            .position(|own| all > 0 && own.len() as f32 >= ONE_CATEGORY_SHARE * all as f32)
    }
}

/// How near a cluster's `others` are to the examples in it, as a share of how near those are to each
/// other: about 1 if they come from all over it, and far less if they are one corner.
pub(crate) fn coverage(points: &Array2<f32>, examples: &[FittedRow], others: &[FittedRow]) -> f32 {
    let count = examples.len() as f32;
    if examples.is_empty() || examples.len() >= 2 * others.len() {
        return count.min(1.0);
    }
    let (own, rest) = (
        mean_row(points, plain(examples).into_iter()),
        mean_row(points, plain(others).into_iter()),
    );
    if examples.len() == 1 {
        return dot(&own, &rest) / dot(&rest, &rest).max(0.01);
    }
    let lengths: f32 =
        examples.iter().map(|at| normalize(&mut row(points, at.0).to_vec()).powi(2)).sum::<f32>()
            / count;
    let among_themselves = (count * dot(&own, &own) - lengths) / (count - 1.0);
    dot(&own, &rest) / among_themselves.max(0.01)
}
