//! Corrections that come as a table.

use super::shelf::ARTICLE;
use super::{Correction, Desk, Mark};
use crate::result_fields::LISTED_STORY;
use crate::{Destination, Error, Fields, Input, fold};

const STORY: &str = "story";
/// The words for a new story, which a further word or number may follow.
const NEW: [&str; 2] = ["new", "新規"];

/// The columns of a brief's workbook that are read back, in English and in Japanese: the article,
/// its watch, the user's mark, the watch to move it to, and its watch as it was written.
pub const BRIEF_COLUMNS: [[&str; 2]; 5] = [
    [ARTICLE, "記事番号"],
    ["watch", "ウォッチ"],
    ["mark", "判定"],
    ["move to", "移動先"],
    ["listed_watch", "元のウォッチ"],
];

const YES: [&str; 13] =
    ["yes", "y", "true", "1", "1.0", "o", "ok", "○", "◯", "〇", "✓", "はい", "必要"];
const NO: [&str; 13] =
    ["no", "n", "false", "0", "0.0", "x", "ng", "×", "✕", "✗", "❌", "いいえ", "不要"];
const CLEAR: [&str; 2] = ["clear", "取消"];

impl Desk {
    /// Corrects the desk as a table says: a file, or bytes. It has a column `article`, and either
    /// `watch` and `mark` with `yes` or `no`, or `story` with a number or `new`. A brief's workbook
    /// is such a table. Rows that are empty there, or as they were listed, change nothing, so an
    /// old list undoes no later correction.
    ///
    /// # Errors
    /// If it cannot be read or a cell is wrong, or as [`Self::correct`].
    pub fn mark(&self, table: Input) -> Result<Correction, Error> {
        let [article, watch, mark, ..] = BRIEF_COLUMNS;
        let headers: [&[&str]; 3] =
            [&[ARTICLE, watch[0], mark[0]], &[article[1], watch[1], mark[1]], &[ARTICLE, STORY]];
        let (name, rows) = table.named_rows(&headers)?;
        let (mut moves, mut marks) = (Vec::new(), Vec::new());
        for (place, row) in rows {
            let wrong = |cause: String| Error::Request(format!("{place}: {cause}"));
            moves.extend(move_in(&row).map_err(wrong)?);
            marks.extend(marks_in(&row).map_err(wrong)?);
        }
        self.correct(&moves, &marks).map_err(|error| match error {
            Error::Edit(cause) => Error::Edit(format!("{name}: {cause}; nothing was changed")),
            other => other,
        })
    }
}

fn cell<'r>(row: &'r Fields, names: &[&str]) -> &'r str {
    names.iter().find_map(|name| row.get(name)).map_or("", |cell| cell.text().trim())
}

fn article_in(row: &Fields) -> Result<u64, String> {
    let article = cell(row, &BRIEF_COLUMNS[0]);
    whole_number(article).ok_or_else(|| format!("{article:?} is no article's number"))
}

fn move_in(row: &Fields) -> Result<Option<(u64, Destination)>, String> {
    let (story, listed) = (cell(row, &[STORY]), cell(row, &[LISTED_STORY]));
    let is_as_listed = whole_number(story).is_some_and(|n| Some(n) == whole_number(listed));
    if story.is_empty() || is_as_listed {
        return Ok(None);
    }
    Ok(Some((article_in(row)?, destination(story)?)))
}

/// A move is a no where the article stood, unless that is marked too, and a yes where it goes.
/// Writing another name over its watch's moves it too.
fn marks_in(row: &Fields) -> Result<Vec<Mark>, String> {
    let [_, watch, mark, moved_to, listed] = BRIEF_COLUMNS.map(|names| cell(row, &names));
    let is_overwritten = !listed.is_empty() && !watch.is_empty() && fold(listed) != fold(watch);
    let from = if listed.is_empty() { watch } else { listed };
    let to = if moved_to.is_empty() && is_overwritten { watch } else { moved_to };
    let belongs = match fold(mark).trim_end_matches('\u{fe0f}') {
        "" => None,
        word if YES.contains(&word) => Some(Some(true)),
        word if NO.contains(&word) => Some(Some(false)),
        word if CLEAR.contains(&word) => Some(None),
        _ => return Err(format!("the mark {mark:?} is neither yes nor no")),
    };
    let said = match (belongs, from, to) {
        (Some(_), "", "") => return Err("it has a mark, but names no watch".to_owned()),
        (_, _, "") => vec![(from, belongs)],
        _ if from.is_empty() || fold(from) == fold(to) => vec![(to, belongs.or(Some(Some(true))))],
        _ if moved_to.is_empty() => {
            vec![(from, Some(Some(false))), (to, belongs.or(Some(Some(true))))]
        }
        _ => vec![(from, belongs.or(Some(Some(false)))), (to, Some(Some(true)))],
    };
    let given = said.into_iter().filter_map(|(watch, belongs)| Some((watch.to_owned(), belongs?)));
    given.map(|(watch, belongs)| Ok(Mark { article: article_in(row)?, watch, belongs })).collect()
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
