//! The built-in word vectors, read in place from the binary. `tools/word_table/` makes them.

use crate::TermVectors;
use ndarray::Array2;
use shiwake_tokenizer::Lexicon;

/// One word per line, sorted by code point.
static WORDS: &str = include_str!("../assets/words.txt");
/// For each word, [`DIMENSIONS`] signed bytes.
static VECTORS: &[u8] = include_bytes!("../assets/vectors.i8");
const DIMENSIONS: usize = 64;

/// The built-in vector of each term that has one.
pub fn built_in_vectors(lexicon: &Lexicon) -> TermVectors {
    let (mut holders, mut bytes) = (Vec::new(), Vec::new());
    // Both sides are sorted, so one walk joins them.
    let mut terms = lexicon.ids().peekable();
    for (word, vector) in WORDS.lines().zip(VECTORS.chunks_exact(DIMENSIONS)) {
        while terms.next_if(|&term| lexicon.get(term) < word).is_some() {}
        if let Some(term) = terms.next_if(|&term| lexicon.get(term) == word) {
            holders.push(term.0);
            bytes.extend(vector.iter().map(|byte| byte.cast_signed()));
        }
    }
    let values = Array2::from_shape_vec((holders.len(), DIMENSIONS), bytes);
    TermVectors::new(lexicon.len(), &holders, values.expect("one row per holder"), |_| 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_sorted_and_has_one_vector_per_word() {
        assert!(WORDS.lines().is_sorted_by(|a, b| a < b));
        assert_eq!(WORDS.lines().count() * DIMENSIONS, VECTORS.len());
    }
}
