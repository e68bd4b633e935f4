//! How much each kind of example counts.

use crate::Point;

// What it costs to get one example wrong. They were tuned together, on headlines.
const YES: f32 = 1.6;
const NO: f32 = 0.65;
const PASSED: f32 = 1.4;
const HIT: f32 = 0.18;
/// Each of the watch's words is an example by itself, so that words of like meaning count too.
pub(crate) const CUE: f32 = 4.0;
/// Of the whole background, however many articles it has.
const BACKGROUND: f32 = 330.0;
/// With more examples of what belongs than this, each counts for less, by this power.
const BALANCE: (f32, f32) = (30.0, 0.3);
/// A word is trusted as if so many of its hits had been marked yes.
const FIRST_TRUST: f32 = 10.0;

/// Why an article is an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The user marked it yes.
    Yes,
    /// The user marked it no.
    No,
    /// The user saw it picked, and let it pass.
    Passed,
    /// It has one of the watch's words, or matches its rule.
    Hit,
    /// It is any other article, and so most likely does not belong.
    Background,
}

impl Evidence {
    pub(crate) fn belongs(self) -> bool {
        !matches!(self, Self::No | Self::Background)
    }
}

/// An article to learn from.
#[derive(Clone, Debug)]
pub struct Example<'a> {
    /// A hash that the article is known by. Examples are learned in its order.
    pub key: u64,
    /// The article.
    pub point: &'a Point,
    /// The places of the watch's words that it has.
    pub cues: Vec<usize>,
    /// What is known of it.
    pub evidence: Evidence,
}

/// The cost of each of `examples`, for a watch with so many `words`.
pub(crate) fn costs(examples: &[Example], words: usize) -> Vec<f32> {
    let count = |is_counted: &dyn Fn(&Example) -> bool| {
        examples.iter().filter(|example| is_counted(example)).count() as f32
    };
    let balance =
        (BALANCE.0 / (1.0 + count(&|example| example.evidence.belongs()))).powf(BALANCE.1);
    let background = BACKGROUND / count(&|example| example.evidence == Evidence::Background);
    // The hits of a word that the user often rejects are poor examples.
    let trust = |word: usize| {
        let having = |kinds: &[Evidence]| {
            count(&|example| kinds.contains(&example.evidence) && example.cues.contains(&word))
        };
        let right = FIRST_TRUST + having(&[Evidence::Yes, Evidence::Passed]);
        right / (right + having(&[Evidence::No]))
    };
    let trusts: Vec<f32> = (0..words).map(trust).collect();
    let cost = |example: &Example| match example.evidence {
        Evidence::Yes => YES * balance,
        Evidence::No => NO,
        Evidence::Passed => PASSED * balance,
        Evidence::Hit => {
            HIT * balance
                * example.cues.iter().map(|&word| trusts[word]).reduce(f32::max).unwrap_or(1.0)
        }
        Evidence::Background => background,
    };
    examples.iter().map(cost).collect()
}
