//! The little that is kept of an article to find its story by. It holds hashes, and no text.

use crate::figures::{figures, is_date_word};
use crate::routine::Wording;
use foldhash::HashMap;
use rayon::prelude::*;
use shiwake_tokenizer::{Document, Occurrence, TermId, Tokenized, WordClass};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Stored with sketches. It rises when a release would give the same text other features, as
/// another dictionary or word table does.
pub const FEATURES_VERSION: u32 = 1;

/// What happened is told by then. The rest is background, which only links other stories.
const OPENING_CHARS: usize = 500;
const MAX_TERMS: usize = 96;
const MAX_FIGURES: usize = 12;
const CHARS_PER_TERM: usize = 3;
/// A keyword is among the first so many terms of some article.
const LEAD_TERMS: usize = 24;
/// A first line with more terms than this is a body, and only these count as its headline.
const MAX_HEADLINE_TERMS: usize = 32;
/// A word whose vector is shorter than this belongs to no subject.
const MIN_TOPICAL_LENGTH: f32 = 60.0;

/// The part of a text that stories are found by.
pub fn opening(text: &str) -> &str {
    text.char_indices().nth(OPENING_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// What a feature is. It is stored in the low bits of the feature's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Noun,
    Name,
    Plain,
    Compound,
    Figure,
    Date,
}

impl Kind {
    #[inline]
    pub fn of(feature: u32) -> Self {
        match feature & 7 {
            0 => Self::Noun,
            1 => Self::Name,
            3 => Self::Compound,
            4 => Self::Figure,
            5 => Self::Date,
            _ => Self::Plain,
        }
    }

    /// Whether it is one word, and no compound or number.
    pub fn is_word(self) -> bool {
        matches!(self, Self::Noun | Self::Name | Self::Plain)
    }

    pub fn feature(self, hash: u64) -> u32 {
        (hash as u32) << 3 | self as u32
    }
}

/// A feature without its kind. The dictionary tags one word as a name here and as a noun there.
pub(crate) fn term(feature: u32) -> u32 {
    feature >> 3
}

/// The number that sketches know a term by.
pub fn term_of(word: &str) -> u32 {
    term(Kind::Noun.feature(xxh3_64(word.as_bytes())))
}

/// One feature of one article. A million articles hold a hundred million.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed)]
pub(crate) struct Use {
    pub feature: u32,
    /// How many terms come before its first use.
    pub position: u8,
    /// How often it is used, below the two flags.
    marks: u8,
}

impl Use {
    const BYTES: usize = 6;
    const IN_HEADLINE: u8 = 1 << 7;
    const PLACE: u8 = 1 << 6;
    const MAX_TIMES: u8 = Self::PLACE - 1;

    fn new(feature: u32, position: usize, in_headline: bool, is_place: bool) -> Self {
        let flags =
            (u8::from(in_headline) * Self::IN_HEADLINE) | (u8::from(is_place) * Self::PLACE);
        Self { feature, position: position.min(255) as u8, marks: flags | 1 }
    }

    fn with_times(self, times: usize) -> Self {
        let times = times.clamp(1, Self::MAX_TIMES.into()) as u8;
        Self { marks: self.marks & !Self::MAX_TIMES | times, ..self }
    }

    pub fn times(self) -> u8 {
        self.marks & Self::MAX_TIMES
    }

    pub fn in_headline(self) -> bool {
        self.marks & Self::IN_HEADLINE != 0
    }

    pub fn is_place(self) -> bool {
        self.marks & Self::PLACE != 0
    }

    pub fn kind(self) -> Kind {
        Kind::of(self.feature)
    }
}

/// The nouns that terms stand for, as far as they could become keywords.
pub type Words = HashMap<u32, Box<str>>;

/// What one article is about, and how its headline is worded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// Sorted by feature.
    pub(crate) uses: Box<[Use]>,
    pub(crate) wording: Wording,
}

