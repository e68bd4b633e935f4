//! Learns the space, and keeps the points of the articles that it was learned from.

use crate::indices::FittedRow;
use crate::{ArticleIndex, Prepared};
use ndarray::{Array2, Axis};
use shiwake_clustering::{Points, Smoothing};
use shiwake_embedding::{Embedding, Inputs, USAGE_DAMPING};
use shiwake_matrix::{SparseMatrix, keep_largest};
use shiwake_model::{Batch, Config, Decided, Error, Located, Sorter, Space};
use shiwake_tokenizer::TermId;
use shiwake_vocabulary::{Columns, Counts, Filter, Frequencies, NoTerms, Selection, Vocabulary};
use std::sync::Arc;

/// Bounds a model's size and memory. Only a sample of 100 MB or so has more useful terms.
const MAX_TERMS: usize = 300_000;

/// The user's own embeddings.
#[derive(Clone, Debug)]
pub struct Given {
    /// One row per prepared article.
    pub rows: Array2<f32>,
    /// Whether they stand beside shiwake's own points, and not alone.
    pub blend: bool,
}

impl Given {
    pub(crate) fn select(&self, articles: &[ArticleIndex]) -> Array2<f32> {
        self.rows.select(Axis(0), &articles.iter().map(|article| article.0).collect::<Vec<_>>())
    }
}

/// The terms that a fit uses.
#[derive(Debug)]
pub struct TermChoice {
    /// In order.
    pub kept: Vec<TermId>,
    /// Those that a filter removed, in order.
    filtered: Vec<(TermId, Filter)>,
    /// The number that passed the filters.
    pub passed: usize,
    /// Why none did, if none did.
    pub failure: Option<NoTerms>,
}

impl TermChoice {
    /// Chooses among the terms that `frequencies` counts.
    ///
    /// # Errors
    /// If the user's word vectors cannot be read.
    pub fn new(
        prepared: &Prepared,
        frequencies: &Frequencies,
        config: &Config,
    ) -> Result<Self, Error> {
        let selection = Selection::new(frequencies, &config.vocabulary);
        let failure = selection.failure(frequencies.articles, &config.vocabulary);
        let Selection { mut kept, dropped: filtered } = selection;
        let passed = kept.len();
        if config.embedding.is_dense() && frequencies.articles > 1 && failure.is_none() {
            let words = config.embedding.meaning.then(|| prepared.word_vectors()).transpose()?;
            kept.retain(|&term| {
                frequencies.df(term) > 1 || words.is_some_and(|words| words.get(term).is_some())
            });
        }
        keep_largest(&mut kept, MAX_TERMS, |term| frequencies.df(term) as usize);
        Ok(Self { kept, filtered, passed, failure })
    }

    /// Why a term is not among the kept ones.
    pub fn reason(&self, term: Option<TermId>) -> &'static str {
        let filtered = term
            .and_then(|term| self.filtered.binary_search_by_key(&term, |&(other, _)| other).ok());
        filtered.map_or("too rare", |at| self.filtered[at].1.key())
    }
}

/// What every step of a fit reads.
#[derive(Clone, Copy)]
pub(crate) struct FitInput<'a> {
    pub texts: &'a [&'a str],
    pub prepared: &'a Prepared,
    pub sample: &'a Sample,
    pub config: &'a Config,
}

impl FitInput<'_> {
    /// What `sorter` makes of every row.
    pub fn decide(&self, sorter: &Sorter) -> Decided {
        let Self { prepared, sample, .. } = self;
        sample
            .with_batch(prepared, |batch| sorter.decide(&sample.located.rows, batch, &sample.space))
    }

    /// Every row.
    pub fn rows(&self) -> impl Iterator<Item = FittedRow> + use<> {
        (0..self.sample.articles.len()).map(FittedRow)
    }

    /// The earlier leaf that a row stands in for, if it is no article.
    pub fn stand_in_leaf(&self, row: FittedRow) -> Option<usize> {
        self.prepared.recalled(self.sample.article(row))?.stands_for
    }

    /// Whether a row is one of the texts, and not something that an earlier model recalled.
    pub fn is_text(&self, row: FittedRow) -> bool {
        self.prepared.recalled(self.sample.article(row)).is_none()
    }
}

/// A space with the articles that it was fitted on, or that were placed in it.
#[derive(Debug)]
pub(crate) struct Sample {
    /// The space.
    pub space: Arc<Space>,
    /// The column of each prepared term.
    pub columns: Columns,
    /// The article of each row of `located`.
    pub articles: Vec<ArticleIndex>,
    /// Their points.
    pub located: Located,
    /// The number of terms that passed the filters.
    pub terms: usize,
}

impl Sample {
    /// Fits on every original of `prepared`.
    ///
    /// # Errors
    /// If no term is left, or none links two articles.
    pub fn new(prepared: &Prepared, given: Option<&Given>, config: &Config) -> Result<Self, Error> {
        Self::of_articles(
            prepared,
            &prepared.originals,
            prepared.frequencies.clone(),
            given,
            config,
        )
    }

