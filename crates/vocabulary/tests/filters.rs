//! Filters at their bounds, and weights against hand calculations.

use shiwake_tokenizer::{Tokenized, Tokenizer};
use shiwake_vocabulary::{
    Bound, Count, Counts, Frequencies, Selection, Settings, Vocabulary, Weighting,
};

struct Corpus {
    tokenized: Tokenized,
    counts: Vec<Counts>,
    frequencies: Frequencies,
}

fn corpus(texts: &[&str]) -> Corpus {
    let tokenized = Tokenizer::new(&Default::default()).unwrap().tokenize(texts).unwrap();
    let counts = Count::all(tokenized.documents.clone());
    let frequencies = Frequencies::new(&counts.iter().collect::<Vec<_>>(), tokenized.lexicon.len());
    Corpus { tokenized, counts, frequencies }
}

/// The dfs that pass, in a corpus of `articles` with one term for each df from 1 to `articles`.
fn passing(articles: usize, settings: Settings) -> Vec<u32> {
    let term = |df: usize| {
        format!("w{}{} ", (b'a' + (df / 26) as u8) as char, (b'a' + (df % 26) as u8) as char)
    };
    let texts: Vec<String> =
        (1..=articles).map(|article| (article..=articles).map(term).collect()).collect();
    let Corpus { frequencies, .. } = corpus(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    Selection::new(&frequencies, &settings).kept.iter().map(|&term| frequencies.df(term)).collect()
}

#[test]
fn count_filter_keeps_4_and_7_and_drops_3_and_8() {
    let settings =
        Settings { min_df: Bound::Count(4), max_df: Bound::Count(7), ..Settings::default() };
    assert_eq!(passing(10, settings), [4, 5, 6, 7]);
}

#[test]
fn idf_filter_cuts_between_the_neighbours_of_its_bound() {
    let settings = Settings { min_df: Bound::Count(2), min_idf: 1.5, ..Settings::default() };
    // ln(18/4) = 1.504 and ln(17/4) = 1.447.
    assert_eq!(passing(18, settings), [2, 3, 4]);
    assert_eq!(passing(17, settings), [2, 3]);
    assert_eq!(passing(5, Settings { max_idf: 0.6, ..Settings::default() }), [3, 4, 5]);
}

#[test]
fn a_share_includes_its_bound_despite_rounding() {
    let settings =
        Settings { min_df: Bound::Share(0.07), max_df: Bound::Share(0.08), ..Settings::default() };
    assert_eq!(passing(100, settings), [7, 8]);
}

#[test]
fn rows_have_the_chosen_weights() {
    let Corpus { tokenized, counts, frequencies } = corpus(&["bb aa bb bb bb", "aa"]);
    let first_row = |weighting| {
        let settings = Settings { weighting, emphasis: false, ..Settings::default() };
        let kept = Selection::new(&frequencies, &settings).kept;
        let (vocabulary, columns) =
            Vocabulary::new(&tokenized.lexicon, &kept, &frequencies, &settings);
        vocabulary.matrix(&[&counts[0]], &columns, 0.5).row(0).to_vec()
    };
    assert_eq!(first_row(Weighting::Binary), [(0, 1.0), (1, 1.0)]);
    assert_eq!(first_row(Weighting::Count), [(0, 1.0), (1, 4.0)]);
    // aa weighs 1, and bb √4 × (1 + ln 1.5)^0.7 = 2.5381, before the row is brought to length 1.
    let tfidf = first_row(Weighting::Tfidf);
    assert!(
        (tfidf[0].1 - 0.36657).abs() < 1e-4 && (tfidf[1].1 - 0.93039).abs() < 1e-4,
        "{tfidf:?}"
    );
}
