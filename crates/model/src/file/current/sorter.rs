//! The sorter, as it is stored.

use super::space::{read_terms, write_terms};
use super::{name_of, named};
use crate::adjustment::Adjustment;
use crate::sorter::{Division, Leaf, LeafKind};
use crate::{Sorter, Space};
use serde::{Deserialize, Serialize};
use shiwake_clustering::Centres;
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_teaching::Classifier;

/// Version 2 kept a correction as a further centre, which is sorted by as any other is.
const LEAF_KINDS: [(&str, LeafKind); 4] = [
    ("found", LeafKind::Found),
    ("corrected", LeafKind::Found),
    ("added", LeafKind::Added),
    ("divided", LeafKind::Divided),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    leaves: Vec<LeafEntry>,
    divisions: Vec<Division>,
    has_classifier: bool,
    sharpness: f32,
    /// Since version 3.
    adjustment: Option<AdjustmentEntry>,
}

#[derive(Serialize, Deserialize)]
struct LeafEntry {
    /// Its cluster's place in the list of clusters.
    owner: Option<usize>,
    kind: String,
}

#[derive(Serialize, Deserialize)]
struct AdjustmentEntry {
    outputs: Vec<Option<usize>>,
    after_divisions: usize,
}

impl Entry {
    /// Whether its leaves show that clusters were merged or split.
    pub fn is_edited(&self) -> bool {
        let found = self.leaves.iter().filter(|leaf| leaf.kind == "found");
        let mut owners = std::collections::HashSet::new();
        !self.divisions.is_empty() || found.into_iter().any(|leaf| !owners.insert(leaf.owner))
    }
}

fn write_classifier(
    name: &str,
    Classifier { points, columns, terms }: &Classifier,
    arrays: &mut ArraysWriter,
) {
    arrays.matrix(&format!("{name}.points"), points);
    arrays.list(&format!("{name}.columns"), columns);
    arrays.matrix(&format!("{name}.terms"), terms);
}

fn read_classifier(
    name: &str,
    arrays: &Arrays,
    space: &Space,
    known_terms: usize,
) -> Result<Classifier, String> {
    let width = if space.embedding.is_some() { space.width() } else { 1 };
    let points = arrays.matrix(&format!("{name}.points"), [None, Some(width)])?;
    let columns = arrays.list::<u32>(&format!("{name}.columns"), None)?;
    let terms =
        arrays.matrix(&format!("{name}.terms"), [Some(columns.len()), Some(points.nrows())])?;
    let is_known = columns.iter().all(|&column| (column as usize) < known_terms);
    is_known
        .then_some(Classifier { points, columns, terms })
        .ok_or(format!("the {name} has unknown terms"))
}

/// `ids` are the clusters' numbers, in the order of their list.
pub(super) fn write(sorter: &Sorter, ids: &[usize], arrays: &mut ArraysWriter) -> Entry {
    arrays.matrix("centres", &sorter.centres.0);
    sorter.classifier.as_ref().inspect(|own| write_classifier("classifier", own, arrays));
    let adjustment = sorter.adjustment.as_ref().map(|own| {
        write_classifier("adjustment", &own.weights, arrays);
        write_terms("adjustment.words", &own.terms, arrays);
        AdjustmentEntry { outputs: own.outputs.clone(), after_divisions: own.after_divisions }
    });
    let leaf = |leaf: &Leaf| LeafEntry {
        owner: ids.iter().position(|&id| Some(id) == leaf.owner),
        kind: name_of(&LEAF_KINDS, leaf.kind),
    };
    Entry {
        leaves: sorter.leaves.iter().map(leaf).collect(),
        divisions: sorter.divisions.clone(),
        has_classifier: sorter.is_taught(),
        sharpness: sorter.sharpness,
        adjustment,
    }
}

pub(super) fn read(
    entry: Entry,
    ids: &[usize],
    arrays: &Arrays,
    space: &Space,
) -> Result<Sorter, String> {
    let mismatch = || "its leaves do not match its clusters".to_owned();
    let leaf = |leaf: &LeafEntry| {
        let owner = leaf.owner.map(|at| ids.get(at).copied().ok_or_else(mismatch)).transpose()?;
        Ok(Leaf { owner, kind: named(&LEAF_KINDS, &leaf.kind)? })
    };
    let adjustment = |AdjustmentEntry { outputs, after_divisions }| {
        let terms = read_terms("adjustment.words", arrays)?;
        let weights = read_classifier("adjustment", arrays, space, terms.len())?;
        let fits = after_divisions <= entry.divisions.len()
            && outputs.iter().flatten().all(|&output| output < weights.points.nrows());
        fits.then_some(Adjustment { terms, weights, outputs, after_divisions }).ok_or_else(mismatch)
    };
    let classifier = || read_classifier("classifier", arrays, space, space.vocabulary.terms.len());
    let sorter = Sorter {
        centres: Centres(
            arrays.matrix("centres", [Some(entry.leaves.len()), Some(space.width())])?,
        ),
        leaves: entry.leaves.iter().map(leaf).collect::<Result<_, String>>()?,
        classifier: entry.has_classifier.then(classifier).transpose()?,
        adjustment: entry.adjustment.map(adjustment).transpose()?,
        divisions: entry.divisions,
        sharpness: entry.sharpness,
    };
    let mut divided =
        sorter.divisions.iter().flat_map(|division| division.of.iter().chain(&division.into));
    if ids.is_empty()
        || sorter.clusters().len() != ids.len()
        || divided.any(|&leaf| leaf >= sorter.leaves.len())
    {
        return Err(mismatch());
    }
    Ok(sorter)
}
