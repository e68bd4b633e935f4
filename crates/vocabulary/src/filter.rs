//! Which terms are kept, and what removed the others.

use crate::{Frequencies, Settings};
use shiwake_tokenizer::TermId;
use std::collections::BTreeMap;

/// A filter, in the order that they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filter {
    /// See [`Settings::min_df`].
    MinDf,
    /// See [`Settings::max_df`].
    MaxDf,
    /// See [`Settings::min_idf`].
    MinIdf,
    /// See [`Settings::max_idf`].
    MaxIdf,
}

impl Filter {
    /// Its key in a config.
    pub fn key(self) -> &'static str {
        match self {
            Self::MinDf => "vocabulary.min_df",
            Self::MaxDf => "vocabulary.max_df",
            Self::MinIdf => "vocabulary.min_idf",
            Self::MaxIdf => "vocabulary.max_idf",
        }
    }

    fn value(self, settings: &Settings) -> String {
        match self {
            Self::MinDf => settings.min_df.to_string(),
            Self::MaxDf => settings.max_df.to_string(),
            Self::MinIdf => settings.min_idf.to_string(),
            Self::MaxIdf => settings.max_idf.to_string(),
        }
    }
}

/// No term is left to cluster by.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoTerms {
    /// The texts gave none.
    #[error("no article has a usable term: they are empty, or hold only symbols and stop words")]
    InTexts,
    /// The filters removed them all.
    #[error(
        "the filters leave no term from {articles} articles: {removals}; loosen them with `set`, or add articles"
    )]
    AfterFilters {
        /// The number of articles.
        articles: usize,
        /// Which filter removed how many terms.
        removals: String,
    },
}

/// The filters' verdict on every term.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The terms that pass, in order.
    pub kept: Vec<TermId>,
    /// The others, in order, each with the first filter that it failed.
    pub dropped: Vec<(TermId, Filter)>,
}

impl Selection {
    /// Applies the filters.
    pub fn new(frequencies: &Frequencies, settings: &Settings) -> Self {
        let articles = frequencies.articles;
        let (min_df, max_df) =
            (settings.min_df.resolve(articles), settings.max_df.resolve(articles));
        let verdict = |df: u32| match (f64::from(df), frequencies.idf_at(df)) {
            (df, _) if df < min_df => Some(Filter::MinDf),
            (df, _) if df > max_df => Some(Filter::MaxDf),
            (_, idf) if idf < settings.min_idf => Some(Filter::MinIdf),
            (_, idf) if idf > settings.max_idf => Some(Filter::MaxIdf),
            _ => None,
        };
        let verdicts: Vec<_> = (0..=articles as u32).map(verdict).collect();
        let mut selection = Self::default();
        for term in frequencies.terms() {
            match verdicts[frequencies.df(term) as usize] {
                Some(filter) => selection.dropped.push((term, filter)),
                None => selection.kept.push(term),
            }
        }
        selection
    }

    /// Why no term is kept, if none is.
    pub fn failure(&self, articles: usize, settings: &Settings) -> Option<NoTerms> {
        if articles == 0 {
            return Some(NoTerms::InTexts);
        }
        if !self.kept.is_empty() {
            return None;
        }
        let mut removed = BTreeMap::<Filter, usize>::new();
        self.dropped.iter().for_each(|&(_, filter)| *removed.entry(filter).or_default() += 1);
        let describe = |(filter, terms): (Filter, usize)| {
            format!("{} = {} removed {terms} terms", filter.key(), filter.value(settings))
        };
        let removals = removed.into_iter().map(describe).collect::<Vec<_>>().join(", ");
        Some(NoTerms::AfterFilters { articles, removals })
    }
}
