//! The fitted way from an article's counted terms to its point.

use crate::prepared::pick;
use crate::rows::Rows;
use crate::{Config, Error, Prepared};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_clustering::Smoothing;
use shiwake_embedding::{Embedded, Embedding, MEANING_DAMPING, USAGE_DAMPING};
use shiwake_matrix::{SparseMatrix, keep_largest};
use shiwake_tokenizer::TermId;
use shiwake_vocabulary::{Columns, Counts, Frequencies, Selection, Vocabulary};

/// Bounds a model's size and memory. Only a sample of 100 MB or so has more useful terms.
const MAX_TERMS: usize = 300_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Space {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) embedding: Option<Embedding>,
    smoothing: Option<Smoothing>,
}

/// Articles in a [`Space`].
#[derive(Debug)]
pub(crate) struct Located {
    pub(crate) rows: Rows,
    /// The points before smoothing, if there was any.
    pub(crate) unsmoothed: Option<Array2<f32>>,
    /// How much of each article the space accounts for, from 0 to 1.
    pub(crate) explained: Vec<f32>,
    /// The points by word meaning alone, if that is used.
    pub(crate) meanings: Option<Array2<f32>>,
}

/// A space with what its fitting leaves behind.
#[derive(Debug)]
pub(crate) struct FittedSpace {
    pub(crate) space: Space,
    pub(crate) columns: Columns,
    /// The articles that it was fitted on, which are the rows of `located`.
    pub(crate) articles: Vec<usize>,
    pub(crate) located: Located,
    /// The number of terms that passed the filters.
    pub(crate) terms: usize,
}

impl Space {
    /// Fits on the `articles` of `prepared`, whose document frequencies are `frequencies`.
    pub(crate) fn fit(
        prepared: &Prepared,
        articles: &[usize],
        mut frequencies: Frequencies,
        config: &Config,
    ) -> Result<FittedSpace, Error> {
        let mut kept = Selection::new(&frequencies, &config.vocabulary)
            .require_terms(articles.len(), &config.vocabulary)?;
        let terms = kept.len();
        let settings = &config.embedding;
        let words = settings.meaning.then(|| prepared.word_vectors()).transpose()?;
        let has_meaning = |term: TermId| words.is_some_and(|words| words.get(term).is_some());
        if settings.is_dense() && articles.len() > 1 {
            kept.retain(|&term| frequencies.df(term) > 1 || has_meaning(term));
        }
        keep_largest(&mut kept, MAX_TERMS, |term| frequencies.df(term) as usize);
        // A topic's word need not be in any article to say what the topic means.
        let topic_words = prepared.topics.iter().flatten().map(|count| count.term);
        let unseen: Vec<TermId> =
            topic_words.filter(|&t| frequencies.df(t) == 0 && has_meaning(t)).collect();
        unseen.iter().for_each(|&term| frequencies.assume_seen(term));
        kept.extend(unseen);
        kept.sort();
        kept.dedup();

        let (vocabulary, columns) =
            Vocabulary::new(&prepared.lexicon, &kept, &frequencies, &config.vocabulary);
        let usable =
            |&article: &usize| is_usable(&prepared.counts[article], &columns, settings.is_dense());
        let articles: Vec<usize> = articles.iter().copied().filter(usable).collect();
        if articles.is_empty() {
            return Err(Error::NothingShared);
        }
        let counts = pick(&prepared.counts, &articles);
        let mut space = Self { vocabulary, embedding: None, smoothing: None };
        let located = if settings.is_dense() {
            let (rows, seed) = (space.embedding_rows(&counts, &columns), config.clustering.seed);
            let words = words.map(|words| words.select(&kept));
            let (embedding, embedded) = Embedding::fit(rows, words, settings, seed.into());
            space.embedding = Some(embedding);
            space.smoothing =
                config.clustering.smoothing.then(|| Smoothing::fit(&embedded.points, seed));
            space.smooth(embedded)
        } else {
            space.locate(&counts, &columns)
        };
        Ok(FittedSpace { space, columns, articles, located, terms })
    }

    /// Whether the article gets a cluster.
    pub(crate) fn can_locate(&self, counts: &Counts, columns: &Columns) -> bool {
        is_usable(counts, columns, self.embedding.is_some())
    }

    /// The weighted document-term matrix.
    pub(crate) fn matrix(&self, counts: &[&Counts], columns: &Columns) -> SparseMatrix {
        self.vocabulary.matrix(counts, columns, USAGE_DAMPING)
    }

    pub(crate) fn locate(&self, counts: &[&Counts], columns: &Columns) -> Located {
        match &self.embedding {
            Some(embedding) => {
                self.smooth(embedding.transform(&self.embedding_rows(counts, columns)))
            }
            None => Located {
                rows: Rows::Sparse(self.matrix(counts, columns)),
                unsmoothed: None,
                explained: vec![1.0; counts.len()],
                meanings: None,
            },
        }
    }

    fn embedding_rows(&self, counts: &[&Counts], columns: &Columns) -> shiwake_embedding::Rows {
        let meaning = || self.vocabulary.matrix(counts, columns, MEANING_DAMPING);
        let (usage, meaning) = rayon::join(|| self.matrix(counts, columns), meaning);
        shiwake_embedding::Rows { usage, meaning }
    }

    fn smooth(&self, Embedded { points, explained, meanings }: Embedded) -> Located {
        let (points, unsmoothed) = match &self.smoothing {
            Some(smoothing) => (smoothing.transform(&points), Some(points)),
            None => (points, None),
        };
        Located { rows: Rows::Dense(points), unsmoothed, explained, meanings }
    }
}

/// In the classic recipes, an article whose terms were all filtered out is the zero vector.
fn is_usable(counts: &Counts, columns: &Columns, dense: bool) -> bool {
    counts.iter().any(|count| !dense || columns.of(count.term).is_some())
}
