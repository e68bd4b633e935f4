//! Format version 1: postcard over the structs below, by position. Frozen.
//!
//! The file leaves out the constants that it was applied with, so they stand here.

use crate::{Basis, Catalogue, Cluster, Config, Learned, Novelty, Sorter, Space, Threshold};
use ndarray::Array2;
use serde::Deserialize;
use shiwake_clustering::{Centres, Smoothing};
use shiwake_embedding::{Aspect, Block, Embedding, Part, TermVectors};
use shiwake_reprints::Boilerplate;
use shiwake_tokenizer::Lexicon;
use shiwake_topics::Keyword;
use shiwake_vocabulary::{Emphasis, Vocabulary, Weighting};
use std::sync::Arc;

const USAGE_DAMPING: f32 = 0.15;
const MEANING_DAMPING: f32 = 0.85;
const SMOOTHING_PULL: f32 = 0.4;
const EMPHASIS: Emphasis = Emphasis {
    lead_bonus: 1.3,
    lead_terms: 15.0,
    by_class: [1.0, 1.0, 0.5, 0.35, 0.5, 0.35, 0.35, 1.0, 0.5, 0.5, 0.35],
};
/// What version 1 did where a later release has a setting. Its files have every other key.
const LATER_SETTINGS: &str = r#"
reading.zone = "Asia/Tokyo"
stories.tightness = 0.0
tokenizer.current_words = false
tokenizer.variants = false
"#;

#[derive(Deserialize)]
struct File {
    config: String,
    boilerplate: Vec<u64>,
    terms: String,
    term_ends: Vec<u32>,
    rarity: Vec<f32>,
    /// Binary, count or TF-IDF.
    weighting: u32,
    emphasis: bool,
    embedding: Option<FileEmbedding>,
    /// The landmarks, and the number of neighbours.
    smoothing: Option<(Matrix<f32>, usize)>,
    centres: Matrix<f32>,
    clusters: Vec<FileCluster>,
    next_id: usize,
    subjects: Option<Matrix<f32>>,
    threshold: f32,
}

#[derive(Deserialize)]
struct FileCluster {
    id: usize,
    name: String,
    keywords: Vec<(String, f32)>,
}

#[derive(Deserialize)]
struct FileEmbedding {
    usage: Option<FilePart>,
    meaning: Option<FilePart>,
    learned: Option<FilePart>,
    meaning_share: f32,
}

#[derive(Deserialize)]
struct FilePart {
    places: Vec<Option<(u32, f32)>>,
    values: Matrix<i8>,
    centre: Vec<f32>,
}

#[derive(Deserialize)]
struct Matrix<T> {
    _version: u8,
    shape: (usize, usize),
    values: Vec<T>,
}

impl<T> Matrix<T> {
    fn array(self) -> Result<Array2<T>, String> {
        Array2::from_shape_vec(self.shape, self.values).map_err(|cause| cause.to_string())
    }
}

