//! An article as numbers: its terms, its headline's letters and their pairs, and what its words mean.

use crate::Cues;
use foldhash::HashMap;
use shiwake_embedding::{DIMENSIONS, built_in_words};
use shiwake_matrix::{add_scaled, dot, normalize};
use shiwake_stories::{Sketch, term_of};
use std::sync::LazyLock;

/// The length of each block of a point: terms, kanji, and pairs of letters. Meaning has 1.
const BLOCK_LENGTHS: [f32; 3] = [1.0, 0.5, 0.7];
/// What a term of the body counts for, against one of the headline.
const BODY_WEIGHT: f32 = 0.5;
/// A first line that is longer is a body.
const HEADLINE_CHARS: usize = 100;
/// A word that every article has still counts for this much.
const LEAST_RARITY: f32 = 0.05;

/// The word table's vectors, by the numbers that sketches know terms by.
static MEANINGS: LazyLock<HashMap<u32, &[u8; DIMENSIONS]>> =
    LazyLock::new(|| built_in_words().map(|(word, vector)| (term_of(word), vector)).collect());

fn vector_of(term: u32) -> Option<[f32; DIMENSIONS]> {
    Some(MEANINGS.get(&term)?.map(|byte| byte.cast_signed().into()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Feature {
    Term(u32),
    Kanji(char),
    Pair(char, char),
}

impl Feature {
    fn block(self) -> usize {
        match self {
            Self::Term(_) => 0,
            Self::Kanji(_) => 1,
            Self::Pair(..) => 2,
        }
    }
}

/// The kanji of a text, and its pairs of letters but for those of hiragana, which are grammar.
pub(crate) fn spelling(text: &str) -> Vec<Feature> {
    let (mut features, mut before) = (Vec::with_capacity(text.len()), None);
    let is_hiragana = |letter: char| ('ぁ'..='ん').contains(&letter);
    for letter in text.chars().take_while(|&letter| letter != '\n').take(HEADLINE_CHARS) {
        let is_kanji = ('\u{3400}'..='\u{9fff}').contains(&letter);
        let is_letter = is_kanji
            || ('ァ'..='ヶ').contains(&letter)
            || is_hiragana(letter)
            || letter.is_alphabetic();
        features.extend(is_kanji.then_some(Feature::Kanji(letter)));
        let first =
            before.filter(|&first| is_letter && !(is_hiragana(first) && is_hiragana(letter)));
        features.extend(first.map(|first| Feature::Pair(first, letter)));
        before = is_letter.then_some(letter);
    }
    features.sort_unstable();
    features.dedup();
    features
}

fn term_weight(in_headline: bool) -> f32 {
    if in_headline { 1.0 } else { BODY_WEIGHT }
}

fn features(
    text: &str,
    terms: impl Iterator<Item = (u32, bool)>,
) -> impl Iterator<Item = (Feature, f32)> {
    let terms = terms.map(|(term, in_headline)| (Feature::Term(term), term_weight(in_headline)));
    terms.chain(spelling(text).into_iter().map(|feature| (feature, 1.0)))
}

/// An article in a [`Space`].
#[derive(Clone, Debug)]
pub struct Point {
    /// Its weight in each column.
    pub(crate) sparse: Vec<(u32, f32)>,
    pub(crate) meaning: [f32; DIMENSIONS],
}

impl Point {
    pub(crate) fn squared_length(&self) -> f32 {
        self.sparse.iter().map(|(_, value)| value * value).sum::<f32>()
            + dot(&self.meaning, &self.meaning)
    }
}

/// The features that some examples have, each weighted by how rare it is in the background. So an
/// article's point does not depend on which watches' examples are at hand.
#[derive(Debug)]
pub struct Space {
    /// Each feature's column and rarity.
    columns: HashMap<Feature, (u32, f32)>,
    highest_rarity: f32,
    /// What the background means on average, which says nothing of any subject.
    usual_meaning: [f32; DIMENSIONS],
}

impl Space {
    /// `examples` are each a searchable text, its sketch, and whether it is of the background.
    pub fn new<'c>(
        examples: Vec<(&str, &Sketch, bool)>,
        cues: impl Iterator<Item = &'c Cues>,
    ) -> Self {
        let mut columns = HashMap::<Feature, (u32, f32)>::default();
        let mut count = |feature: Feature, times: f32| {
            let next = columns.len() as u32;
            columns.entry(feature).or_insert((next, 0.0)).1 += times;
        };
        for &(text, sketch, is_background) in &examples {
            features(text, sketch.terms())
                .for_each(|(feature, _)| count(feature, is_background.into()));
        }
        for word in cues.flat_map(Cues::words) {
            features(word, [(term_of(word), true)].into_iter())
                .for_each(|(feature, _)| count(feature, 0.0));
        }

        let background: Vec<_> = examples.iter().filter(|example| example.2).collect();
        let rarity = |holders: f32| {
            ((background.len() as f32 + 2.0) / (holders + 1.0)).ln().max(LEAST_RARITY)
        };
        columns.values_mut().for_each(|(_, holders)| *holders = rarity(*holders));
        let mut space =
            Self { columns, highest_rarity: rarity(0.0), usual_meaning: [0.0; DIMENSIONS] };
        let mut usual = [0.0; DIMENSIONS];
        for (_, sketch, _) in &background {
            add_scaled(&mut usual, 1.0 / background.len() as f32, &space.meaning(sketch.terms()));
        }
        space.usual_meaning = usual;
        space
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.len()
    }

    /// A feature's column, if any example has it, and its rarity.
    pub(crate) fn column(&self, feature: Feature) -> (Option<u32>, f32) {
        self.columns
            .get(&feature)
            .map_or((None, self.highest_rarity), |&(column, rarity)| (Some(column), rarity))
    }

    /// The point of an article with this searchable text.
    pub fn point(&self, text: &str, sketch: &Sketch) -> Point {
        self.point_of(text, || sketch.terms())
    }

    /// The point of an article that would be just this word.
    pub(crate) fn point_of_word(&self, word: &str) -> Point {
        self.point_of(word, || [(term_of(word), true)].into_iter())
    }

    fn point_of<T: Iterator<Item = (u32, bool)>>(
        &self,
        text: &str,
        terms: impl Fn() -> T,
    ) -> Point {
        let (mut known, mut squares) = (Vec::with_capacity(text.len().min(400)), [0.0; 3]);
        for (feature, weight) in features(text, terms()) {
            let (column, rarity) = self.column(feature);
            squares[feature.block()] += (weight * rarity).powi(2);
            known.extend(column.map(|column| (column, weight * rarity, feature.block())));
        }
        let scales: [f32; 3] =
            std::array::from_fn(|block| BLOCK_LENGTHS[block] / f32::sqrt(squares[block]));
        let sparse =
            known.iter().map(|&(column, value, block)| (column, value * scales[block])).collect();
        Point { sparse, meaning: self.meaning(terms()) }
    }

    /// How far a term's meaning points in this `direction`, on the scale of its other features.
    pub(crate) fn leaning(&self, term: u32, direction: &[f32]) -> f32 {
        /// A topical word's vector is about so long.
        const USUAL_LENGTH: f32 = 150.0;
        vector_of(term).map_or(0.0, |vector| dot(&vector, direction) / USUAL_LENGTH)
    }

    /// A long vector is a topical word, and counts for the square of its length.
    fn meaning(&self, terms: impl Iterator<Item = (u32, bool)>) -> [f32; DIMENSIONS] {
        let mut sum = [0.0; DIMENSIONS];
        for (term, in_headline) in terms {
            let Some(vector) = vector_of(term) else { continue };
            let weight = term_weight(in_headline) * self.column(Feature::Term(term)).1;
            add_scaled(&mut sum, weight * dot(&vector, &vector).sqrt(), &vector);
        }
        if normalize(&mut sum) > 0.0 {
            add_scaled(&mut sum, -1.0, &self.usual_meaning);
        }
        sum
    }
}
