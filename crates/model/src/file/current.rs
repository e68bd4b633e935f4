//! Format versions 2 and 3: a JSON manifest and named arrays, with every number that placing needs.
//! Version 3 only adds to version 2. `docs/models.md` describes both.

mod clusters;
mod sorter;
mod space;

use crate::catalogue::History;
use crate::{Basis, Catalogue, Cluster, Config, Learned, Novelty, Space, Threshold};
use serde::{Deserialize, Serialize};
use shiwake_clustering::Centres;
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_reprints::Boilerplate;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Every key, as TOML.
    settings: String,
    space: space::Entry,
    #[serde(flatten)]
    sorter: sorter::Entry,
    clusters: Vec<clusters::Entry>,
    has_subtopics: bool,
    next_id: usize,
    novelty: NoveltyEntry,
    /// The fields from here on came with version 3.
    like_examples: Option<f32>,
    familiar_words: Option<f32>,
    basis: Option<Basis>,
    history: Option<History>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "rule", rename_all = "snake_case")]
enum NoveltyEntry {
    Never,
    Unfamiliar {
        threshold: f32,
        has_centres: bool,
    },
    /// Version 2 only.
    UnlikeExamples {
        threshold: f32,
    },
}

/// The stored name of `value`.
fn name_of<T: PartialEq>(names: &[(&str, T)], value: T) -> String {
    names
        .iter()
        .find(|(_, other)| *other == value)
        .map(|(name, _)| name.to_string())
        .unwrap_or_default()
}

fn named<T: Copy>(names: &[(&str, T)], name: &str) -> Result<T, String> {
    names
        .iter()
        .find(|(other, _)| *other == name)
        .map(|&(_, value)| value)
        .ok_or_else(|| format!("{name} is unknown"))
}

pub(super) fn write(learned: &Learned) -> Vec<u8> {
    write_with(learned, &learned.config.without_folders())
}

pub(super) fn write_with(learned: &Learned, config: &Config) -> Vec<u8> {
    let (mut arrays, catalogue) = (ArraysWriter::default(), &learned.catalogue);
    arrays.list("footers", &learned.boilerplate.0);
    if let Some(subtopics) = &learned.subtopics {
        let none = ndarray::Array2::zeros((0, learned.space.width()));
        for (at, id) in catalogue.ids().iter().enumerate() {
            arrays
                .matrix(&format!("subtopics.{at}"), subtopics.get(id).map_or(&none, |own| &own.0));
        }
    }
    let Novelty { familiar, like_examples, familiar_words } = &learned.novelty;
    for (name, rule) in [
        ("novelty.centres", familiar),
        ("novelty.examples", like_examples),
        ("novelty.words", familiar_words),
    ] {
        rule.iter()
            .flat_map(|rule| &rule.centres)
            .for_each(|centres| arrays.matrix(name, &centres.0));
    }
    clusters::write_lessons(&catalogue.lessons, &mut arrays);
    let manifest = Manifest {
        settings: config.to_toml(),
        space: space::write(&learned.space, &mut arrays),
        sorter: sorter::write(&learned.sorter, &catalogue.ids(), &mut arrays),
        clusters: catalogue.clusters.iter().map(clusters::Entry::from).collect(),
        has_subtopics: learned.subtopics.is_some(),
        next_id: catalogue.next_id,
        novelty: familiar.as_ref().map_or(NoveltyEntry::Never, |rule| NoveltyEntry::Unfamiliar {
            threshold: rule.least,
            has_centres: rule.centres.is_some(),
        }),
        like_examples: like_examples.as_ref().map(|rule| rule.least),
        familiar_words: familiar_words.as_ref().map(|rule| rule.least),
        basis: Some(learned.basis),
        history: Some(catalogue.history.clone()),
    };
    arrays.finish(&manifest)
}

