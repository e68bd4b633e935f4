//! A linear support vector machine with a squared loss, by coordinate descent on its dual.
//!
//! The dual says how much each example pulls on its own score. Taking that off scores an article of
//! the background as if it had not been assumed to be wrong.

use crate::space::{Feature, spelling};
use crate::weighting::{CUE, costs};
use crate::{Cues, Evidence, Example, Point, Space};
use foldhash::HashMap;
use shiwake_embedding::DIMENSIONS;
use shiwake_matrix::{add_scaled, dot};
use shiwake_stories::{Sketch, opening, term_of};

const ROUNDS: usize = 6;
/// The score of an article that is like no example. It is that of a sure no.
const UNKNOWN: f32 = -1.0;
/// How far below the middle an article is still picked, since a miss costs more than a wrong pick.
const LENIENCY: f32 = 0.17;
/// The value of the feature that each of the watch's words has to itself.
const CUE_VALUE: f32 = 0.3;
/// A smaller background cannot say how common the subject is, and the intercept is held back.
const FULL_BACKGROUND: f32 = 300.0;
/// An article of the background that looks as if it belongs keeps this share of its cost.
const DOUBTED: f32 = 0.05;
const WORDS_SHOWN: usize = 3;
const MAX_WORD_CHARS: usize = 12;

/// What one watch has learned.
#[derive(Debug)]
pub struct Learner {
    sparse: Vec<f32>,
    meaning: [f32; DIMENSIONS],
    cues: Vec<f32>,
    intercept: f32,
    /// How far each article of the background has lowered its own score, by its key.
    own_pulls: HashMap<u64, f32>,
}

/// An example while it is learned.
struct Row<'a> {
    example: Example<'a>,
    cost: f32,
    squared_length: f32,
    dual: f32,
}

impl Row<'_> {
    fn own_pull(&self) -> f32 {
        self.dual * self.squared_length
    }
}

impl Learner {
    /// Learns from `examples`, and from the watch's words themselves.
    pub fn learn(space: &Space, cues: &Cues, examples: Vec<Example>) -> Self {
        let words: Vec<Point> = cues.words().map(|word| space.point_of_word(word)).collect();
        let of_words = words.iter().map(|point| {
            (Example { key: 0, point, cues: Vec::new(), evidence: Evidence::Yes }, CUE)
        });
        let costs = costs(&examples, words.len());
        let row = |(example, cost)| {
            let Example { point, .. } = example;
            Row { example, cost, squared_length: point.squared_length(), dual: 0.0 }
        };
        let mut rows: Vec<Row> = examples.into_iter().zip(costs).chain(of_words).map(row).collect();
        rows.sort_by_key(|row| row.example.key);
        let is_background = |row: &Row| row.example.evidence == Evidence::Background;
        let intercept_value = (rows.iter().filter(|row| is_background(row)).count() as f32
            / FULL_BACKGROUND)
            .min(1.0);

        let mut learner = Self {
            sparse: vec![0.0; space.width()],
            meaning: [0.0; DIMENSIONS],
            cues: vec![0.0; words.len()],
            intercept: UNKNOWN,
            own_pulls: HashMap::default(),
        };
        learner.descend(&mut rows, intercept_value);
        for row in rows.iter_mut().filter(|row| is_background(row) && row.dual > 0.0) {
            if learner.margin(row.example.point, &row.example.cues) + row.own_pull() + LENIENCY
                > 0.0
            {
                row.cost *= DOUBTED;
            }
        }
        learner.descend(&mut rows, intercept_value);
        learner.own_pulls = rows
            .iter()
            .filter(|row| is_background(row))
            .map(|row| (row.example.key, row.own_pull()))
            .collect();
        learner
    }

    fn descend(&mut self, rows: &mut [Row], intercept_value: f32) {
        for _ in 0..ROUNDS {
            for row in rows.iter_mut() {
                let Example { point, cues, evidence, .. } = &row.example;
                let (sign, slack) = (if evidence.belongs() { 1.0 } else { -1.0 }, 0.5 / row.cost);
                let gradient = sign * self.margin(point, cues) - 1.0 + slack * row.dual;
                let curvature = row.squared_length
                    + intercept_value.powi(2)
                    + CUE_VALUE.powi(2) * cues.len() as f32
                    + slack;
                let dual = (row.dual - gradient / curvature).max(0.0);
                let step = sign * (dual - std::mem::replace(&mut row.dual, dual));
                if step != 0.0 {
                    point
                        .sparse
                        .iter()
                        .for_each(|&(column, value)| self.sparse[column as usize] += step * value);
                    add_scaled(&mut self.meaning, step, &point.meaning);
                    cues.iter().for_each(|&word| self.cues[word] += step * CUE_VALUE);
                    self.intercept += step * intercept_value.powi(2);
                }
            }
        }
    }

    fn margin(&self, point: &Point, cues: &[usize]) -> f32 {
        let sparse: f32 =
            point.sparse.iter().map(|&(column, value)| self.sparse[column as usize] * value).sum();
        let of_cues: f32 = cues.iter().map(|&word| self.cues[word] * CUE_VALUE).sum();
        self.intercept + sparse + of_cues + dot(&self.meaning, &point.meaning)
    }

    /// The score of the article with this `key`, which has these of the watch's words. Above 0 it belongs.
    pub fn score(&self, key: u64, point: &Point, cues: &[usize]) -> f32 {
        self.margin(point, cues) + self.own_pulls.get(&key).unwrap_or(&0.0) + LENIENCY
    }

    /// The few words of an article's searchable `text` that speak most for it, the watch's own first.
    pub fn weightiest_words(
        &self,
        space: &Space,
        cues: &Cues,
        text: &str,
        sketch: &Sketch,
    ) -> Vec<String> {
        let weight = |word: &str| -> f32 {
            let features = spelling(word).into_iter().chain([Feature::Term(term_of(word))]);
            let spelled: f32 = features
                .filter_map(|feature| Some(self.sparse[space.column(feature).0? as usize]))
                .sum();
            spelled + space.leaning(term_of(word), &self.meaning)
        };
        let mut weighed: Vec<(f32, &str)> = written_terms(opening(text), sketch)
            .into_iter()
            .map(|word| (weight(word), word))
            .collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = weighed.first().map_or(0.0, |&(most, _)| most.max(0.0) / 3.0);

        let own: Vec<&str> = cues.words().collect();
        let own = cues.found_in(text.as_bytes()).map(|place| own[place]);
        let mut words: Vec<String> = Vec::new();
        for word in own
            .chain(weighed.into_iter().filter(|&(weight, _)| weight >= least).map(|(_, word)| word))
        {
            if words.len() < WORDS_SHOWN
                && !words.iter().any(|other| other.contains(word) || word.contains(other))
            {
                words.push(word.to_owned());
            }
        }
        words
    }
}

/// A sketch has only hashes, so its terms are found again among the pieces of the text.
fn written_terms<'t>(text: &'t str, sketch: &Sketch) -> Vec<&'t str> {
    let mut terms: Vec<u32> = sketch.terms().map(|(term, _)| term).collect();
    terms.sort_unstable();
    let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let mut found = Vec::new();
    for (first, &start) in bounds.iter().enumerate() {
        for piece in bounds[first + 1..].iter().take(MAX_WORD_CHARS).map(|&end| &text[start..end]) {
            if let Ok(at) = terms.binary_search(&term_of(piece)) {
                terms.remove(at);
                found.push(piece);
            }
        }
    }
    found
}
