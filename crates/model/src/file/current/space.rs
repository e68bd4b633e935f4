//! The space, as it is stored.

use super::{name_of, named};
use crate::Space;
use serde::{Deserialize, Serialize};
use shiwake_clustering::Smoothing;
use shiwake_embedding::{Aspect, Block, Embedding, Part, TermVectors};
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_tokenizer::Lexicon;
use shiwake_vocabulary::{Emphasis, Vocabulary, Weighting};

const WEIGHTINGS: [(&str, Weighting); 3] =
    [("binary", Weighting::Binary), ("count", Weighting::Count), ("tfidf", Weighting::Tfidf)];
const ASPECTS: [(&str, Aspect); 3] =
    [("usage", Aspect::Usage), ("meaning", Aspect::Meaning), ("given", Aspect::Given)];

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    weighting: String,
    damping: f32,
    emphasis: Option<EmphasisEntry>,
    /// None where the weighted terms are the coordinates.
    blocks: Vec<BlockEntry>,
    smoothing: Option<SmoothingEntry>,
}

#[derive(Serialize, Deserialize)]
struct EmphasisEntry {
    lead_bonus: f32,
    lead_terms: f32,
    by_class: [f32; 11],
}

#[derive(Serialize, Deserialize)]
struct BlockEntry {
    aspect: String,
    weight: f32,
    /// For each part, the power on a term's count; null for the user's embeddings.
    dampings: Vec<Option<f32>>,
}

#[derive(Serialize, Deserialize)]
struct SmoothingEntry {
    neighbours: usize,
    pull: f32,
}

pub(super) fn write_terms(name: &str, terms: &Lexicon, arrays: &mut ArraysWriter) {
    let (text, ends) = terms.parts();
    arrays.list(&format!("{name}.text"), text.as_bytes());
    arrays.list(&format!("{name}.ends"), ends);
}

pub(super) fn read_terms(name: &str, arrays: &Arrays) -> Result<Lexicon, String> {
    let text = String::from_utf8(arrays.list(&format!("{name}.text"), None)?)
        .map_err(|cause| cause.to_string())?;
    Lexicon::from_parts(text, arrays.list(&format!("{name}.ends"), None)?)
        .ok_or(format!("{name} are out of order"))
}

pub(super) fn write(space: &Space, arrays: &mut ArraysWriter) -> Entry {
    let vocabulary = &space.vocabulary;
    write_terms("terms", &vocabulary.terms, arrays);
    arrays.list("terms.rarity", &vocabulary.rarity);
    arrays.list("terms.frequencies", &vocabulary.frequencies);
    let mut blocks = Vec::new();
    for (at, Block { aspect, weight, parts }) in
        space.embedding.iter().flat_map(|e| &e.blocks).enumerate()
    {
        for (within, part) in parts.iter().enumerate() {
            let name = |array: &str| format!("blocks.{at}.{within}.{array}");
            arrays.list(&name("centre"), &part.centre);
            if let Some((vectors, _)) = &part.terms {
                let (holders, scales, values) = vectors.parts();
                arrays.list(&name("terms"), &holders);
                arrays.list(&name("scales"), &scales);
                arrays.matrix(&name("vectors"), values);
            }
        }
        let dampings =
            parts.iter().map(|part| part.terms.as_ref().map(|&(_, damping)| damping)).collect();
        blocks.push(BlockEntry { aspect: name_of(&ASPECTS, *aspect), weight: *weight, dampings });
    }
    Entry {
        weighting: name_of(&WEIGHTINGS, vocabulary.weighting),
        damping: space.damping,
        emphasis: (vocabulary.emphasis).map(|Emphasis { lead_bonus, lead_terms, by_class }| {
            EmphasisEntry { lead_bonus, lead_terms, by_class }
        }),
        blocks,
        smoothing: space.smoothing.as_ref().map(
            |&Smoothing { ref landmarks, neighbours, pull }| {
                arrays.matrix("landmarks", landmarks);
                SmoothingEntry { neighbours, pull }
            },
        ),
    }
}

pub(super) fn read(entry: &Entry, arrays: &Arrays) -> Result<Space, String> {
    let terms = read_terms("terms", arrays)?;
    let block = |(at, entry): (usize, &BlockEntry)| {
        let mut width = None;
        let part = |(within, damping): (usize, &Option<f32>)| {
            let name = |array: &str| format!("blocks.{at}.{within}.{array}");
            let centre: Vec<f32> = arrays.list(&name("centre"), width)?;
            width = Some(centre.len());
            let vectors = |damping| {
                let holders: Vec<u32> = arrays.list(&name("terms"), None)?;
                let scales: Vec<f32> = arrays.list(&name("scales"), Some(holders.len()))?;
                let values = arrays.matrix(&name("vectors"), [Some(holders.len()), width])?;
                if holders.iter().any(|&term| term as usize >= terms.len()) {
                    return Err(format!("{} has unknown terms", name("terms")));
                }
                Ok((TermVectors::new(terms.len(), &holders, values, |row| scales[row]), damping))
            };
            Ok(Part { terms: damping.map(vectors).transpose()?, centre })
        };
        let parts: Vec<Part> =
            entry.dampings.iter().enumerate().map(part).collect::<Result<_, String>>()?;
        let block = Block { aspect: named(&ASPECTS, &entry.aspect)?, weight: entry.weight, parts };
        if block.parts.is_empty() { Err("a block has no parts".to_owned()) } else { Ok(block) }
    };
    let blocks: Vec<Block> =
        entry.blocks.iter().enumerate().map(block).collect::<Result<_, _>>()?;
    let embedding = (!blocks.is_empty()).then_some(Embedding { blocks });
    let smoothing = entry.smoothing.as_ref().map(|&SmoothingEntry { neighbours, pull }| {
        let landmarks =
            arrays.matrix("landmarks", [None, embedding.as_ref().map(Embedding::width)]);
        landmarks.map(|landmarks| Smoothing { landmarks, neighbours, pull })
    });
    let vocabulary = Vocabulary {
        rarity: arrays.list("terms.rarity", Some(terms.len()))?,
        frequencies: arrays.list("terms.frequencies", None)?,
        weighting: named(&WEIGHTINGS, &entry.weighting)?,
        emphasis: (entry.emphasis.as_ref()).map(
            |&EmphasisEntry { lead_bonus, lead_terms, by_class }| Emphasis {
                lead_bonus,
                lead_terms,
                by_class,
            },
        ),
        terms,
    };
    Ok(Space { vocabulary, damping: entry.damping, smoothing: smoothing.transpose()?, embedding })
}
