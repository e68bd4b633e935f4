//! Clusters that the user defines, by examples or by the words in `[topics]`.

use crate::arrangement::{Arrangement, Draft, Ground};
use crate::examples::{Category, cluster_named};
use crate::indices::{FittedRow, all_plain};
use crate::{further, topic_words};
use ndarray::Array2;
use shiwake_clustering::{Centres, Choice, K};
use shiwake_corpus::value_key;
use shiwake_model::{Coordinates, Error, Position, Sorter};
use shiwake_teaching::{Example, Features, Taught, teach};

/// The weight of an example that was inferred, against one that the user gave.
const INFERRED: f32 = 0.5;
/// The most central share of a free cluster stands for it, up to this many articles.
const CORE_SHARE: f32 = 0.7;
const MAX_INFERRED: usize = 150;

/// `None` if nothing is there to teach by.
pub(crate) fn arrange(
    ground: Ground,
    categories: &[Category],
) -> Result<Option<Arrangement>, Error> {
    let mut drafts: Vec<Draft> = categories.iter().map(|category| category.draft.clone()).collect();
    let mut rows: Vec<Vec<FittedRow>> =
        categories.iter().map(|category| category.rows.clone()).collect();
    let (mut examples, mut is_example) = (Vec::new(), vec![false; ground.fitted.articles.len()]);
    let mut add = |rows: &[FittedRow], category: usize, weight: f32| {
        let step = if weight < 1.0 { rows.len().div_ceil(MAX_INFERRED).max(1) } else { 1 };
        for row in rows
            .iter()
            .step_by(step)
            .filter(|row| !std::mem::replace(&mut is_example[row.0], true) || weight >= 1.0)
        {
            examples.push(Example { row: row.0, category, weight });
        }
    };
    rows.iter().enumerate().for_each(|(category, rows)| add(rows, category, 1.0));
    for (topic, found) in ground
        .config
        .topics
        .keys()
        .zip(topic_words::examples(ground))
        .filter(|(_, found)| !found.is_empty())
    {
        let draft = topic_draft(topic, ground);
        let is_same = |other: &Draft| {
            draft.is_numbered && other.number() == draft.number()
                || value_key(&other.cluster.name) == value_key(topic)
        };
        let at = drafts.iter().position(is_same).unwrap_or(drafts.len());
        drafts.extend((at == drafts.len()).then_some(draft));
        drafts[at].cluster.topic = Some(topic.clone());
        rows.resize(drafts.len(), Vec::new());
        add(&found, at, INFERRED);
        rows[at].extend(found);
    }
    if drafts.is_empty() {
        return Ok(None);
    }
    drafts.iter_mut().for_each(|draft| draft.cluster.taught = true);

    let located = &ground.fitted.located;
    for candidate in
        further::find(ground, &drafts, &rows, &located.rows.dense(ground.config.clustering.seed))?
    {
        let core = &candidate.rows[..(CORE_SHARE * candidate.rows.len() as f32).ceil() as usize];
        let at = candidate.category.unwrap_or(drafts.len());
        if at == drafts.len() {
            drafts.push(candidate.draft);
            drafts[at].cluster.taught = false;
            rows.push(core.to_vec());
        } else if let (None, Some(id)) = (drafts[at].number(), candidate.draft.number()) {
            (drafts[at].cluster.id, drafts[at].is_numbered) = (id, true);
        }
        add(core, at, INFERRED);
    }
    examples.sort_by_key(|example| (example.row, example.category));

    let (terms, no_points) =
        (ground.fitted.matrix(ground.prepared), Array2::zeros((is_example.len(), 1)));
    let points = if let Coordinates::Dense(points) = &located.rows { points } else { &no_points };
    let Taught { classifier, sharpness } =
        teach(Features { points, terms: &terms }, &examples, drafts.len());
    let means =
        |groups: &[Vec<FittedRow>]| Centres(ground.fitted.points().means(&all_plain(groups)));
    let sorter = Sorter {
        classifier: Some(classifier),
        sharpness,
        ..Sorter::nearest(means(&rows), ground.fitted.points())
    };
    let placed = categories
        .iter()
        .enumerate()
        .flat_map(|(at, category)| category.rows.iter().map(move |&row| (row, Position(at))));
    let is_chosen =
        !ground.config.topics.is_empty() && !matches!(ground.config.clustering.k, K::Fixed(_));
    let mut arrangement = Arrangement {
        sorter,
        choice: Choice::only(drafts.len(), is_chosen),
        drafts,
        placed: placed.collect(),
    };
    // An article's fit is to all of its cluster, not to the few examples.
    let mut groups = arrangement.groups(&arrangement.sorter.decide(&located.rows, || terms).0);
    groups
        .iter_mut()
        .zip(rows)
        .filter(|(group, _)| group.is_empty())
        .for_each(|(group, rows)| *group = rows);
    arrangement.sorter.centres = means(&groups);
    Ok(Some(arrangement))
}

/// A topic carries on the cluster that it made before, which may have been renamed since.
fn topic_draft(topic: &str, ground: Ground) -> Draft {
    let own = ground.earlier().iter().find(|cluster| cluster.topic.as_deref() == Some(topic));
    let earlier = own
        .or_else(|| cluster_named(topic, ground.earlier()).filter(|cluster| cluster.named_by_user));
    earlier.map_or_else(|| Draft::named(topic), Draft::continuing)
}
