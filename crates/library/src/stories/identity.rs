//! What a stories file knows an article and its outlet by.

use super::reading::day_number;
use crate::{Article, Date, clip};
use shiwake_corpus::{outlet_key, value_key};
use shiwake_stories::{Archive, Sketch};
use std::collections::HashSet;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

/// A first line longer than this is a body, which the stories file must not hold.
const MAX_TITLE_CHARS: usize = 80;

/// A stored file may know an article or an outlet as it was once read: by the day as written, with
/// no subject, or by one edition's name. That key then stays, so that it still counts once.
pub(super) struct Identities<'a> {
    earlier: &'a Archive,
    outlets: HashSet<u32>,
}

impl<'a> Identities<'a> {
    pub fn new(earlier: &'a Archive) -> Self {
        let outlets = earlier.stories().iter().flat_map(|story| story.outlets.iter().copied());
        Self { earlier, outlets: outlets.collect() }
    }

    pub fn identified(&self, mut sketch: Sketch, article: &Article) -> Sketch {
        let subject = article.subject.map_or(0, |subject| subject.stated);
        let stored = || key(article, article.written.map(|written| written.date).or(article.date));
        sketch.key = (!self.earlier.stories().is_empty())
            .then(stored)
            .filter(|&key| self.earlier.knows(key))
            .unwrap_or_else(|| key(article, article.date) ^ subject);
        sketch.day = article.date.map(day_number);
        sketch.title = clip(&article.headline(), MAX_TITLE_CHARS).into();
        sketch.outlets = article.outlet.iter().map(|name| self.outlet(name)).collect();
        sketch
    }

    fn outlet(&self, name: &str) -> u32 {
        let hash = |key: String| xxh3_64(key.as_bytes()) as u32;
        Some(hash(value_key(name)))
            .filter(|stored| self.outlets.contains(stored))
            .unwrap_or_else(|| hash(outlet_key(name)))
    }
}

/// An article is known by its text, day and URL, never by where it was read from.
fn key(article: &Article, day: Option<Date>) -> u64 {
    let mut key = Xxh3::with_seed(shiwake_model::text_key(&article.text));
    key.update(&day.map_or(i32::MIN, day_number).to_le_bytes());
    key.update(article.url.as_deref().unwrap_or_default().as_bytes());
    key.digest()
}
