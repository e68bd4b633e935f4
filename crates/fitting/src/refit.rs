//! Carries an earlier model's clusters into a new space, and adds the topics that it lacks.

use crate::further::{COVERED, coverage};
use crate::indices::{FittedRow, all_plain, grouped, plain};
use crate::sample::FitInput;
use crate::search::search;
use crate::training::TrainingSet;
use crate::{Given, topic_words};
use shiwake_clustering::{Centres, K, Settings};
use shiwake_model::{Batch, Catalogue, Cluster, Error, Learned, Model, Sorter};
use std::collections::{BTreeMap, HashMap};

/// A new topic has at least this many novel articles.
const MIN_NOVEL: usize = 5;
/// They are at least this share of it. Known topics have about a tenth.
const NOVEL_SHARE: f32 = 0.35;
/// A category with fewer examples is also learned from the articles that it had.
const ENOUGH_EXAMPLES: usize = 5;
/// A new group with so many of a category's examples, and hardly any others, is that category.
const CLAIMING_EXAMPLES: usize = 3;

/// What the earlier model makes of one row, corrections aside.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    /// Its leaf and that leaf's cluster.
    pub place: Option<(usize, usize)>,
    pub subtopic: Option<usize>,
    pub fit: f32,
    pub is_novel: bool,
}

impl Origin {
    pub fn cluster(&self) -> Option<usize> {
        self.place.map(|(_, cluster)| cluster)
    }
}

/// One for each row.
pub(crate) fn origins(
    input: FitInput,
    previous: &Model,
    given: Option<&Given>,
) -> Result<Vec<Origin>, Error> {
    let (FitInput { prepared, sample, .. }, earlier) = (input, previous.as_ref());
    let (mut counts, mut lexicon, recounted);
    (counts, lexicon) = (prepared.counts_of(&sample.articles), &prepared.lexicon);
    if earlier.config.tokenizer != input.config.tokenizer {
        let texts: Vec<&str> = sample
            .articles
            .iter()
            .map(|at| input.texts.get(at.0).copied().unwrap_or_default())
            .collect();
        recounted = previous.count(&texts)?;
        (counts, lexicon) = (recounted.counts.iter().collect(), &recounted.lexicon);
    }
    let given = given
        .filter(|_| earlier.space.given_width().is_some())
        .map(|given| given.select(&sample.articles));
    let uncorrected = Learned { sorter: earlier.sorter.uncorrected(), ..earlier.clone() };
    let batch =
        Batch { counts: &counts, lexicon, columns: &earlier.space.vocabulary.columns(lexicon) };
    let placed = uncorrected.place_by_terms(batch, given.as_ref().map(|rows| rows.view()));
    let mut origins: Vec<Origin> = (placed.assignments.iter())
        .map(|found| Origin {
            place: None,
            subtopic: found.subtopic,
            fit: found.fit.unwrap_or(0.0),
            is_novel: found.novel,
        })
        .collect();
    for (&row, decision) in placed.usable.iter().zip(&placed.decided.decisions) {
        origins[row].place = Some((decision.leaf, decision.cluster));
    }
    let owners: HashMap<usize, usize> = earlier.sorter.final_leaves().into_iter().collect();
    for (row, origin) in input.rows().zip(&mut origins) {
        if let Some(leaf) = input.stand_in_leaf(row) {
            (origin.place, origin.is_novel) = (Some((leaf, owners[&leaf])), false);
        }
    }
    Ok(origins)
}