impl Sketch {
    /// A sketch of each of `texts`, which are openings. Their nouns are added to `words`.
    pub fn all(texts: &[&str], tokenized: &Tokenized, words: &mut Words) -> Vec<Self> {
        let Tokenized { lexicon, documents, .. } = tokenized;
        let vectors = shiwake_embedding::built_in_vectors(lexicon, |_| 0.0);
        let is_topical = |term: TermId| {
            let squared =
                |(_, bytes): (f32, &[i8])| bytes.iter().map(|&x| f32::from(x).powi(2)).sum::<f32>();
            vectors.get(term).is_none_or(|vector| squared(vector) >= MIN_TOPICAL_LENGTH.powi(2))
        };
        let ids: Vec<TermId> = lexicon.ids().collect();
        let describe = |&id: &TermId| {
            (xxh3_64(lexicon.bytes(id)), is_topical(id), is_date_word(lexicon.get(id)))
        };
        let known: Vec<(u64, bool, bool)> = ids.par_iter().map(describe).collect();
        let feature = |word: Occurrence| {
            let (hash, is_topical, is_date_word) = known[word.term().index()];
            let kind = match word.class() {
                _ if is_date_word => Kind::Date,
                WordClass::Name | WordClass::Person | WordClass::Place => Kind::Name,
                WordClass::Compound => Kind::Compound,
                WordClass::Noun if is_topical => Kind::Noun,
                _ => Kind::Plain,
            };
            kind.feature(hash)
        };
        for &word in documents.iter().flat_map(|document| document.terms.iter().take(LEAD_TERMS)) {
            let term = lexicon.get(word.term());
            if word.class().makes_a_name() && term.chars().nth(1).is_some() && !is_date_word(term) {
                words.entry(self::term(feature(word))).or_insert_with(|| term.into());
            }
        }
        let each = documents.par_iter().zip(texts);
        each.map(|(document, text)| Self::of(document, text, feature)).collect()
    }

    fn of(document: &Document, text: &str, feature: impl Fn(Occurrence) -> u32) -> Self {
        let headline = text.lines().next().unwrap_or_default();
        let first_line = document.sentences.iter().find(|sentence| sentence.ends_line);
        let headline_terms = first_line.map_or(document.terms.len(), |last| last.end as usize);
        let headline_terms = headline_terms.min(MAX_HEADLINE_TERMS);
        let headline_chars = headline.chars().count().min(MAX_HEADLINE_TERMS * CHARS_PER_TERM);

        let of_term = |(at, &word): (usize, &Occurrence)| {
            Use::new(feature(word), at, at < headline_terms, word.class() == WordClass::Place)
        };
        let words = document.terms.iter().enumerate().map(of_term);
        let mut uses = counted(words.filter(|used| used.kind() != Kind::Date).collect());
        if uses.len() > MAX_TERMS {
            uses.select_nth_unstable_by_key(MAX_TERMS, |used| (used.position, used.feature));
            uses.truncate(MAX_TERMS);
        }
        let numbers = figures(text).take(MAX_FIGURES).map(|figure| {
            let hash = xxh3_64_with_seed(&figure.digits.to_le_bytes(), figure.unit.into());
            let kind = if figure.is_date { Kind::Date } else { Kind::Figure };
            let in_headline = figure.at <= headline_chars;
            Use::new(kind.feature(hash), figure.at / CHARS_PER_TERM, in_headline, false)
        });
        uses.extend(counted(numbers.collect()));
        uses.sort_unstable_by_key(|used| used.feature);
        Self { uses: uses.into(), wording: Wording::of(headline) }
    }

