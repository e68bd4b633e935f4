//! How often each term occurs, in each article and across them.

use rayon::prelude::*;
use shiwake_tokenizer::{Document, TermId, WordClass};

/// One term of one article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The term.
    pub term: TermId,
    /// The number of times that it occurs.
    pub times: u32,
    /// How many terms come before its first use, up to `u16::MAX`.
    pub position: u16,
    /// Its class at its first use.
    pub class: WordClass,
}

/// One article's distinct terms, sorted by id.
pub type Counts = Vec<Count>;

/// Whether an article has `term`.
pub fn holds(counts: &Counts, term: TermId) -> bool {
    counts.binary_search_by_key(&term, |count| count.term).is_ok()
}

impl Count {
    /// Counts the terms of each document.
    pub fn all(documents: Vec<Document>) -> Vec<Counts> {
        documents.into_par_iter().map(|document| Self::of(&document)).collect()
    }

    fn of(document: &Document) -> Counts {
        let keys =
            document.terms.iter().zip(0..).map(|(word, at)| u64::from(word.term().0) << 32 | at);
        let mut keys: Vec<u64> = keys.collect();
        keys.sort_unstable();
        let runs = || keys.chunk_by(|a, b| a >> 32 == b >> 32);
        let mut counts = Vec::with_capacity(runs().count());
        counts.extend(runs().map(|run| {
            let at = run[0] as u32;
            let first = document.terms[at as usize];
            let position = at.try_into().unwrap_or(u16::MAX);
            Self { term: first.term(), times: run.len() as u32, position, class: first.class() }
        }));
        counts
    }
}

/// The number of articles that hold each term.
#[derive(Clone, Debug)]
pub struct Frequencies {
    /// The number of articles counted.
    pub articles: usize,
    by_term: Vec<u32>,
}

impl Frequencies {
    /// Counts `articles`, whose ids come from a lexicon of `terms` terms.
    pub fn new(articles: &[&Counts], terms: usize) -> Self {
        let mut by_term = vec![0; terms];
        articles.iter().copied().flatten().for_each(|count| by_term[count.term.index()] += 1);
        Self { articles: articles.len(), by_term }
    }

    /// Treats a term that no article holds as if one did.
    pub fn assume_seen(&mut self, term: TermId) {
        self.by_term[term.index()] = self.df(term).max(1);
    }

    /// The terms that some article holds, in order.
    pub fn terms(&self) -> impl Iterator<Item = TermId> {
        (0..self.by_term.len() as u32).map(TermId).filter(|&term| self.df(term) > 0)
    }

    /// The document frequency.
    pub fn df(&self, term: TermId) -> u32 {
        self.by_term[term.index()]
    }

    /// ln(N/df).
    pub fn idf(&self, term: TermId) -> f64 {
        self.idf_at(self.df(term))
    }

    /// ln(N/df), for a given df.
    pub fn idf_at(&self, df: u32) -> f64 {
        (self.articles as f64 / f64::from(df)).ln()
    }
}