/// `catalogue` is the earlier model's. It gains the new topics, and loses a cluster only where `k`
/// has no room for one that the user has not named.
pub(crate) fn sorter(
    input: FitInput,
    earlier: &Learned,
    origins: &[Origin],
    k: K,
    catalogue: &mut Catalogue,
) -> Result<Sorter, Error> {
    let mut set = TrainingSet::of_lessons(input, catalogue);
    topic_words::add_topics(input, catalogue, &mut set, |catalogue, rows| {
        covered_cluster(input, origins, catalogue, rows)
    })?;
    make_room(input, origins, k, catalogue)?;

    // By the number of their cluster, and by their earlier leaf or their new group.
    let mut leaves = BTreeMap::<(usize, usize), Vec<FittedRow>>::new();
    let mut is_taken = vec![false; origins.len()];
    let new = new_groups(
        input,
        origins,
        k,
        catalogue.clusters().len(),
        seeks_topics(earlier, input.config),
    )?;
    for (group, rows) in (earlier.sorter.centres().k()..).zip(new) {
        let owner = claimant(&set, catalogue, &rows).filter(|_| !matches!(k, K::Fixed(_)));
        rows.iter().for_each(|row| is_taken[row.0] = true);
        leaves.insert((owner.unwrap_or_else(|| catalogue.add(Cluster::default())), group), rows);
    }
    for (row, origin) in input.rows().zip(origins).filter(|(row, _)| !is_taken[row.0]) {
        if let Some((leaf, id)) = origin.place.filter(|&(_, id)| catalogue.cluster(id).is_ok()) {
            leaves.entry((id, leaf)).or_default().push(row);
        }
    }
    // Novel articles would drag a quiet topic towards their own subject.
    for (&(_, leaf), rows) in &mut leaves {
        let novel = rows.iter().filter(|row| origins[row.0].is_novel).count();
        if leaf < earlier.sorter.centres().k()
            && novel < rows.len()
            && novel as f32 >= NOVEL_SHARE * rows.len() as f32
        {
            rows.retain(|row| !origins[row.0].is_novel);
        }
    }

    if earlier.sorter.is_taught() || !input.config.topics.is_empty() || leaves.is_empty() {
        for (&(id, _), rows) in &mut leaves {
            if !catalogue.cluster(id)?.taught || set.rows(id).len() < ENOUGH_EXAMPLES {
                rows.sort_by(|a, b| origins[b.0].fit.total_cmp(&origins[a.0].fit));
                set.infer_from_core(id, rows);
            }
        }
        return set.teach(input).ok_or(Error::NothingShared);
    }
    let (owners, groups): (Vec<usize>, Vec<_>) =
        leaves.into_iter().map(|((id, _), rows)| (id, rows)).unzip();
    let points = input.sample.points();
    Ok(Sorter::nearest(Centres(points.means(&all_plain(&groups))), &owners, points))
}

/// Whether a subject that fits no cluster becomes a new one. Examples are taken to cover everything.
pub(crate) fn seeks_topics(earlier: &Learned, config: &shiwake_model::Config) -> bool {
    !config.topics.is_empty() || !earlier.sorter.is_taught()
}

/// Whether `novel` of so many `articles` are enough for a new topic.
pub(crate) fn is_new_topic(novel: usize, articles: usize) -> bool {
    novel >= MIN_NOVEL && novel as f32 >= NOVEL_SHARE * articles as f32
}

/// The unnamed cluster that a topic's `examples` come from all over, if there is one.
fn covered_cluster(
    input: FitInput,
    origins: &[Origin],
    catalogue: &Catalogue,
    examples: &[FittedRow],
) -> Option<usize> {
    let is_in = |id: usize, row: &FittedRow| origins[row.0].cluster() == Some(id);
    let held = |cluster: &&Cluster| examples.iter().filter(|row| is_in(cluster.id, row)).count();
    let home = catalogue.clusters().iter().max_by_key(held).filter(|home| !home.named_by_user)?;
    let (inside, others): (Vec<_>, Vec<_>) = input
        .rows()
        .filter(|row| is_in(home.id, row))
        .partition(|row| examples.binary_search(row).is_ok());
    let points = input.sample.located.rows.dense(input.config.clustering.seed);
    (inside.len() > 1 && coverage(&points, &inside, &others) >= COVERED).then_some(home.id)
}

/// Refuses a `k` that cannot hold the clusters that the user has named or taught.
pub(crate) fn require_room(k: K, catalogue: &Catalogue) -> Result<(), Error> {
    let named = catalogue.clusters().iter().filter(|cluster| catalogue.is_users(cluster)).count();
    match k {
        K::Fixed(most) | K::Between(_, most) if most < named => Err(Error::Labels(format!(
            "`k` is at most {most}, but you have named or taught {named} topics; raise it, or first merge or drop some"
        ))),
        _ => Ok(()),
    }
}

