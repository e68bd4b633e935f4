//! The little that is kept of an article while stories are sought.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use shiwake_tokenizer::{Document, TermId, Tokenized, WordClass};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// What happened is told by then. The rest is background, which only links other stories.
const OPENING_CHARS: usize = 500;
const MAX_TERMS: usize = 96;
const MAX_FIGURES: usize = 12;
/// A keyword is among the first so many terms of some article.
const LEAD_TERMS: usize = 24;
/// A word whose vector is shorter than this belongs to no subject.
const MIN_TOPICAL_LENGTH: f32 = 60.0;

/// The part of a text that stories are found by.
pub fn opening(text: &str) -> &str {
    text.char_indices().nth(OPENING_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// Each number with the letter after it, as in 103万, and about how many terms come before it.
fn figures(text: &str) -> impl Iterator<Item = (usize, u64)> {
    const CHARS_PER_TERM: usize = 3;
    let mut number = None;
    text.chars()
        .enumerate()
        .filter_map(move |(at, letter)| {
            match "0123456789０１２３４５６７８９"
                .chars()
                .position(|digit| letter.is_numeric() && digit == letter)
            {
                Some(digit) => {
                    number = Some(
                        number.unwrap_or(1u64).wrapping_mul(10).wrapping_add(digit as u64 % 10),
                    );
                    None
                }
                None if matches!(letter, ',' | '.' | '，' | '．') => None,
                None => number.take().map(|number| {
                    (at / CHARS_PER_TERM, xxh3_64_with_seed(&number.to_le_bytes(), letter.into()))
                }),
            }
        })
        .take(MAX_FIGURES)
}

/// What a feature is. It is stored in the low bits of the feature's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Noun,
    Name,
    Plain,
    Compound,
    Figure,
}

impl Kind {
    pub fn of(feature: u32) -> Self {
        use Kind::*;
        [Noun, Name, Plain, Compound, Figure].get(feature as usize & 7).copied().unwrap_or(Plain)
    }

    fn feature(self, hash: u64) -> u32 {
        (hash as u32) << 3 | self as u32
    }
}

/// One feature of one article. A million articles hold a hundred million.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
pub(crate) struct Use {
    pub feature: u32,
    /// How many terms come before its first use.
    pub position: u8,
    pub times: u8,
}

/// The nouns that features stand for, as far as they could become keywords.
pub type Words = HashMap<u32, Box<str>>;

/// One article.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// What it is known by when it is fed again.
    pub key: u64,
    /// Its day, counted from any fixed one.
    pub day: Option<i32>,
    /// Its headline.
    pub title: Box<str>,
    /// Hashes of who published it.
    pub outlets: Vec<u32>,
    pub(crate) uses: Box<[Use]>,
}

impl Sketch {
    /// A sketch of each document, with nothing yet to know it by. Their nouns are added to `words`.
    pub fn all(texts: &[&str], tokenized: &Tokenized, words: &mut Words) -> Vec<Self> {
        let Tokenized { lexicon, documents, .. } = tokenized;
        let vectors = shiwake_embedding::built_in_vectors(lexicon, |_| 0.0);
        let is_topical = |term: TermId| {
            let squared =
                |(_, bytes): (f32, &[i8])| bytes.iter().map(|&x| f32::from(x).powi(2)).sum::<f32>();
            vectors.get(term).is_none_or(|vector| squared(vector) >= MIN_TOPICAL_LENGTH.powi(2))
        };
        let ids: Vec<TermId> = lexicon.ids().collect();
        let known: Vec<(u64, bool)> =
            ids.par_iter().map(|&id| (xxh3_64(lexicon.bytes(id)), is_topical(id))).collect();
        let feature = |term: TermId, class: WordClass| {
            let (hash, is_topical) = known[term.index()];
            let kind = match class {
                WordClass::Name | WordClass::Person | WordClass::Place => Kind::Name,
                WordClass::Compound => Kind::Compound,
                WordClass::Noun if is_topical => Kind::Noun,
                _ => Kind::Plain,
            };
            kind.feature(hash)
        };
        for word in documents.iter().flat_map(|document| document.terms.iter().take(LEAD_TERMS)) {
            let (feature, term) = (feature(word.term(), word.class()), lexicon.get(word.term()));
            if word.class().makes_a_name() && term.chars().nth(1).is_some() {
                words.entry(feature).or_insert_with(|| term.into());
            }
        }
        let sketch = |(document, text): (&Document, &&str)| {
            let mut uses: Vec<Use> = Vec::new();
            let mut add = |feature: u32, at: usize| {
                uses.push(Use { feature, position: at.min(255) as u8, times: 1 })
            };
            let mut seen = HashSet::default();
            for (at, word) in document.terms.iter().enumerate() {
                if seen.len() < MAX_TERMS || seen.contains(&word.term()) {
                    seen.insert(word.term());
                    add(feature(word.term(), word.class()), at);
                }
            }
            figures(text).for_each(|(at, hash)| add(Kind::Figure.feature(hash), at));
            uses.sort_unstable_by_key(|used| (used.feature, used.position));
            let counted = |run: &[Use]| Use { times: run.len().min(255) as u8, ..run[0] };
            Self {
                key: 0,
                day: None,
                title: Box::default(),
                outlets: Vec::new(),
                uses: uses.chunk_by(|a, b| { a.feature } == { b.feature }).map(counted).collect(),
            }
        };
        documents.par_iter().zip(texts).map(sketch).collect()
    }
}

/// The days between which most of `sketches` lie, whatever a few misdated ones say. They are in
/// the order of days, with the undated last.
pub(crate) fn usual_days(sketches: &[Sketch]) -> Option<(i32, i32)> {
    let last = sketches.partition_point(|sketch| sketch.day.is_some()).checked_sub(1)?;
    sketches[last.div_ceil(10).min(last * 9 / 10)].day.zip(sketches[last * 9 / 10].day)
}
