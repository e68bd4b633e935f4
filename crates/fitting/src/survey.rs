//! A first look at today's articles through an earlier model, before anything is learned from them.

use crate::{ArticleIndex, Request};
use shiwake_clustering::{Centres, Points};
use shiwake_model::{Error, Learned, Model, text_key};
use std::collections::{BTreeMap, BTreeSet};

/// So many articles are looked at.
const SURVEYED: usize = 1000;
/// A leaf is quiet below this part of the share of articles that it used to have. Strays of
/// other topics still come to it.
const QUIET_SHARE: f32 = 0.4;
/// So many remembered examples can stand for a topic that has no news.
const ENOUGH_EXAMPLES: usize = 10;
/// With more novel articles than this, a model no longer suits the news.
const OUTDATED_SHARE: f32 = 0.25;

/// What the look showed.
#[derive(Debug, Default)]
pub struct Survey {
    /// The leaves that have hardly any articles today.
    pub(crate) quiet: BTreeSet<usize>,
    novel_share: f32,
}

impl Survey {
    pub(crate) fn of(previous: &Model, request: &Request) -> Result<Self, Error> {
        let mut chosen: Vec<ArticleIndex> = (0..request.texts.len()).map(ArticleIndex).collect();
        chosen.sort_by_cached_key(|article| text_key(request.texts[article.0]));
        chosen.truncate(SURVEYED);
        let texts: Vec<&str> = chosen.iter().map(|article| request.texts[article.0]).collect();
        let earlier = previous.as_ref();
        let given = request.given.as_ref().filter(|_| earlier.space.given_width().is_some());
        let given = given.map(|given| given.select(&chosen));
        let placed = earlier.place(
            &texts,
            &previous.count(&texts)?,
            given.as_ref().map(|rows| rows.view()),
        )?;

        let (by_leaf, centres) = (landmarks_by_leaf(earlier), found_leaves(earlier).1);
        let nearest = if by_leaf.is_empty() {
            Vec::new()
        } else {
            centres.place(placed.located.rows.points())
        };
        let mut own = BTreeMap::<usize, usize>::new();
        nearest.iter().for_each(|one| *own.entry(by_leaf[one.nearest].0).or_default() += 1);
        let all = own.values().sum::<usize>().max(1);
        let landmarks: usize = by_leaf.iter().map(|(_, landmarks)| landmarks.len()).sum();
        let is_quiet = |(leaf, had): &&(usize, Vec<usize>)| {
            own.get(leaf).map_or(0.0, |&count| count as f32 / all as f32)
                <= QUIET_SHARE * had.len() as f32 / landmarks as f32
        };
        let novel = placed.assignments.iter().filter(|found| found.novel).count();
        Ok(Self {
            quiet: by_leaf.iter().filter(is_quiet).map(|&(leaf, _)| leaf).collect(),
            novel_share: novel as f32 / texts.len().max(1) as f32,
        })
    }

    /// The user's topics that a new space would know less well, as long as the old one still suits
    /// the news.
    pub(crate) fn topics_at_risk(&self, earlier: &Learned) -> Vec<String> {
        let (catalogue, leaves) = (&earlier.catalogue, earlier.sorter.final_leaves());
        let is_quiet = |id: usize| {
            let mut own = leaves
                .iter()
                .filter(|&&(leaf, owner)| owner == id && !earlier.sorter.is_added(leaf))
                .peekable();
            own.peek().is_some() && own.all(|(leaf, _)| self.quiet.contains(leaf))
        };
        let examples =
            |id: usize| catalogue.lessons().iter().filter(|lesson| lesson.cluster == id).count();
        let clusters = catalogue.clusters().iter().filter(|_| self.novel_share < OUTDATED_SHARE);
        let at_risk = clusters
            .filter(|c| c.named_by_user && is_quiet(c.id) && examples(c.id) < ENOUGH_EXAMPLES);
        at_risk.map(|cluster| cluster.name.clone()).collect()
    }
}

/// The leaves that were found among articles, and their centres.
fn found_leaves(Learned { sorter, .. }: &Learned) -> (Vec<usize>, Centres) {
    let leaves: Vec<usize> = sorter
        .final_leaves()
        .into_iter()
        .map(|(leaf, _)| leaf)
        .filter(|&leaf| !sorter.is_added(leaf))
        .collect();
    let centres = Centres(sorter.centres().0.select(ndarray::Axis(0), &leaves));
    (leaves, centres)
}

/// Each of those leaves, with the indices of its [`Learned::typical_points`].
pub(crate) fn landmarks_by_leaf(learned: &Learned) -> Vec<(usize, Vec<usize>)> {
    let (leaves, centres) = found_leaves(learned);
    if leaves.is_empty() {
        return Vec::new();
    }
    let nearest = centres
        .place(Points::Dense(learned.typical_points()))
        .into_iter()
        .map(|placed| placed.nearest);
    leaves.iter().copied().zip(shiwake_clustering::members(nearest, leaves.len())).collect()
}