/// Removes the unnamed clusters with the fewest of today's articles, until `k` holds the rest.
fn make_room(
    input: FitInput,
    origins: &[Origin],
    k: K,
    catalogue: &mut Catalogue,
) -> Result<(), Error> {
    let (K::Fixed(most) | K::Between(_, most)) = k else { return Ok(()) };
    require_room(k, catalogue)?;
    let unnamed = catalogue.clusters().iter().filter(|cluster| !catalogue.is_users(cluster));
    let mut unnamed: Vec<usize> = unnamed.map(|cluster| cluster.id).collect();
    let all = catalogue.clusters().len();
    let size = |id: usize| {
        input
            .rows()
            .filter(|&row| input.is_text(row) && origins[row.0].cluster() == Some(id))
            .count()
    };
    unnamed.sort_by_cached_key(|&id| (size(id), std::cmp::Reverse(id)));
    catalogue.remove(&unnamed[..all.saturating_sub(most)]);
    Ok(())
}

/// The groups among today's texts that become topics beside the `carried` ones.
fn new_groups(
    input: FitInput,
    origins: &[Origin],
    k: K,
    carried: usize,
    seeks: bool,
) -> Result<Vec<Vec<FittedRow>>, Error> {
    let (least, most) = match k {
        K::Auto => (0, if seeks { usize::MAX } else { 0 }),
        K::Fixed(k) => (k - carried, k - carried),
        K::Between(least, most) => (least.saturating_sub(carried), most - carried),
    };
    let texts: Vec<FittedRow> = input.rows().filter(|&row| input.is_text(row)).collect();
    if most == 0 || texts.is_empty() {
        return Ok(Vec::new());
    }
    let (rows, located) = (input.sample.located.rows.select(&plain(&texts)), &input.sample.located);
    let unsmoothed =
        located.unsmoothed.as_ref().map(|points| points.select(ndarray::Axis(0), &plain(&texts)));
    let k = if least == 0 {
        K::Auto
    } else {
        K::Fixed(rows.points().distinct(carried + least).max(least))
    };
    let (centres, _) =
        search(&rows, unsmoothed.as_ref(), &Settings { k, ..input.config.clustering })?;
    let groups =
        grouped(centres.place(rows.points()).iter().map(|placed| placed.nearest), centres.k());
    let mut groups: Vec<Vec<FittedRow>> =
        groups.iter().map(|group| group.iter().map(|at| texts[at.0]).collect()).collect();

    let novel = |group: &[FittedRow]| group.iter().filter(|row| origins[row.0].is_novel).count();
    let sizes = sizes_by_leaf(origins, &texts);
    // A group that is most of an earlier leaf is that leaf again.
    let newness = |group: &Vec<FittedRow>| {
        let taken = sizes_by_leaf(origins, group)
            .into_iter()
            .map(|(leaf, own)| own as f32 / sizes[&leaf] as f32);
        match is_new_topic(novel(group), group.len()) {
            true => novel(group) as f32 / group.len() as f32,
            false => -taken.fold(0.0, f32::max),
        }
    };
    groups.sort_by(|a, b| newness(b).total_cmp(&newness(a)));
    groups.truncate(
        groups
            .iter()
            .filter(|group| is_new_topic(novel(group), group.len()))
            .count()
            .clamp(least, most),
    );
    Ok(groups)
}

fn sizes_by_leaf(origins: &[Origin], rows: &[FittedRow]) -> HashMap<usize, usize> {
    let mut sizes = HashMap::new();
    rows.iter()
        .filter_map(|row| origins[row.0].place)
        .for_each(|(leaf, _)| *sizes.entry(leaf).or_default() += 1);
    sizes
}

/// The cluster whose examples show that a new `group`, which ascends, is its own.
fn claimant(set: &TrainingSet, catalogue: &Catalogue, group: &[FittedRow]) -> Option<usize> {
    let inside =
        |id: usize| set.rows(id).iter().filter(|row| group.binary_search(row).is_ok()).count();
    let counts: Vec<(usize, usize)> =
        catalogue.ids().into_iter().map(|id| (inside(id), id)).collect();
    let (&(most, id), all) =
        (counts.iter().max()?, counts.iter().map(|&(count, _)| count).sum::<usize>());
    (most >= CLAIMING_EXAMPLES && 3 * most >= 2 * all).then_some(id)
}
