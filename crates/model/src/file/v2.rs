//! Format version 2: a JSON manifest and named arrays, with every number that placing needs.
//! `docs/models.md` lists them. The structs here are the format, and follow no other.

mod clusters;
mod space;

use crate::{Config, Division, Leaf, LeafKind, Learned, Novelty, Position, Sorter};
use serde::{Deserialize, Serialize};
use shiwake_clustering::Centres;
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_reprints::Boilerplate;
use shiwake_teaching::Classifier;
use std::sync::Arc;

const LEAF_KINDS: [(&str, LeafKind); 3] = [
    ("found", LeafKind::Found),
    ("corrected", LeafKind::Corrected),
    ("divided", LeafKind::Divided),
];

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Every key, as TOML.
    settings: String,
    space: space::Entry,
    leaves: Vec<LeafEntry>,
    divisions: Vec<DivisionEntry>,
    has_classifier: bool,
    sharpness: f32,
    clusters: Vec<clusters::Entry>,
    has_subtopics: bool,
    next_id: usize,
    novelty: NoveltyEntry,
}

#[derive(Serialize, Deserialize)]
struct LeafEntry {
    /// Its cluster's place in `clusters`.
    owner: usize,
    kind: String,
}

#[derive(Serialize, Deserialize)]
struct DivisionEntry {
    of: Vec<usize>,
    into: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "rule", rename_all = "snake_case")]
enum NoveltyEntry {
    Never,
    Unfamiliar { threshold: f32, has_centres: bool },
    UnlikeExamples { threshold: f32 },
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
    let (mut arrays, sorter) = (ArraysWriter::default(), &learned.sorter);
    arrays.list("footers", &learned.boilerplate.0);
    arrays.matrix("centres", &sorter.centres.0);
    if let Some(Classifier { points, columns, terms }) = &sorter.classifier {
        arrays.matrix("classifier.points", points);
        arrays.list("classifier.columns", columns);
        arrays.matrix("classifier.terms", terms);
    }
    for (at, centres) in learned.subtopics.iter().flatten().enumerate() {
        arrays.matrix(&format!("subtopics.{at}"), &centres.0);
    }
    let (novelty, centres) = match &learned.novelty {
        Novelty::Never => (NoveltyEntry::Never, None),
        &Novelty::Unfamiliar { ref subjects, threshold } => (
            NoveltyEntry::Unfamiliar { threshold, has_centres: subjects.is_some() },
            subjects.as_ref(),
        ),
        &Novelty::UnlikeExamples { ref examples, threshold } => {
            (NoveltyEntry::UnlikeExamples { threshold }, Some(examples))
        }
    };
    centres.inspect(|centres| arrays.matrix("novelty.centres", &centres.0));
    clusters::write_lessons(&learned.lessons, &mut arrays);
    let leaf =
        |leaf: &Leaf| LeafEntry { owner: leaf.owner.0, kind: name_of(&LEAF_KINDS, leaf.kind) };
    let manifest = Manifest {
        settings: config.to_toml(),
        space: space::write(&learned.space, &mut arrays),
        leaves: sorter.leaves.iter().map(leaf).collect(),
        divisions: sorter
            .divisions
            .iter()
            .map(|d| DivisionEntry { of: d.of.clone(), into: d.into.clone() })
            .collect(),
        has_classifier: sorter.classifier.is_some(),
        sharpness: sorter.sharpness,
        clusters: learned.clusters.iter().map(clusters::Entry::from).collect(),
        has_subtopics: learned.subtopics.is_some(),
        next_id: learned.next_id,
        novelty,
    };
    arrays.finish(&manifest)
}

pub(super) fn read(payload: &[u8]) -> Result<Learned, String> {
    let (arrays, manifest): (_, Manifest) = Arrays::open(payload)?;
    let space = space::read(&manifest.space, &arrays)?;
    let centres = |name: &str, rows, width| arrays.matrix(name, [rows, width]).map(Centres);
    let width = Some(space.width());
    let meaning_width =
        space.embedding.as_ref().and_then(|e| e.word_vectors()).map(|words| words.dimensions());
    let novelty = match manifest.novelty {
        NoveltyEntry::Never => Novelty::Never,
        NoveltyEntry::Unfamiliar { threshold, has_centres } => Novelty::Unfamiliar {
            subjects: has_centres
                .then(|| centres("novelty.centres", None, meaning_width))
                .transpose()?,
            threshold,
        },
        NoveltyEntry::UnlikeExamples { threshold } => Novelty::UnlikeExamples {
            examples: centres("novelty.centres", None, width)?,
            threshold,
        },
    };
    let sorter = sorter(&manifest, &arrays, &space)?;
    let clusters: Vec<crate::Cluster> = manifest.clusters.into_iter().map(Into::into).collect();
    let of_cluster = |(at, cluster): (usize, &crate::Cluster)| {
        centres(&format!("subtopics.{at}"), Some(cluster.subtopics.len()), width)
    };
    Ok(Learned {
        config: toml::from_str(&manifest.settings).map_err(|cause| cause.to_string())?,
        boilerplate: Boilerplate(arrays.list("footers", None)?),
        subtopics: manifest
            .has_subtopics
            .then(|| clusters.iter().enumerate().map(of_cluster).collect())
            .transpose()?,
        lessons: clusters::read_lessons(&arrays, &clusters, space.given_width())?,
        space: Arc::new(space),
        next_id: manifest.next_id,
        sorter,
        clusters,
        novelty,
    })
}

fn sorter(manifest: &Manifest, arrays: &Arrays, space: &crate::Space) -> Result<Sorter, String> {
    let classifier = || {
        let width = if space.embedding.is_some() { space.width() } else { 1 };
        let (points, columns) = (
            arrays.matrix("classifier.points", [None, Some(width)])?,
            arrays.list::<u32>("classifier.columns", None)?,
        );
        let terms =
            arrays.matrix("classifier.terms", [Some(columns.len()), Some(points.nrows())])?;
        let is_known =
            columns.iter().all(|&column| (column as usize) < space.vocabulary.terms.len());
        is_known
            .then_some(Classifier { points, columns, terms })
            .ok_or("the classifier has unknown terms".to_owned())
    };
    let leaf = |leaf: &LeafEntry| {
        Ok(Leaf { owner: Position(leaf.owner), kind: named(&LEAF_KINDS, &leaf.kind)? })
    };
    let sorter = Sorter {
        centres: Centres(
            arrays.matrix("centres", [Some(manifest.leaves.len()), Some(space.width())])?,
        ),
        leaves: manifest.leaves.iter().map(leaf).collect::<Result<_, String>>()?,
        classifier: manifest.has_classifier.then(classifier).transpose()?,
        divisions: manifest
            .divisions
            .iter()
            .map(|d| Division { of: d.of.clone(), into: d.into.clone() })
            .collect(),
        sharpness: manifest.sharpness,
    };
    let mut divided =
        sorter.divisions.iter().flat_map(|division| division.of.iter().chain(&division.into));
    let count = manifest.clusters.len();
    let is_owned = count > 0
        && sorter.leaves.iter().all(|leaf| leaf.owner.0 < count)
        && sorter.clusters() == count;
    if !is_owned || divided.any(|&leaf| leaf >= sorter.leaves.len()) {
        return Err("its leaves do not match its clusters".to_owned());
    }
    Ok(sorter)
}
