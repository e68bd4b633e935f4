//! Large clusters, split once more.

use crate::arrangement::Ground;
use crate::describe::keywords;
use crate::indices::{FittedRow, plain};
use crate::search::search;
use ndarray::Array2;
use shiwake_clustering::{Centres, K, Settings, members};
use shiwake_model::{Cluster, Error, Subtopic};
use shiwake_topics::{Keyword, unique_names};
use shiwake_vocabulary::Frequencies;

/// A smaller cluster can be read at a glance.
const MIN_SIZE: usize = 12;
const MAX_SUBTOPICS: usize = 8;
/// The choice among starts matters less here than for the clusters themselves.
const RESTARTS: usize = 3;

/// Gives `cluster` its sub-topics, if it is large enough to have any, and returns their centres.
pub(crate) fn divide(
    ground: Ground,
    texts: &[&str],
    cluster: &mut Cluster,
    group: &[FittedRow],
) -> Result<Centres, Error> {
    let rows = ground.fitted.located.rows.select(&plain(group));
    if rows.points().distinct(MIN_SIZE) < MIN_SIZE {
        return Ok(Centres(Array2::zeros((0, ground.fitted.space.width()))));
    }
    let settings = Settings {
        k: K::Between(2, MAX_SUBTOPICS),
        restarts: RESTARTS,
        ..ground.config.clustering
    };
    let (centres, _) = search(&rows, None, &settings)?;
    let parts =
        members(centres.place(rows.points()).iter().map(|placed| placed.nearest), centres.k());
    let parts: Vec<Vec<FittedRow>> =
        parts.iter().map(|part| part.iter().map(|&at| group[at]).collect()).collect();

    let whole = Frequencies::new(
        &ground.fitted.counts(ground.prepared, group),
        ground.prepared.lexicon.len(),
    );
    let keywords: Vec<_> = parts
        .iter()
        .map(|part| keywords(ground, texts, part, &whole, &cluster.dropped_keywords))
        .collect();
    let given = users_names(ground, cluster.id, &parts);
    let names = unique_names(
        &keywords.iter().map(|keywords| Keyword::terms(keywords)).collect::<Vec<_>>(),
        &given,
    );
    for ((name, keywords), given) in names.into_iter().zip(keywords).zip(given) {
        let mut subtopic = Subtopic::default();
        (subtopic.name, subtopic.keywords, subtopic.named_by_user) =
            (name, keywords, given.is_some());
        cluster.subtopics.push(subtopic);
    }
    Ok(centres)
}

/// A name that the user gave goes to the part that has most of that sub-topic's articles.
fn users_names(ground: Ground, id: usize, parts: &[Vec<FittedRow>]) -> Vec<Option<String>> {
    let mut names = vec![None; parts.len()];
    let earlier = ground
        .earlier()
        .iter()
        .filter(|cluster| cluster.id == id)
        .flat_map(|cluster| &cluster.subtopics);
    for ((at, subtopic), origins) in
        earlier.enumerate().filter(|(_, s)| s.named_by_user).zip(ground.origins.iter().cycle())
    {
        let was_in_it = |row: &&FittedRow| {
            (origins.assignments[row.0].cluster, origins.assignments[row.0].subtopic)
                == (Some(id), Some(at))
        };
        let inherited = |&part: &usize| parts[part].iter().filter(was_in_it).count();
        let heir = (0..parts.len()).filter(|&part| names[part].is_none()).max_by_key(inherited);
        if let Some(part) = heir.filter(|part| 4 * inherited(part) >= parts[*part].len()) {
            names[part] = Some(subtopic.name.clone());
        }
    }
    names
}
