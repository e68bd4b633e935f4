//! The built-in word vectors, read in place from the binary. `tools/word_table/` makes them.

use crate::TermVectors;
use foldhash::HashMap;
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_tokenizer::{Lexicon, TermId};

/// One word per line, sorted by code point.
static WORDS: &str = include_str!("../assets/words.txt");
/// For each word, [`DIMENSIONS`] signed bytes.
static VECTORS: &[u8] = include_bytes!("../assets/vectors.i8");
/// The length of each built-in vector.
pub const DIMENSIONS: usize = 64;

/// A shorter piece of a word says little, and is often there by chance.
const MIN_PART_CHARS: usize = 2;
const MAX_PART_CHARS: usize = 10;

type Known = HashMap<&'static str, &'static [u8; DIMENSIONS]>;

/// Each word of the table with its vector, in the order of their code points.
pub fn built_in_words() -> impl Iterator<Item = (&'static str, &'static [u8; DIMENSIONS])> {
    WORDS.lines().zip(VECTORS.as_chunks().0)
}

/// A long vector is a topical word, and counts for a little more than its length.
fn topicality(vector: &[u8]) -> f32 {
    const USUAL_SQUARED_LENGTH: f32 = 8000.0;
    const POWER: f32 = 0.2;
    let squared: i32 = vector.iter().map(|byte| i32::from(byte.cast_signed()).pow(2)).sum();
    (squared as f32 / USUAL_SQUARED_LENGTH).powf(POWER)
}

/// The sum of the vectors of the longest words that make up `term`, if they make up most of it.
fn composed(term: &str, known: &Known) -> Option<[f32; DIMENSIONS]> {
    let (mut sum, mut start, mut covered) = ([0.0; DIMENSIONS], 0, 0);
    let bounds: Vec<usize> = term.char_indices().map(|(at, _)| at).chain([term.len()]).collect();
    // Letters of one script run on within a word, so a part of such a run may be no word at all.
    let runs_on = |at: usize| {
        term[..at].ends_with(|c: char| c.is_ascii_alphabetic())
            && term[at..].starts_with(|c: char| c.is_ascii_alphabetic())
    };
    while start + MIN_PART_CHARS < bounds.len() {
        let least = if term[bounds[start]..].starts_with(|c| ('ぁ'..='ー').contains(&c)) {
            MIN_PART_CHARS + 1
        } else {
            MIN_PART_CHARS
        };
        let ends = (start + least..bounds.len().min(start + MAX_PART_CHARS + 1)).rev();
        let mut parts = ends.filter(|&end| !runs_on(bounds[start]) && !runs_on(bounds[end]));
        let found =
            parts.find_map(|end| Some((end, known.get(&term[bounds[start]..bounds[end]])?)));
        let Some((end, part)) = found else {
            start += 1;
            continue;
        };
        sum.iter_mut().zip(*part).for_each(|(sum, byte)| *sum += f32::from(byte.cast_signed()));
        (covered, start) = (covered + end - start, end);
    }
    (2 * covered >= bounds.len() - 1 && covered > 0).then_some(sum)
}

/// The built-in vector of each term that has one. A term that the table lacks has the sum of its
/// parts, times its `share`. Only where that is 1 are parts sought that are no terms themselves.
pub fn built_in_vectors(lexicon: &Lexicon, share: impl Fn(TermId) -> f32 + Sync) -> TermVectors {
    let most = lexicon.ids().map(&share).fold(0.0, f32::max);
    let (mut own, mut known) = (vec![None; lexicon.len()], Known::default());
    // Both sides are sorted, so one walk joins them.
    let mut terms = lexicon.ids().peekable();
    for (word, vector) in built_in_words() {
        while terms.next_if(|&term| lexicon.bytes(term) < word.as_bytes()).is_some() {}
        let term = terms.next_if(|&term| lexicon.bytes(term) == word.as_bytes());
        term.inspect(|term| own[term.index()] = Some(vector));
        known.extend((most >= 1.0 || most > 0.0 && term.is_some()).then_some((word, vector)));
    }
    let of_term = |(term, own): (TermId, &Option<&[u8; DIMENSIONS]>)| match own {
        Some(bytes) => Some((term.0, topicality(*bytes), bytes.map(u8::cast_signed))),
        None if share(term) > 0.0 => composed(lexicon.get(term), &known).map(|sum| {
            let scale =
                sum.iter().fold(1.0f32, |most, value| most.max(value.abs() / f32::from(i8::MAX)));
            (term.0, share(term) * scale, sum.map(|value| (value / scale) as i8))
        }),
        None => None,
    };
    let each = (0..lexicon.len() as u32).into_par_iter().map(TermId).zip(&own).with_min_len(1024);
    let found: Vec<(u32, f32, [i8; DIMENSIONS])> = each.filter_map(of_term).collect();
    let (holders, rows): (Vec<u32>, Vec<_>) =
        found.iter().map(|&(term, _, bytes)| (term, bytes)).unzip();
    TermVectors::new(lexicon.len(), &holders, Array2::from(rows), |index| found[index].1)
}
