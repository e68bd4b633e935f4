//! Topics beside the user's categories: the free clusters that those do not account for.

use crate::arrangement::{Draft, Ground};
use crate::free;
use crate::indices::{FittedRow, plain};
use ndarray::Array2;
use shiwake_clustering::K;
use shiwake_matrix::{dot, mean_row, normalize, row};
use shiwake_model::Error;

/// From this [`coverage`] on, a free cluster is the category itself, and not something beside it.
const COVERED: f32 = 0.75;

/// A free cluster's rows, most central first.
pub(crate) struct Candidate {
    pub draft: Draft,
    pub rows: Vec<FittedRow>,
    /// The one category that has nearly all of its examples, if it is not a further topic.
    pub category: Option<usize>,
}

/// The further topics, and the free clusters that categories take over. `examples` has each
/// category's rows, and `points` those of all.
pub(crate) fn find(
    ground: Ground,
    drafts: &[Draft],
    examples: &[Vec<FittedRow>],
    points: &Array2<f32>,
) -> Result<Vec<Candidate>, Error> {
    let named = drafts.len();
    let is_taken = |draft: &Draft| {
        draft.is_numbered && drafts.iter().any(|other| other.number() == draft.number())
    };
    let is_earlier = |cluster: &shiwake_model::Cluster| {
        !cluster.taught && !is_taken(&Draft::continuing(cluster))
    };
    let seeks_more = !ground.config.topics.is_empty();
    let (k, wanted) = match ground.config.clustering.k {
        K::Fixed(k) | K::Between(_, k) if k < named => {
            return Err(Error::Labels(format!(
                "`k` is at most {k}, but there are {named} categories"
            )));
        }
        K::Fixed(k) | K::Between(_, k) if k == named && !seeks_more => return Ok(Vec::new()),
        K::Auto if !seeks_more && !ground.earlier().iter().any(is_earlier) => return Ok(Vec::new()),
        K::Auto => (K::Auto, 0..=usize::MAX),
        k @ K::Fixed(total) => (k, total - named..=total - named),
        K::Between(least, most) => {
            (K::Between(least.max(named), most), least.saturating_sub(named)..=most - named)
        }
    };
    let found = free::arrange(ground, k)?;
    let (decisions, _) = ground.decide(&found.sorter);
    let mut category_of = vec![None; decisions.len()];
    examples.iter().enumerate().for_each(|(category, rows)| {
        rows.iter().for_each(|row| category_of[row.0] = Some(category))
    });
    let judge = |(mut rows, draft): (Vec<FittedRow>, Draft)| {
        let mut inside = vec![Vec::new(); named];
        rows.iter().for_each(|&row| {
            category_of[row.0].into_iter().for_each(|category| inside[category].push(row))
        });
        let share =
            |category: usize| inside[category].len() as f32 / examples[category].len() as f32;
        let largest = (0..named).max_by_key(|&category| inside[category].len()).unwrap_or(0);
        let all: Vec<FittedRow> = inside.concat();
        rows.retain(|row| category_of[row.0].is_none());
        rows.sort_by(|a, b| decisions[b.0].fit.total_cmp(&decisions[a.0].fit));
        // A stray example or two say nothing of the cluster that they fell into.
        let is_home =
            (0..named).any(|category| share(category) >= 0.25) || 6 * all.len() >= rows.len();
        let claim = match () {
            () if is_taken(&draft) || rows.is_empty() => 9.0,
            () if draft.is_numbered && !seeks_more && k == K::Auto => 0.0,
            () if !seeks_more => {
                (0..named).map(share).sum::<f32>() + if k == K::Auto { 1.0 } else { 0.0 }
            }
            // One article cannot show that its topic is as broad as the cluster, unless k leaves no room for both.
            () if is_home && all.len() == 1 && k == K::Auto => 0.5,
            () if is_home => coverage(points, &all, &rows),
            () => 0.5 * all.len() as f32 / rows.len() as f32,
        };
        let is_one_topic =
            seeks_more && !all.is_empty() && 10 * inside[largest].len() >= 9 * all.len();
        (claim, Candidate { draft, rows, category: is_one_topic.then_some(largest) })
    };
    let mut judged: Vec<_> =
        found.groups(&decisions).into_iter().zip(found.drafts).map(judge).collect();
    judged.sort_by(|a, b| a.0.total_cmp(&b.0));
    let further = judged
        .iter()
        .filter(|(claim, _)| *claim < COVERED)
        .count()
        .clamp(*wanted.start(), *wanted.end());
    let settle = |(rank, (claim, candidate)): (usize, (f32, Candidate))| match rank < further {
        true if is_taken(&candidate.draft) => {
            Some(Candidate { draft: Draft::default(), category: None, ..candidate })
        }
        true => Some(Candidate { category: None, ..candidate }),
        false => (claim >= COVERED && candidate.category.is_some()).then_some(candidate),
    };
    Ok(judged
        .into_iter()
        .enumerate()
        .filter_map(settle)
        .filter(|candidate| !candidate.rows.is_empty())
        .collect())
}

/// How near a cluster's `others` are to the examples in it, as a share of how near those are to each
/// other: about 1 if they come from all over it, and far less if they are one corner.
fn coverage(points: &Array2<f32>, examples: &[FittedRow], others: &[FittedRow]) -> f32 {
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
