//! Texts as counted terms: the costly work that fits with other filters, seeds or labels can share.

use crate::ArticleIndex;
use crate::recalled::{Recalled, recall};
use crate::survey::Survey;
use rayon::prelude::*;
use shiwake_embedding::{TermVectors, built_in_vectors, read_vectors};
use shiwake_model::{Config, Error, Model, RememberedTerm, text_key};
use shiwake_reprints::Reprints;
use shiwake_tokenizer::{Lexicon, TermId, Tokenized, Tokenizer};
use shiwake_vocabulary::{Count, Counts, Frequencies};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::OnceLock;

/// A compound's parts are terms too, so it adds only this share of their meaning again.
const COMPOSED_SHARE: f32 = 0.2;
/// A vector for a term in fewer articles than this only costs time.
const COMPOSED_FROM: u32 = 3;

/// Is told how far a fit has come, from any thread.
pub trait Watch: Sync {
    /// A stage begins.
    ///
    /// # Errors
    /// [`Error::Cancelled`], to stop.
    fn stage(&self, name: &'static str) -> Result<(), Error>;

    /// One more text has been tokenized. Returns whether to go on.
    fn text(&self) -> bool;
}

/// What texts are prepared for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    /// For a first fit.
    Fit,
    /// For a new space that takes over this model's clusters.
    Refit(&'a Model, &'a Survey),
    /// For this model's own space. The footers that it knows are left out.
    Place(&'a Model),
}

/// A corpus, tokenized and counted.
#[derive(Debug)]
pub struct Prepared {
    /// The strings that term ids stand for.
    pub lexicon: Lexicon,
    /// The terms of each text without its footers, and then of each recalled article.
    counts: Vec<Counts>,
    /// For each text, the terms of its footers and its stop words.
    unused: Vec<Vec<TermId>>,
    /// Each text's [`text_key`].
    pub(crate) keys: Vec<u64>,
    /// What the earlier model adds to the texts.
    pub(crate) recalled: Vec<Recalled>,
    /// The articles to fit on: those with terms, less duplicates, in the order of their keys.
    pub originals: Vec<ArticleIndex>,
    /// Document frequencies over `originals`.
    pub frequencies: Frequencies,
    /// The user's stop words, each with the number of `originals` that held it.
    pub stopped: BTreeMap<TermId, u32>,
    /// Entries of the user's word lists that never matched, each with its config key.
    pub unmatched: Vec<(&'static str, String)>,
    /// Footers and duplicates.
    pub reprints: Reprints,
    /// Whether the user's file of word vectors is not here, so that the earlier model's stand in.
    pub lacks_vectors: bool,
    /// The words of each topic that the user named.
    pub(crate) topics: Vec<Counts>,
    pub(crate) config: Config,
    pub(crate) tokenizer: Tokenizer,
    word_vectors: OnceLock<TermVectors>,
}

impl Prepared {
    /// Tokenizes and counts.
    ///
    /// # Errors
    /// If the config is wrong, or `watch` stops it.
    pub fn new(
        texts: &[&str],
        purpose: Purpose,
        config: &Config,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        config.check()?;
        watch.stage("tokenize")?;
        let (previous, footers) = match purpose {
            Purpose::Fit => (None, None),
            Purpose::Refit(model, _) => (Some(model.as_ref()), None),
            Purpose::Place(model) => (None, Some(&model.as_ref().boilerplate)),
        };
        let keys: Vec<u64> = texts.par_iter().map(|text| text_key(text)).collect();
        let recalled = match purpose {
            Purpose::Refit(model, survey) => recall(model.as_ref(), survey, &keys),
            _ => Vec::new(),
        };
        let remembered_terms: Vec<&str> =
            recalled.iter().flat_map(|article| &article.terms).map(|used| &*used.term).collect();
        let tokenizer = Tokenizer::new(&config.tokenizer)?;
        let topic_texts: Vec<String> =
            config.topics.values().map(|words| words.join("、")).collect();
        let all: Vec<&str> =
            texts.iter().copied().chain(topic_texts.iter().map(String::as_str)).collect();
        let tokenized = tokenizer.tokenize_with(&all, &remembered_terms, &|| watch.text());

        watch.stage("reprints")?;
        let mut tokenized = tokenized?;
        let reprints = Reprints::remove(&mut tokenized, texts.len(), config.reprints, footers);

        watch.stage("count")?;
        let Tokenized { lexicon, mut documents } = tokenized;
        let is_original =
            |&at: &usize| !documents[at].terms.is_empty() && reprints.representatives[at] == at;
        let mut originals: Vec<ArticleIndex> =
            (0..texts.len()).filter(is_original).map(ArticleIndex).collect();
        let mut stopped = BTreeMap::new();
        for article in &originals {
            let distinct: BTreeSet<_> = documents[article.0].stopped.iter().collect();
            distinct.into_iter().for_each(|&term| *stopped.entry(term).or_default() += 1);
        }
        let unused = documents
            .iter_mut()
            .map(|d| [std::mem::take(&mut d.stopped), std::mem::take(&mut d.removed)].concat())
            .collect();
        let mut counts = Count::all(documents);
        let topics = counts.split_off(texts.len());
        counts.extend(RememberedTerm::counts(
            recalled.iter().map(|article| &article.terms[..]),
            &lexicon,
        ));
        originals.extend((texts.len()..counts.len()).map(ArticleIndex));
        // The order of the input must not matter to anything that is drawn or summed.
        originals.sort_by_key(|&ArticleIndex(at)| {
            keys.get(at).copied().unwrap_or_else(|| recalled[at - keys.len()].key)
        });
        let lacks_vectors = config.vectors().is_some_and(|path| {
            !path.exists() && previous.is_some_and(|learned| learned.config.vectors() == Some(path))
        });
        let word_vectors = OnceLock::new();
        if let Some(space) = previous.map(|learned| &learned.space).filter(|_| lacks_vectors)
            && let Some(known) =
                space.embedding.as_ref().and_then(|embedding| embedding.word_vectors())
        {
            let columns = space.vocabulary.columns(&lexicon);
            word_vectors.get_or_init(|| {
                known.renumbered(
                    &lexicon.ids().map(|id| columns.of(id).map(TermId)).collect::<Vec<_>>(),
                )
            });
        }
        let of_originals: Vec<&Counts> =
            originals.iter().map(|article| &counts[article.0]).collect();
        Ok(Self {
            frequencies: Frequencies::new(&of_originals, lexicon.len()),
            unmatched: tokenizer.unmatched(&lexicon),
            config: config.clone(),
            tokenizer,
            word_vectors,
            lexicon,
            counts,
            unused,
            keys,
            recalled,
            originals,
            stopped,
            reprints,
            lacks_vectors,
            topics,
        })
    }

