//! The little that is kept of an article to know its reprints by.

use crate::Boilerplate;
use crate::fingerprints::{Fingerprints, mix};
use shiwake_tokenizer::{Occurrence, WordClass};

/// The names in a headline are looked for among this many of the other article's terms.
const OPENING_TERMS: usize = 96;

/// One sentence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub digest: u32,
    /// One bit for each of its terms.
    bits: u64,
    pub terms: u16,
    pub is_boilerplate: bool,
    pub is_headline: bool,
    pub is_aside: bool,
}

impl Line {
    pub fn resembles(&self, other: &Self) -> bool {
        2 * (self.bits & other.bits).count_ones() >= (self.bits | other.bits).count_ones()
    }
}

/// Hashes of an article's sentences and of its first terms.
#[derive(Clone, Debug, Default)]
pub struct Print {
    pub(crate) lines: Box<[Line]>,
    pub(crate) opening: Box<[u16]>,
    pub(crate) headline_terms: usize,
    pub(crate) headline_figures: u64,
    /// The headline's people, places and organisations.
    pub(crate) names: Box<[u16]>,
    /// A hash of what it is about, where that stands outside its text.
    pub(crate) subject: u64,
}

impl Print {
    pub(crate) fn new(prints: &Fingerprints, article: usize, boilerplate: &Boilerplate) -> Self {
        let document = &prints.documents[article];
        let hash = |word: &Occurrence| prints.terms[word.term().index()];
        let headline = document.headline();
        let kept = boilerplate.kept(&prints.sentences[article]);
        let lines =
            document.split().zip(kept).enumerate().map(|(at, ((sentence, words), is_kept))| Line {
                digest: sentence.digest,
                bits: words.iter().fold(0, |bits, word| bits | 1 << (hash(word) >> 58)),
                terms: words.len().try_into().unwrap_or(u16::MAX),
                is_boilerplate: !is_kept,
                is_headline: at < headline.len(),
                is_aside: sentence.is_aside,
            });
        let headline_terms = headline.last().map_or(0, |last| last.end as usize).min(OPENING_TERMS);
        let is_name = |word: &&Occurrence| {
            matches!(word.class(), WordClass::Name | WordClass::Person | WordClass::Place)
        };
        Self {
            subject: 0,
            lines: lines.collect(),
            opening: document
                .terms
                .iter()
                .take(OPENING_TERMS)
                .map(|word| hash(word) as u16)
                .collect(),
            headline_terms,
            headline_figures: headline
                .iter()
                .filter(|s| s.figures != 0)
                .fold(0, |all, s| mix(all, s.figures.into())),
            names: document.terms[..headline_terms]
                .iter()
                .filter(is_name)
                .map(|word| hash(word) as u16)
                .collect(),
        }
    }

    /// The same, as a reprint only of articles about this subject.
    pub fn about(self, subject: u64) -> Self {
        Self { subject, ..self }
    }

    pub(crate) fn digests(&self) -> impl Iterator<Item = u32> {
        self.lines.iter().map(|line| line.digest)
    }

    pub(crate) fn whole(&self) -> u64 {
        self.digests().fold(1, |all, digest| mix(all, digest.into()))
    }

    /// Hashes of which a reprint nearly always shares one: the whole, and a few of its sentences.
    pub(crate) fn keys(&self) -> Vec<u64> {
        const SENTENCES: usize = 4;
        let own = self.lines.iter().filter(|line| !line.is_boilerplate);
        let mut keys: Vec<u64> = own.map(|line| line.digest.into()).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.truncate(SENTENCES);
        keys.extend((!self.lines.is_empty()).then(|| self.whole()));
        keys.into_iter().map(|key| key ^ self.subject).collect()
    }
}
