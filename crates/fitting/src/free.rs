//! Clusters that the articles form by themselves, or that carry on an earlier model's.

use crate::arrangement::{Arrangement, Draft, Ground};
use crate::indices::{FittedRow, grouped};
use crate::origins::{Origins, keeps_subject};
use crate::search::search;
use shiwake_clustering::{Centres, Choice, K, Settings, members, refine};
use shiwake_model::{Error, Position, Sorter};
use shiwake_topics::{heirs, starting_groups};

pub(crate) fn arrange(ground: Ground, k: K) -> Result<Arrangement, Error> {
    let (located, points) = (&ground.fitted.located, ground.fitted.points());
    if let Some(same) =
        ground.origins.filter(|_| k == K::Auto).and_then(|origins| unchanged(ground, origins))
    {
        return Ok(same);
    }
    let (mut centres, mut choice) = search(
        &located.rows,
        located.unsmoothed.as_ref(),
        &Settings { k, ..ground.config.clustering },
    )?;
    let groups = |centres: &Centres| {
        members(centres.place(points).iter().map(|placed| placed.nearest), centres.k())
    };
    let Some(origins) = ground.origins else {
        let drafts = vec![Draft::default(); centres.k()];
        return Ok(Arrangement {
            sorter: Sorter::nearest(centres, points),
            drafts,
            placed: Vec::new(),
            choice,
        });
    };
    let earlier = origins.learned.sorter.uncorrected().leaves;
    // Where k is free, k-means starts again from the earlier topics, so that none is split or merged by chance.
    if k == K::Auto {
        let start = starting_groups(&origins.leaves, earlier.len(), groups(&centres));
        centres = refine(points, points.means(&start), start.len());
        choice = Choice::only(centres.k(), true);
    }
    let groups = groups(&centres);
    let mut owners: Vec<Option<Position>> = heirs(&origins.leaves, earlier.len(), &groups)
        .into_iter()
        .map(|leaf| leaf.map(|leaf| earlier[leaf].owner))
        .collect();
    for (position, cluster) in origins.learned.clusters.iter().enumerate() {
        let is_its = |owner: &Option<Position>| *owner == Some(Position(position));
        let rows = groups
            .iter()
            .zip(&owners)
            .filter(|(_, owner)| is_its(owner))
            .flat_map(|(rows, _)| rows);
        let rows: Vec<FittedRow> = rows.copied().map(FittedRow).collect();
        if !rows.is_empty() && !keeps_subject(cluster, &rows, ground.prepared, ground.fitted) {
            owners.iter_mut().filter(|owner| is_its(owner)).for_each(|owner| *owner = None);
        }
    }
    // Leaves that the user merged stay one cluster.
    let (mut sorter, mut drafts) = (Sorter::nearest(centres, points), Vec::new());
    for (leaf, owner) in owners.iter().enumerate() {
        let sibling = owners[..leaf].iter().position(|other| owner.is_some() && other == owner);
        sorter.leaves[leaf].owner =
            sibling.map_or(Position(drafts.len()), |sibling| sorter.leaves[sibling].owner);
        if sibling.is_none() {
            drafts.push(
                owner
                    .map(|owner| Draft::continuing(&ground.earlier()[owner.0]))
                    .unwrap_or_default(),
            );
        }
    }
    Ok(Arrangement { sorter, drafts, placed: Vec::new(), choice })
}

/// The earlier clusters just as they are, if these are the very articles that they were made of.
fn unchanged(ground: Ground, origins: &Origins) -> Option<Arrangement> {
    let learned = origins.learned;
    if learned.sorter.classifier.is_some() || learned.space != ground.fitted.space {
        return None;
    }
    let mut sorter = learned.sorter.uncorrected();
    // A cluster that corrections alone made comes back with them.
    let owned = grouped(sorter.leaves.iter().map(|leaf| leaf.owner.0), learned.clusters.len());
    let kept: Vec<usize> = (0..owned.len()).filter(|&at| !owned[at].is_empty()).collect();
    sorter
        .leaves
        .iter_mut()
        .for_each(|leaf| leaf.owner = Position(kept.partition_point(|&at| at < leaf.owner.0)));
    let drafts = kept.iter().map(|&at| Draft::continuing(&learned.clusters[at])).collect();
    Some(Arrangement { sorter, drafts, placed: Vec::new(), choice: Choice::only(kept.len(), true) })
}