pub(super) fn read(payload: &[u8]) -> Result<Learned, String> {
    let file: File = postcard::from_bytes(payload).map_err(|cause| cause.to_string())?;
    let config: Config =
        settings(&file.config)?.try_into().map_err(|cause: toml::de::Error| cause.to_string())?;
    let weightings = [Weighting::Binary, Weighting::Count, Weighting::Tfidf];
    let vocabulary = Vocabulary {
        terms: Lexicon::from_parts(file.terms, file.term_ends)
            .ok_or("its terms are out of order")?,
        rarity: file.rarity,
        frequencies: Vec::new(),
        weighting: *weightings.get(file.weighting as usize).ok_or("its weighting is unknown")?,
        emphasis: file.emphasis.then_some(EMPHASIS),
    };
    let smoothing = file.smoothing.map(|(landmarks, neighbours)| {
        Ok::<_, String>(Smoothing {
            landmarks: landmarks.array()?,
            neighbours,
            pull: SMOOTHING_PULL,
        })
    });
    let embedding = file.embedding.map(embedding).transpose()?;
    let centres = Centres(file.centres.array()?);
    // A centre of unit points is the shorter the more they spread.
    let spread = centres.squared_lengths().iter().map(|length| (1.0 - length).abs()).sum::<f32>()
        / centres.k() as f32;
    let ids: Vec<usize> = file.clusters.iter().map(|cluster| cluster.id).collect();
    let space =
        Space { vocabulary, damping: USAGE_DAMPING, embedding, smoothing: smoothing.transpose()? };
    let subjects = file.subjects.map(Matrix::array).transpose()?.map(Centres);
    let learned = Learned {
        basis: Basis::estimated(&space),
        boilerplate: Boilerplate(file.boilerplate),
        space: Arc::new(space),
        sorter: Sorter::with_spread(centres, &ids, spread),
        novelty: Novelty {
            familiar: Some(Threshold { centres: subjects, least: file.threshold }),
            ..Novelty::default()
        },
        catalogue: Catalogue {
            clusters: file.clusters.into_iter().map(|stored| cluster(stored, &config)).collect(),
            next_id: file.next_id,
            ..Catalogue::default()
        },
        subtopics: None,
        config,
    };
    // Written and read in the current format, it has its shapes checked.
    super::current::read(&super::current::write_with(&learned, &learned.config))
}

fn settings(stored: &str) -> Result<toml::Table, String> {
    let parse = |text: &str| text.parse::<toml::Table>().map_err(|cause| cause.to_string());
    let mut table = parse(LATER_SETTINGS)?;
    crate::config::merge(&mut table, parse(stored)?);
    Ok(table)
}

fn embedding(
    FileEmbedding { usage, meaning, learned, meaning_share }: FileEmbedding,
) -> Result<Embedding, String> {
    let block = |aspect, weight, stored: Vec<(Option<FilePart>, f32)>| {
        let parts = stored.into_iter().filter_map(|(part, damping)| Some((part?, damping))).map(
            |(part, damping)| {
                let vectors = TermVectors::from_places(part.places, part.values.array()?)
                    .ok_or("a word vector is missing")?;
                Ok(Part { terms: Some((vectors, damping)), centre: part.centre })
            },
        );
        Ok::<_, String>(Block { aspect, weight, parts: parts.collect::<Result<_, String>>()? })
    };
    let mut blocks = vec![
        block(Aspect::Usage, (1.0 / meaning_share - 1.0).sqrt(), vec![(usage, USAGE_DAMPING)])?,
        block(Aspect::Meaning, 1.0, vec![(meaning, MEANING_DAMPING), (learned, USAGE_DAMPING)])?,
    ];
    blocks.retain(|block| !block.parts.is_empty());
    Ok(Embedding { blocks })
}

/// The file does not say who gave a name: it is the user's unless it is made of the keywords.
fn cluster(FileCluster { id, name, keywords }: FileCluster, config: &Config) -> Cluster {
    let words = name.rsplit_once(" (").map_or(&*name, |(words, _)| words);
    let words: Vec<&str> = words.split(if words.contains('／') { '／' } else { '・' }).collect();
    let is_automatic = words.len() >= keywords.len().min(3)
        && words
            .iter()
            .all(|word| keywords.iter().any(|(term, _)| term == word) || *word == "その他");
    let topic = config.topics.contains_key(&name).then(|| name.clone());
    let keywords = keywords.into_iter().map(|(term, weight)| Keyword { term, weight }).collect();
    Cluster {
        id,
        named_by_user: topic.is_some() || !is_automatic,
        topic,
        name,
        keywords,
        ..Cluster::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key that is missing would take its default, and so change with it.
    #[test]
    fn no_setting_of_an_old_model_is_left_to_a_default() {
        let Ok(bytes) = std::fs::read("../../tests/fixtures/v1.model") else {
            panic!("the fixture is missing")
        };
        let file: File = postcard::from_bytes(&bytes[28..]).unwrap();
        let stored = settings(&file.config).unwrap();
        for (key, _) in Config::default().entries() {
            let (section, name) = key.split_once('.').unwrap();
            assert!(stored.get(section).and_then(|keys| keys.get(name)).is_some(), "{key}");
        }
    }
}