    /// The sketch of an article that would have these features in about these proportions.
    pub fn standing_for(features: &[(u32, f32)]) -> Self {
        /// How many uses the heaviest feature is given.
        const MOST_TIMES: f32 = 16.0;
        let mut features = features.to_vec();
        crate::profile::keep_heaviest(&mut features, MAX_TERMS);
        features.sort_unstable_by_key(|&(feature, _)| feature);
        features.dedup_by_key(|&mut (feature, _)| term(feature));
        let heaviest = features.iter().map(|&(_, weight)| weight).fold(0.0, f32::max);
        let used = |&(feature, weight): &(u32, f32)| {
            let times = (MOST_TIMES * (weight / heaviest).powi(2)).round();
            Use::new(feature, usize::MAX, false, false).with_times(times as usize)
        };
        Self { uses: features.iter().map(used).collect(), wording: Wording::default() }
    }

    /// Its words and compounds as [`term_of`] numbers them, each with whether it is in the headline.
    pub fn terms(&self) -> impl Iterator<Item = (u32, bool)> {
        let words =
            self.uses.iter().filter(|used| !matches!(used.kind(), Kind::Figure | Kind::Date));
        words.map(|used| (term(used.feature), used.in_headline()))
    }

    /// The share of the shorter one's words that the other has too.
    pub fn likeness(&self, other: &Self) -> f32 {
        let words = |sketch: &Self| -> Vec<u32> {
            let is_word = |used: &&Use| used.kind().is_word();
            sketch.uses.iter().filter(is_word).map(|used| used.feature).collect()
        };
        let (own, others) = (words(self), words(other));
        let shared = own.iter().filter(|word| others.binary_search(word).is_ok()).count();
        shared as f32 / own.len().min(others.len()).max(1) as f32
    }

    /// Whether it is `fuller` without its body, or with only a teaser of it.
    pub fn abridges(&self, fuller: &Self) -> bool {
        /// A teaser may end in the middle of a word, or with a line such as "read more".
        const OWN_WORDS: usize = 3;
        let body = |sketch: &Self| -> Vec<u32> {
            sketch
                .uses
                .iter()
                .filter(|used| !used.in_headline())
                .map(|used| term(used.feature))
                .collect()
        };
        let (short, long) = (body(self), body(fuller));
        let is_new = |word: &&u32| {
            fuller.uses.binary_search_by_key(*word, |used| term(used.feature)).is_err()
        };
        let own = short.iter().filter(is_new).count();
        2 * short.len() < long.len() && own <= OWN_WORDS.min(short.len() / 4)
    }

    /// Whether both headlines name dates, and not the same ones, as two days' forecasts do.
    pub fn is_for_another_date(&self, other: &Self) -> bool {
        let dates = |sketch: &Self| -> Vec<u32> {
            let is_date = |used: &&Use| used.kind() == Kind::Date && used.in_headline();
            sketch.uses.iter().filter(is_date).map(|used| used.feature).collect()
        };
        let (own, others) = (dates(self), dates(other));
        !own.is_empty() && !others.is_empty() && own != others
    }

    /// The bytes that are stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.wording.to_bytes().to_vec();
        for &Use { feature, position, marks } in &self.uses {
            bytes.extend(feature.to_le_bytes());
            bytes.extend([position, marks]);
        }
        bytes
    }

    /// `None` if they are not what [`Self::to_bytes`] gives.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (wording, uses) = bytes.split_first_chunk()?;
        let (uses, []) = uses.as_chunks::<{ Use::BYTES }>() else { return None };
        let used = |&[a, b, c, d, position, marks]: &[u8; Use::BYTES]| Use {
            feature: u32::from_le_bytes([a, b, c, d]),
            position,
            marks,
        };
        Some(Self { uses: uses.iter().map(used).collect(), wording: Wording::from_bytes(wording) })
    }
}

/// The first use of each feature, with how many there were.
fn counted(mut uses: Vec<Use>) -> Vec<Use> {
    uses.sort_unstable_by_key(|used| u64::from(term(used.feature)) << 8 | u64::from(used.position));
    let runs = uses.chunk_by(|a, b| term(a.feature) == term(b.feature));
    runs.map(|run| run[0].with_times(run.len())).collect()
}
