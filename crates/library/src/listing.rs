//! The articles that a report lists, with an index to search them by.

use crate::articles::{Articles, texts};
use crate::{Article, Config, Error, Note, Session, Tokenizer};
use shiwake_model::text_key;
use shiwake_tokenizer::{Lexicon, TermId};

/// More make a page slow to open and too large to mail.
pub const MAX_LISTED: usize = 10_000;

/// One listed article.
#[derive(Clone, Debug)]
pub struct Listed<T> {
    /// Its position in the input.
    pub position: usize,
    /// The article.
    pub article: Article,
    /// What the result says of it.
    pub result: T,
}

/// Which articles have which terms, in no order of their texts.
#[derive(Clone, Debug, Default)]
pub struct TermIndex {
    /// Each term in all its spellings, with the listed articles that have it, ascending.
    pub terms: Vec<(Vec<String>, Vec<u32>)>,
}

/// All of a result's articles, or a sample.
#[derive(Clone, Debug)]
pub struct Listing<T> {
    /// In input order.
    pub articles: Vec<Listed<T>>,
    /// Their terms.
    pub index: TermIndex,
}

impl TermIndex {
    pub(crate) fn new<I: Iterator<Item = TermId>>(
        lexicon: &Lexicon,
        articles: impl Iterator<Item = I>,
    ) -> Self {
        let mut holders = vec![Vec::new(); lexicon.len()];
        for (terms, article) in articles.zip(0..) {
            for term in terms {
                let holders = &mut holders[term.index()];
                holders.extend((holders.last() != Some(&article)).then_some(article));
            }
        }
        let spellings = |term| lexicon.spellings(term).map(String::from).collect();
        Self {
            terms: lexicon
                .ids()
                .zip(holders)
                .filter(|(_, holders)| !holders.is_empty())
                .map(|(term, holders)| (spellings(term), holders))
                .collect(),
        }
    }
}

impl Articles {
    /// The positions to list: those that are `wanted`, and others up to the limit.
    pub fn listed_positions(&self, session: &Session, mut wanted: Vec<usize>) -> Vec<usize> {
        let mut others: Vec<_> = self.sample.iter().zip(&self.positions).collect();
        if self.total() > MAX_LISTED {
            others.sort_by_cached_key(|(article, _)| text_key(article.news()));
        }
        wanted.truncate(MAX_LISTED);
        let room = if self.total() > MAX_LISTED { MAX_LISTED - wanted.len() } else { MAX_LISTED };
        wanted.extend(others.into_iter().take(room).map(|(_, &position)| position));
        wanted.sort_unstable();
        wanted.dedup();
        if wanted.len() < self.total() {
            session.note(Note::ListedSample(wanted.len()));
        }
        wanted
    }

    /// The listing of the articles at `positions`. Without an `index`, it tokenizes them for one.
    pub fn listing<T>(
        &self,
        positions: &[usize],
        index: Option<TermIndex>,
        config: &Config,
        result: impl FnMut(usize, &Article) -> T,
    ) -> Result<Listing<T>, Error> {
        Listing::new(positions, self.fetch(positions)?, index, config, result)
    }
}

impl<T> Listing<T> {
    pub(crate) fn new(
        positions: &[usize],
        articles: Vec<Article>,
        index: Option<TermIndex>,
        config: &Config,
        mut result: impl FnMut(usize, &Article) -> T,
    ) -> Result<Self, Error> {
        let index = match index {
            Some(index) => index,
            None => {
                let tokenized = Tokenizer::new(&config.tokenizer)?.tokenize(&texts(&articles))?;
                let terms = tokenized.documents.iter().map(|d| {
                    d.terms.iter().map(|word| word.term()).chain(d.stopped.iter().copied())
                });
                TermIndex::new(&tokenized.lexicon, terms)
            }
        };
        let list =
            |(&position, article)| Listed { result: result(position, &article), position, article };
        Ok(Listing { articles: positions.iter().zip(articles).map(list).collect(), index })
    }
}
