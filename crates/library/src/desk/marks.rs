//! Corrections that come as a table.

use super::shelf::ARTICLE;
use super::{Correction, Desk, Mark};
use crate::result_fields::LISTED_STORY;
use crate::{Destination, Error, Fields, Input, Note, fold, path_text};
use shiwake_store::Store;
use std::collections::BTreeSet;
use std::path::Path;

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
        let Table { name, moves, marks } = self.table(table)?;
        self.correct(&moves, &marks).map_err(|error| match error {
            Error::Edit(cause) => Error::Edit(format!("{name}: {cause}; nothing was changed")),
            other => other,
        })
    }

    /// If `path` is a table with marks that the desk has not been given, copies it to a name beside
    /// it, so that a new brief can take its place.
    ///
    /// # Errors
    /// If the copy cannot be written.
    pub fn keep_unread_marks(&self, path: &Path) -> Result<(), Error> {
        let quiet = Self { session: self.session.without_notes(|_| true), ..self.clone() };
        let has_unread = |Table { marks, .. }| {
            self.read(|store, _, watching| {
                let given =
                    |mark: &Mark| store.mark_on(watching.named(&mark.watch)?.number, mark.article);
                Ok(marks.iter().any(|mark| given(mark).ok() != Some(mark.belongs)))
            })
        };
        match path.is_file().then(|| quiet.table(Input::paths([path])).and_then(has_unread)) {
            // A mark that is mistyped is unread too.
            Some(Ok(true) | Err(Error::Request(_))) => {}
            _ => return Ok(()),
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let mut copies =
            (1..).map(|number| path.with_extension(format!("marked-{number}.{extension}")));
        let copy = copies.find(|copy| !copy.exists()).expect("the numbers do not end");
        std::fs::copy(path, &copy).map_err(shiwake_files::Error::at(&copy))?;
        self.session.note(Note::UnreadMarks(path_text(&copy)));
        Ok(())
    }

    fn table(&self, table: Input) -> Result<Table, Error> {
        let [article, watch, mark, ..] = BRIEF_COLUMNS;
        let headers: [&[&str]; 3] =
            [&[ARTICLE, watch[0], mark[0]], &[article[1], watch[1], mark[1]], &[ARTICLE, STORY]];
        let (name, rows) = table.named_rows(&headers)?;
        let (mut moves, mut marks) = (Vec::new(), Vec::new());
        for (place, row) in &rows {
            let wrong = |cause: String| Error::Request(format!("{place}: {cause}"));
            moves.extend(move_in(row).map_err(wrong)?);
            marks.extend(marks_in(row).map_err(wrong)?);
        }
        let named: BTreeSet<u64> = moves
            .iter()
            .map(|&(article, _)| article)
            .chain(marks.iter().map(|mark| mark.article))
            .collect();
        let removed = self.read(|store, _, _| {
            if !named.is_empty() && is_of_another_desk(store, rows.iter().map(|(_, row)| row))? {
                return Err(Error::Request(format!("{name}: its articles have other numbers here, so it is of another desk; nothing was changed")));
            }
            let mut removed = Vec::new();
            for &article in named.range(1..store.counters()?.next_article.max(1)) {
                removed.extend(store.standing(article)?.is_none().then_some(article));
            }
            Ok(removed)
        })?;
        moves.retain(|(article, _)| !removed.contains(article));
        marks.retain(|mark| !removed.contains(&mark.article));
        if !removed.is_empty() {
            self.session.note(Note::RemovedSince(removed));
        }
        Ok(Table { name, moves, marks })
    }
}

/// What a table asks for.
struct Table {
    name: String,
    moves: Vec<(u64, Destination)>,
    marks: Vec<Mark>,
}

/// Whether this is a row of a brief.
pub(super) fn is_of_brief(row: &Fields) -> bool {
    BRIEF_COLUMNS[4].iter().any(|name| row.get(name).is_some())
}

/// Whether a brief or a list has, under more than a quarter of its numbers, headlines unlike those that the desk has.
/// A few may have been edited since.
fn is_of_another_desk<'r>(
    store: &Store,
    rows: impl Iterator<Item = &'r Fields>,
) -> Result<bool, Error> {
    /// So many rows tell.
    const SAMPLE: usize = 50;
    let (mut alike, mut unlike) = (0, 0);
    for row in rows.filter(|row| is_of_brief(row) || row.get(LISTED_STORY).is_some()).take(SAMPLE) {
        let written: Vec<char> =
            fold(cell(row, &["title", "headline", "見出し"])).chars().collect();
        let kept = article_in(row).ok().map(|article| store.kept(article)).transpose()?.flatten();
        let Some(own) = kept.filter(|_| written.len() > 1).map(|kept| fold(&kept.article.text))
        else {
            continue;
        };
        let shared =
            written.windows(2).filter(|pair| own.contains(&String::from_iter(*pair))).count();
        *(if 3 * shared >= written.len() { &mut alike } else { &mut unlike }) += 1;
    }
    Ok(3 * unlike > alike)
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

/// A number as a person, a spreadsheet or a brief writes it.
pub fn whole_number(text: &str) -> Option<u64> {
    let digits = fold(text).replace(',', "").replacen("no.", "", 1);
    digits.strip_suffix(".0").unwrap_or(&digits).parse().ok()
}
