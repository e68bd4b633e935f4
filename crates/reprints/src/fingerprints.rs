//! Hashes of terms and sentences. Saved models hold them, so they must never change.

use crate::{Boilerplate, Print};
use foldhash::HashSet;
use rayon::prelude::*;
use shiwake_tokenizer::{Document, Occurrence, Sentence, TermId, Tokenized};
use xxhash_rust::xxh3::xxh3_64;

/// Folds `next` into `hash`, so that order matters.
pub(crate) fn mix(hash: u64, next: u64) -> u64 {
    let product = (hash.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

pub(crate) struct Fingerprints<'t> {
    pub(crate) documents: &'t [Document],
    pub(crate) terms: Vec<u64>,
    /// By article. They cover terms alone, so a footer matches whatever date it carries.
    pub(crate) sentences: Vec<Vec<u64>>,
}

impl<'t> Fingerprints<'t> {
    pub(crate) fn new(Tokenized { lexicon, documents, .. }: &'t Tokenized) -> Self {
        let hash_term = |id| xxh3_64(lexicon.bytes(TermId(id)));
        let terms: Vec<u64> = (0..lexicon.len() as u32).into_par_iter().map(hash_term).collect();
        let hash_sentence = |(_, words): (Sentence, &[Occurrence])| {
            words.iter().fold(0, |hash, word| mix(hash, terms[word.term().index()]))
        };
        let sentences =
            documents.par_iter().map(|d| d.split().map(hash_sentence).collect()).collect();
        Self { documents, terms, sentences }
    }

    /// The articles that do not have exactly the sentences of an earlier one.
    pub(crate) fn distinct(&self, articles: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut seen = HashSet::default();
        let whole = |article: usize| self.sentences[article].iter().copied().fold(0, mix);
        articles.filter(|&article| seen.insert(whole(article))).collect()
    }

    pub(crate) fn prints(&self, articles: usize, boilerplate: &Boilerplate) -> Vec<Print> {
        (0..articles)
            .into_par_iter()
            .map(|article| Print::new(self, article, boilerplate))
            .collect()
    }
}
