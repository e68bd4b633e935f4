//! The steps that every kind of fit ends with.

use crate::indices::{FittedRow, plain};
use crate::origins::Origin;
use crate::sample::FitInput;
use crate::search::search;
use crate::{Request, Watch, describe, subtopics};
use shiwake_clustering::{K, Settings};
use shiwake_model::{Decided, Error, Learned};
use std::collections::BTreeMap;

/// The rows of each cluster, by its number.
pub(crate) type Groups = BTreeMap<usize, Vec<FittedRow>>;

/// What a fit has of an earlier model.
#[derive(Clone, Copy)]
pub(crate) enum Earlier<'a> {
    None,
    Kept(&'a Learned),
    /// With what it makes of each row.
    Refitted(&'a Learned, &'a [Origin]),
}

impl<'a> Earlier<'a> {
    pub fn learned(self) -> Option<&'a Learned> {
        match self {
            Self::None => None,
            Self::Kept(learned) | Self::Refitted(learned, _) => Some(learned),
        }
    }
}

/// Numbers the new clusters, makes the splits, and gives names and sub-topics.
pub(crate) fn finish(
    input: FitInput,
    learned: &mut Learned,
    earlier: Earlier,
    request: &Request,
    watch: &dyn Watch,
) -> Result<Decided, Error> {
    let first_new = earlier.learned().map_or(0, |earlier| earlier.catalogue.next_id());
    let (mut decided, mut groups) = settle(input, learned, first_new);
    for &id in request.split {
        split(input, learned, id, &groups)?;
        (decided, groups) = settle(input, learned, learned.catalogue.next_id());
    }
    watch.stage("name")?;
    let is_described = |id: &usize| {
        *id >= first_new
            || request.split.contains(id)
            || describe::has_moved_on(input, earlier, *id, &groups[id])
    };
    let described: Vec<usize> = groups.keys().copied().filter(is_described).collect();
    describe::clusters(input, &mut learned.catalogue, &described, &groups)?;
    if request.subtopics || earlier.learned().is_some_and(|earlier| earlier.subtopics.is_some()) {
        subtopics::divide_all(input, learned, earlier, &described, &groups)?;
    }
    Ok(decided)
}

/// Orders the clusters by size, and gives each one's rows without the stand-ins.
fn settle(input: FitInput, learned: &mut Learned, first_new: usize) -> (Decided, Groups) {
    let group = |learned: &Learned| {
        let decided = input.decide(&learned.sorter);
        let mut groups: Groups =
            learned.catalogue.ids().into_iter().map(|id| (id, Vec::new())).collect();
        for (row, decision) in input
            .rows()
            .zip(&decided.decisions)
            .filter(|&(row, _)| input.stand_in_leaf(row).is_none())
        {
            let lesson = learned.catalogue.lesson(input.prepared.key(input.sample.article(row)));
            groups
                .entry(lesson.map_or(decision.cluster, |lesson| lesson.cluster))
                .or_default()
                .push(row);
        }
        (decided, groups)
    };
    let (decided, groups) = group(learned);
    let is_numbered_anew = learned.order_by_size(|id| groups[&id].len(), first_new);
    if is_numbered_anew { group(learned) } else { (decided, groups) }
}

/// Divides a cluster in two. The larger part keeps its number.
fn split(input: FitInput, learned: &mut Learned, id: usize, groups: &Groups) -> Result<(), Error> {
    let rows = groups
        .get(&id)
        .ok_or_else(|| Error::Edit(format!("there is no cluster {id} to `split`")))?;
    let own = input.sample.located.rows.select(&plain(rows));
    if own.points().distinct(2) < 2 {
        return Err(Error::Edit(format!(
            "cluster {id} does not have two different articles here, so it cannot be split"
        )));
    }
    let (centres, _) = search(&own, None, &Settings { k: K::Fixed(2), ..input.config.clustering })?;
    learned.split(id, &centres);
    Ok(())
}
