//! One article, as stories see it.

use crate::Sketch;

/// An article's first line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Headline {
    /// Its words, cut to the length of a title.
    pub text: Box<str>,
    /// Whether the article has no title, so that this is the opening of its body.
    pub is_body: bool,
}

/// An article that is in a story, or is to be placed in one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    /// Its lasting number.
    pub number: u64,
    /// A hash of what it is known by. It settles ties, so that the order of the input does not.
    pub key: u64,
    /// The number of its story, once it has one.
    pub story: Option<u64>,
    /// The story that the user took it from, or took the articles from that it followed.
    pub came_from: Option<u64>,
    /// Its day, counted from 1 January 1970.
    pub day: Option<i32>,
    /// The minute of that day.
    pub minute: Option<u16>,
    /// Hashes of who published it.
    pub outlets: Box<[u32]>,
    /// The run that brought it.
    pub run: u32,
    /// Whether it is an instalment of a series, such as a market close.
    pub is_routine: bool,
    /// What it is about.
    pub sketch: Sketch,
    /// Its headline, where that is at hand.
    pub headline: Option<Headline>,
}

impl Member {
    /// By day, with the undated last.
    pub(crate) fn order(&self) -> (i32, u64) {
        (self.day.unwrap_or(i32::MAX), self.key)
    }
}