    /// Fits on some `articles`, whose document frequencies are `frequencies`.
    pub(crate) fn of_articles(
        prepared: &Prepared,
        articles: &[ArticleIndex],
        mut frequencies: Frequencies,
        given: Option<&Given>,
        config: &Config,
    ) -> Result<Self, Error> {
        let TermChoice { mut kept, passed: terms, failure, .. } =
            TermChoice::new(prepared, &frequencies, config)?;
        failure.map_or(Ok(()), Err)?;
        let settings = &config.embedding;
        let words = settings.meaning.then(|| prepared.word_vectors()).transpose()?;
        // A topic's word need not be in any article to say what the topic means.
        let topic_words = prepared.topics.iter().flatten().map(|count| count.term);
        let unseen: Vec<TermId> = topic_words
            .filter(|&t| frequencies.df(t) == 0 && words.is_some_and(|w| w.get(t).is_some()))
            .collect();
        unseen.iter().for_each(|&term| frequencies.assume_seen(term));
        kept.extend(unseen);
        kept.sort();
        kept.dedup();

        let (vocabulary, columns) =
            Vocabulary::new(&prepared.lexicon, &kept, &frequencies, &config.vocabulary);
        let mut space =
            Space { vocabulary, damping: USAGE_DAMPING, embedding: None, smoothing: None };
        if !settings.is_dense() && given.is_none() {
            return Ok(Self { terms, ..Self::locate(Arc::new(space), prepared, articles, None) });
        }
        let is_usable = |&article: &ArticleIndex| {
            given.is_some()
                || prepared.counts(article).iter().any(|count| columns.of(count.term).is_some())
        };
        let articles: Vec<ArticleIndex> = articles.iter().copied().filter(is_usable).collect();
        if articles.is_empty() {
            return Err(Error::NothingShared);
        }
        let (counts, rows) =
            (prepared.counts_of(&articles), given.map(|given| given.select(&articles)));
        let weights = |damping| space.vocabulary.matrix(&counts, &columns, damping);
        let inputs = Inputs { weights: &weights, given: rows.as_ref().map(Array2::view) };
        let blend = given.is_some_and(|given| given.blend);
        // The space depends on the articles alone. The seed is for the search in it.
        let seeds: Vec<u64> = articles.iter().map(|&article| prepared.key(article)).collect();
        let (embedding, embedded) =
            Embedding::fit(inputs, words.map(|words| words.select(&kept)), blend, settings, &seeds);
        space.embedding = Some(embedding);
        let smoothing =
            if given.is_some() && !blend { Smoothing::diffusing } else { Smoothing::fit };
        space.smoothing = config.clustering.smoothing.then(|| smoothing(&embedded.points));
        Ok(Self {
            located: space.smooth(embedded),
            space: Arc::new(space),
            columns,
            articles,
            terms,
        })
    }

    /// Places `articles` in a space that is already there.
    pub(crate) fn locate(
        space: Arc<Space>,
        prepared: &Prepared,
        articles: &[ArticleIndex],
        given: Option<&Given>,
    ) -> Self {
        let columns = space.vocabulary.columns(&prepared.lexicon);
        let articles: Vec<_> = articles
            .iter()
            .copied()
            .filter(|&a| space.can_locate(prepared.counts(a), &columns))
            .collect();
        let rows = given.map(|given| given.select(&articles));
        let located =
            space.locate(&prepared.counts_of(&articles), &columns, rows.as_ref().map(Array2::view));
        Self { terms: space.vocabulary.terms.len(), space, columns, articles, located }
    }

    pub(crate) fn points(&self) -> Points<'_> {
        self.located.rows.points()
    }

    pub(crate) fn article(&self, row: FittedRow) -> ArticleIndex {
        self.articles[row.0]
    }

    pub(crate) fn counts<'p>(&self, prepared: &'p Prepared, rows: &[FittedRow]) -> Vec<&'p Counts> {
        rows.iter().map(|&row| prepared.counts(self.article(row))).collect()
    }

    /// Lends the terms of every row.
    pub(crate) fn with_batch<T>(&self, prepared: &Prepared, work: impl FnOnce(Batch) -> T) -> T {
        let counts = &prepared.counts_of(&self.articles);
        work(Batch { counts, lexicon: &prepared.lexicon, columns: &self.columns })
    }

    /// The weighted terms of every row.
    pub(crate) fn matrix(&self, prepared: &Prepared) -> SparseMatrix {
        self.space.matrix(&prepared.counts_of(&self.articles), &self.columns)
    }

    /// For each prepared article, its own row or that of the one that it repeats.
    pub(crate) fn rows(&self, prepared: &Prepared) -> impl Fn(ArticleIndex) -> Option<FittedRow> {
        let mut rows = vec![None; prepared.keys.len() + prepared.recalled.len()];
        self.articles
            .iter()
            .enumerate()
            .for_each(|(row, article)| rows[article.0] = Some(FittedRow(row)));
        move |article| rows[prepared.representative(article).0]
    }
}