pub(super) fn read(payload: &[u8]) -> Result<Learned, String> {
    let (arrays, mut manifest): (_, Manifest) = Arrays::open(payload)?;
    let space = space::read(&manifest.space, &arrays)?;
    let mut catalogue = catalogue(&mut manifest, &arrays)?;
    clusters::read_content(&arrays, &mut catalogue.lessons, space.given_width().unwrap_or(0))?;
    let parts = |(at, cluster): (usize, &Cluster)| {
        let shape = [Some(cluster.subtopics.len()), Some(space.width())];
        Ok::<_, String>((cluster.id, Centres(arrays.matrix(&format!("subtopics.{at}"), shape)?)))
    };
    let subtopics =
        manifest.has_subtopics.then(|| catalogue.clusters.iter().enumerate().map(parts).collect());
    let mut learned = Learned {
        config: toml::from_str(&manifest.settings).map_err(|cause| cause.to_string())?,
        basis: manifest.basis.unwrap_or_else(|| Basis::estimated(&space)),
        boilerplate: Boilerplate(arrays.list("footers", None)?),
        novelty: novelty(&manifest, &arrays, &space)?,
        sorter: sorter::read(manifest.sorter, &catalogue.ids(), &arrays, &space)?,
        subtopics: subtopics.transpose()?,
        space: Arc::new(space),
        catalogue,
    };
    if let NoveltyEntry::UnlikeExamples { .. } = manifest.novelty {
        learned.catalogue.set_settled(true);
        learned.novelty.familiar_words = learned.word_familiarity_of_examples();
    }
    Ok(learned)
}

/// The catalogue alone, without the examples' terms and embeddings.
pub(super) fn read_catalogue(payload: &[u8]) -> Result<Catalogue, String> {
    let (arrays, mut manifest) = Arrays::open(payload)?;
    catalogue(&mut manifest, &arrays)
}

fn catalogue(manifest: &mut Manifest, arrays: &Arrays) -> Result<Catalogue, String> {
    let clusters: Vec<Cluster> = manifest.clusters.drain(..).map(Into::into).collect();
    let lessons = clusters::read_lessons(arrays, &clusters, manifest.history.is_some())?;
    let is_edited = manifest.sorter.is_edited()
        || clusters.iter().any(|cluster| !cluster.dropped_keywords.is_empty());
    let history = manifest.history.take().unwrap_or_else(|| {
        // Version 2 has no record of its edits, so they are known by what they left.
        let names: Vec<&str> = clusters.iter().map(|cluster| &*cluster.name).collect();
        let traces = xxhash_rust::xxh3::xxh3_64(names.join("\n").as_bytes());
        History { edits: if is_edited { traces } else { 0 }, ..History::default() }
    });
    Ok(Catalogue { clusters, next_id: manifest.next_id, lessons, history })
}

fn novelty(manifest: &Manifest, arrays: &Arrays, space: &Space) -> Result<Novelty, String> {
    let rule = |least, name: Option<&str>, width| {
        let centres = name.map(|name| arrays.matrix(name, [None, width]).map(Centres));
        centres.transpose().map(|centres| Threshold { centres, least })
    };
    let words = space.embedding.as_ref().and_then(|embedding| embedding.word_vectors());
    let meaning_width = words.map(|words| words.dimensions());
    let (mut familiar, mut examples) =
        (None, manifest.like_examples.map(|least| (least, "novelty.examples")));
    match manifest.novelty {
        NoveltyEntry::Never => {}
        NoveltyEntry::Unfamiliar { threshold, has_centres } => {
            let name = has_centres.then_some("novelty.centres");
            familiar = Some(rule(threshold, name, meaning_width)?);
        }
        NoveltyEntry::UnlikeExamples { threshold } => {
            examples = Some((threshold, "novelty.centres"))
        }
    }
    let like_examples = examples.map(|(least, name)| rule(least, Some(name), Some(space.width())));
    let familiar_words =
        manifest.familiar_words.map(|least| rule(least, Some("novelty.words"), meaning_width));
    Ok(Novelty {
        familiar,
        like_examples: like_examples.transpose()?,
        familiar_words: familiar_words.transpose()?,
    })
}

impl Basis {
    /// Before version 3, only the landmarks and the commonest term tell how many articles there were.
    pub(super) fn estimated(space: &Space) -> Self {
        let landmarks = space.smoothing.as_ref().map_or(0, |own| own.landmarks.nrows());
        let commonest = space.vocabulary.frequencies.iter().max().map_or(0, |&df| df as usize);
        Self { articles: landmarks.max(commonest), digest: 0 }
    }
}
