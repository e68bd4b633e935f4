//! Corrections that come as a table.

use super::Desk;
use super::shelf::ARTICLE;
use crate::result_fields::LISTED_STORY;
use crate::{Decision, Destination, Error, ReadOptions, fold};
use std::path::Path;

const STORY: &str = "story";
/// The words for a new story, which a further word or number may follow.
const NEW: [&str; 2] = ["new", "新規"];

impl Desk {
    /// Moves articles as a table says. It has a column `article`, and a column `story` with a
    /// number or `new`. Rows that leave that empty, or as it was listed, change nothing, so an old
    /// list undoes no later correction.
    ///
    /// # Errors
    /// If it cannot be read or a cell is wrong, or as [`Self::move_articles`].
    pub fn mark(&self, table: &Path, options: &ReadOptions) -> Result<Decision, Error> {
        let mut moves = Vec::new();
        for (place, row) in shiwake_corpus::read_rows(table, &[ARTICLE, STORY], options)? {
            let [article, story, listed] = [ARTICLE, STORY, LISTED_STORY]
                .map(|name| row.get(name).map_or("", |cell| cell.text()));
            let is_as_listed = whole_number(story).is_some_and(|n| Some(n) == whole_number(listed));
            if story.trim().is_empty() || is_as_listed {
                continue;
            }
            let wrong = |cause: String| Error::Request(format!("{place}: {cause}"));
            let number = whole_number(article)
                .ok_or_else(|| wrong(format!("{article:?} is no article's number")))?;
            moves.push((number, destination(story).map_err(wrong)?));
        }
        self.move_articles(&moves).map_err(|error| match error {
            Error::Edit(cause) => {
                Error::Edit(format!("{}: {cause}; nothing was changed", table.display()))
            }
            other => other,
        })
    }
}

/// A story's number, or `new`, as a person or a spreadsheet writes it.
///
/// # Errors
/// If it is neither.
pub fn destination(text: &str) -> Result<Destination, String> {
    let folded = fold(text);
    let word = NEW
        .iter()
        .find_map(|new| folded.strip_prefix(new))
        .filter(|rest| !rest.starts_with(char::is_alphabetic))
        .map(str::trim);
    let new = word.map(|word| Destination::New(word.to_owned()));
    new.or_else(|| whole_number(text).map(Destination::Story))
        .ok_or_else(|| format!("{text:?} is neither a story's number nor the word new"))
}

fn whole_number(text: &str) -> Option<u64> {
    let digits = fold(text).replace(',', "");
    digits.strip_suffix(".0").unwrap_or(&digits).parse().ok()
}
