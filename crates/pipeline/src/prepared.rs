//! Texts as counted terms: the costly work that fits with other filters or seeds can share.

use crate::{Config, Error, OnProgress, Progress};
use shiwake_corpus::Reservoir;
use shiwake_embedding::{TermVectors, built_in_vectors, read_vectors};
use shiwake_reprints::Reprints;
use shiwake_tokenizer::{Lexicon, TermId, Tokenized, Tokenizer};
use shiwake_vocabulary::{Count, Counts, Frequencies};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// A corpus, tokenized and counted.
#[derive(Debug)]
pub struct Prepared {
    /// The strings that term ids stand for.
    pub lexicon: Lexicon,
    /// Each article's terms, without its boilerplate.
    pub counts: Vec<Counts>,
    /// The articles to fit on: those with terms, less duplicates, within the sampling limits.
    pub originals: Vec<usize>,
    /// Whether the sampling limits left articles out of `originals`.
    pub is_sampled: bool,
    /// Document frequencies over `originals`.
    pub frequencies: Frequencies,
    /// The user's stop words, each with the number of `originals` that held it.
    pub stopped: BTreeMap<TermId, u32>,
    /// Entries of the user's word lists that never matched, each with its config key.
    pub unmatched: Vec<(&'static str, String)>,
    /// Boilerplate and duplicates.
    pub reprints: Reprints,
    /// The words of each topic that the user named.
    pub(crate) topics: Vec<Counts>,
    config: Config,
    word_vectors: OnceLock<TermVectors>,
}

impl Prepared {
    /// Tokenizes and counts `texts`.
    ///
    /// # Errors
    /// If the config is wrong.
    pub fn new(texts: &[&str], config: &Config, progress: OnProgress) -> Result<Self, Error> {
        config.check()?;
        progress(Progress::Stage("tokenize"));
        let tokenizer = Tokenizer::new(&config.tokenizer)?;
        let topic_texts: Vec<String> =
            config.topics.values().map(|words| words.join("、")).collect();
        let all: Vec<&str> =
            texts.iter().copied().chain(topic_texts.iter().map(String::as_str)).collect();
        let mut tokenized = tokenizer.tokenize_with_progress(&all, &|| progress(Progress::Text))?;

        progress(Progress::Stage("reprints"));
        let reprints = Reprints::remove(&mut tokenized, texts.len(), config.reprints);

        progress(Progress::Stage("count"));
        let Tokenized { lexicon, documents } = tokenized;
        let mut reservoir = Reservoir::new(config.sampling, 0);
        for (index, text) in texts.iter().enumerate() {
            if !documents[index].terms.is_empty() && reprints.duplicate_of[index].is_none() {
                reservoir.offer(index, text.len(), ());
            }
        }
        let is_sampled = reservoir.has_dropped();
        let (originals, _) = reservoir.finish();
        let mut stopped = BTreeMap::new();
        for &index in &originals {
            let distinct: std::collections::BTreeSet<_> = documents[index].stopped.iter().collect();
            distinct.into_iter().for_each(|&term| *stopped.entry(term).or_default() += 1);
        }
        let mut counts = Count::all(documents);
        let topics = counts.split_off(texts.len());
        Ok(Self {
            frequencies: Frequencies::new(&pick(&counts, &originals), lexicon.len()),
            unmatched: tokenizer.unmatched(&lexicon),
            config: config.clone(),
            word_vectors: OnceLock::new(),
            lexicon,
            counts,
            originals,
            is_sampled,
            stopped,
            reprints,
            topics,
        })
    }

    /// Whether a fit under `config` can use these counts.
    pub(crate) fn serves(&self, config: &Config) -> bool {
        let own = &self.config;
        (&own.tokenizer, own.reprints, own.sampling, &own.topics, &own.embedding.vectors)
            == (
                &config.tokenizer,
                config.reprints,
                config.sampling,
                &config.topics,
                &config.embedding.vectors,
            )
    }

    /// The word vector of each term in the lexicon.
    pub(crate) fn word_vectors(&self) -> Result<&TermVectors, Error> {
        if let Some(vectors) = self.word_vectors.get() {
            return Ok(vectors);
        }
        let Config { embedding, tokenizer, .. } = &self.config;
        let vectors = if embedding.vectors.as_os_str().is_empty() {
            built_in_vectors(&self.lexicon)
        } else {
            read_vectors(&embedding.vectors, &self.lexicon, |word| tokenizer.normalize(word))?
        };
        Ok(self.word_vectors.get_or_init(|| vectors))
    }
}

/// The items at `indices`.
pub(crate) fn pick<'a, T>(items: &'a [T], indices: &[usize]) -> Vec<&'a T> {
    indices.iter().map(|&index| &items[index]).collect()
}
