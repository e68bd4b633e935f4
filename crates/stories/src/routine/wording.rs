//! What is kept of a headline's wording, beside its terms.

use crate::figures::{digit, figures};
use crate::labels::split_label;
use xxhash_rust::xxh3::xxh3_64;

const LEAST_MEASURE: f32 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wording {
    /// A hash of the headline without its numbers and weekdays; 0 if it is not known.
    pub form: u32,
    /// A hash of the name in brackets that opens it; 0 if there is none.
    pub label: u32,
    /// The logarithm of its first number that is no date; 0 if there is none.
    figure: u16,
}

impl Wording {
    /// Steps of the logarithm for each doubling. They tell 300 from 301.
    const STEPS: f32 = 1024.0;

    pub fn of(headline: &str) -> Self {
        let fact = figures(headline).find(|figure| !figure.is_date);
        Self {
            form: hash_without_numbers(headline),
            label: split_label(headline).map_or(0, |(label, _)| hash_without_numbers(label)),
            figure: fact.map_or(0, |fact| Self::steps(fact.amount())),
        }
    }

    /// A number that rises with the headline's first figure.
    pub fn figure(&self) -> Option<u16> {
        (self.figure > 0).then_some(self.figure)
    }

    /// Whether that figure is a measure, and not a small count such as a score.
    pub fn has_measure(&self) -> bool {
        self.figure >= Self::steps(LEAST_MEASURE)
    }

    fn steps(value: f32) -> u16 {
        (Self::STEPS * (value + 2.0).log2()) as u16
    }

    pub fn to_bytes(self) -> [u8; 10] {
        let mut bytes = [0; 10];
        bytes[..4].copy_from_slice(&self.form.to_le_bytes());
        bytes[4..8].copy_from_slice(&self.label.to_le_bytes());
        bytes[8..].copy_from_slice(&self.figure.to_le_bytes());
        bytes
    }

    pub fn from_bytes(&[a, b, c, d, e, f, g, h, i, j]: &[u8; 10]) -> Self {
        Self {
            form: u32::from_le_bytes([a, b, c, d]),
            label: u32::from_le_bytes([e, f, g, h]),
            figure: u16::from_le_bytes([i, j]),
        }
    }
}

fn hash_without_numbers(text: &str) -> u32 {
    let (mut kept, mut before) = (String::with_capacity(text.len()), ' ');
    for letter in text.chars() {
        let is_weekday = matches!(before, '(' | '（') && "月火水木金土日".contains(letter);
        if letter.is_alphanumeric() && digit(letter).is_none() && !is_weekday {
            kept.push(letter);
        }
        before = letter;
    }
    if kept.is_empty() { 0 } else { xxh3_64(kept.as_bytes()) as u32 }
}