    /// Whether a fit under `config` can use these counts.
    pub fn serves(&self, config: &Config) -> bool {
        let own = &self.config;
        (&own.tokenizer, own.reprints, &own.topics, own.vectors())
            == (&config.tokenizer, config.reprints, &config.topics, config.vectors())
    }

    /// Every text.
    pub fn texts(&self) -> impl Iterator<Item = ArticleIndex> + use<> {
        (0..self.keys.len()).map(ArticleIndex)
    }

    /// Every text, and then every recalled article.
    pub(crate) fn all(&self) -> impl Iterator<Item = ArticleIndex> + use<> {
        (0..self.counts.len()).map(ArticleIndex)
    }

    pub(crate) fn key(&self, article: ArticleIndex) -> u64 {
        self.recalled(article).map_or_else(|| self.keys[article.0], |recalled| recalled.key)
    }

    /// `None` for one of the texts.
    pub(crate) fn recalled(&self, article: ArticleIndex) -> Option<&Recalled> {
        self.recalled.get(article.0.checked_sub(self.keys.len())?)
    }

    /// The terms of one article.
    pub fn counts(&self, article: ArticleIndex) -> &Counts {
        &self.counts[article.0]
    }

    /// The terms of several.
    pub fn counts_of(&self, articles: &[ArticleIndex]) -> Vec<&Counts> {
        articles.iter().map(|&article| self.counts(article)).collect()
    }

    /// Every term of a text, whether it is used or not. Some may come twice.
    pub fn all_terms(&self, article: ArticleIndex) -> impl Iterator<Item = TermId> {
        self.counts(article)
            .iter()
            .map(|count| count.term)
            .chain(self.unused[article.0].iter().copied())
    }

    /// The article that stands for this one's group of duplicates.
    pub fn representative(&self, article: ArticleIndex) -> ArticleIndex {
        self.reprints.representatives.get(article.0).map_or(article, |&at| ArticleIndex(at))
    }

    /// The term that a word is, as a user or a keyword spells it.
    pub fn find(&self, word: &str) -> Option<TermId> {
        self.lexicon.find(&self.config.tokenizer.term_for(word))
    }

    /// The word vector of each term in the lexicon.
    pub(crate) fn word_vectors(&self) -> Result<&TermVectors, Error> {
        if let Some(vectors) = self.word_vectors.get() {
            return Ok(vectors);
        }
        let vectors = match self.config.vectors() {
            None => {
                let own: HashSet<TermId> = self
                    .config
                    .tokenizer
                    .user_words
                    .iter()
                    .filter_map(|word| self.find(word))
                    .collect();
                let share = |term| match self.frequencies.df(term) {
                    _ if own.contains(&term) => 1.0,
                    ..COMPOSED_FROM => 0.0,
                    _ => COMPOSED_SHARE,
                };
                built_in_vectors(&self.lexicon, share)
            }
            Some(path) => {
                read_vectors(path, &self.lexicon, |word| self.config.tokenizer.term_for(word))?
            }
        };
        Ok(self.word_vectors.get_or_init(|| vectors))
    }
}
