//! A word in its contexts.

use crate::{Error, Tokenizer};
use rayon::prelude::*;
use regex::RegexBuilder;

/// Characters shown on each side.
const CONTEXT: usize = 20;

/// One place where a word occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The index of the text.
    pub text: usize,
    /// What comes before it.
    pub before: String,
    /// The word as written there, or its stem where it is inflected.
    pub found: String,
    /// What comes after it.
    pub after: String,
}

impl Tokenizer {
    /// Every place where `texts` have `word`, in any width and case, and inflected.
    ///
    /// # Errors
    /// If lindera fails.
    pub fn search(&self, word: &str, texts: &[&str]) -> Result<Vec<Hit>, Error> {
        let word = self.settings.normalize(word.trim());
        let is_kana = |c: char| ('ぁ'..='ゖ').contains(&c);
        let stem = word.strip_suffix(is_kana).filter(|stem| !stem.is_empty()).unwrap_or(&word);
        let ending = &word[stem.len()..];
        let pattern = RegexBuilder::new(&regex::escape(stem)).case_insensitive(true).build()?;
        let candidates = |(index, text): (usize, &&str)| {
            let text = self.settings.normalize_keeping_case(text).replace('\n', " ");
            let hit = |stem: regex::Match| {
                let whole = text[stem.end()..].starts_with(ending);
                let (start, end) =
                    (stem.start(), stem.end() + if whole { ending.len() } else { 0 });
                let from =
                    text[..start].char_indices().nth_back(CONTEXT - 1).map_or(0, |(at, _)| at);
                let (before, found) = (text[from..start].to_owned(), text[start..end].to_owned());
                (
                    whole,
                    Hit {
                        text: index,
                        before,
                        found,
                        after: text[end..].chars().take(CONTEXT).collect(),
                    },
                )
            };
            pattern.find_iter(&text).map(hit).collect::<Vec<_>>()
        };
        let candidates: Vec<(bool, Hit)> =
            texts.par_iter().enumerate().flat_map_iter(candidates).collect();

        // A stem alone is a hit only if the text from there on opens with a form of the word.
        let stems = candidates.iter().filter(|(whole, _)| !whole);
        let rests: Vec<String> =
            stems.map(|(_, hit)| format!("{}{}", hit.found, hit.after)).collect();
        let tokenized = self.tokenize(&rests.iter().map(String::as_str).collect::<Vec<_>>())?;
        let mut inflected =
            (0..rests.len()).map(|rest| tokenized.terms_of(rest).next() == Some(&word));
        let hits =
            candidates.into_iter().filter(|(whole, _)| *whole || inflected.next() == Some(true));
        Ok(hits.map(|(_, hit)| hit).collect())
    }
}
