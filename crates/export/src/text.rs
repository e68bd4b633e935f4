//! Text for people: safe on a terminal, and lined up with wide characters.

use console::{Alignment, measure_text_width, pad_str, truncate_str};
use shiwake_library::{Article, clip};
use std::borrow::Cow;
use std::io::{self, Write};

/// Cells for a title, so that a line fits most terminals beside its id.
const TITLE_WIDTH: usize = 72;

pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The text with spaces for control characters and for marks that reorder a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.replace(is_unsafe, " ").into() } else { text.into() }
}

/// A title, cut to fit a line.
pub(crate) fn short(title: &str) -> String {
    truncate_str(&printable(&clip(title, TITLE_WIDTH)), TITLE_WIDTH, "…").into_owned()
}

/// The opening of an article's body, on one line.
pub(crate) fn excerpt(article: &Article) -> String {
    shiwake_library::excerpt(article.news_body())
}

/// `1 article`, `2 stories`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// A value, or `-` for none.
pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// A row for [`write_table`]: a heading, and then its cells.
pub(crate) fn headed(
    heading: impl ToString,
    cells: impl IntoIterator<Item = impl ToString>,
) -> Vec<String> {
    [heading.to_string()]
        .into_iter()
        .chain(cells.into_iter().map(|cell| cell.to_string()))
        .collect()
}

/// Writes rows in columns. `alignment` has `<` or `>` per column, and its last goes on.
pub(crate) fn write_table(
    out: &mut impl Write,
    indent: &str,
    alignment: &str,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    // One very long cell must not push every other line off the screen.
    const MAX_WIDTH: usize = 100;
    let (rows, mut widths) = (rows.into_iter().collect::<Vec<_>>(), Vec::new());
    for (column, cell) in rows
        .iter()
        .flat_map(|row| row[..row.len() - usize::from(alignment.ends_with('<'))].iter().enumerate())
    {
        widths.resize(widths.len().max(column + 1), 0);
        widths[column] = measure_text_width(&printable(cell)).min(MAX_WIDTH).max(widths[column]);
    }
    for row in &rows {
        let pad = |(column, cell): (usize, &String)| {
            let right = alignment.chars().take(column + 1).last() == Some('>');
            let alignment = if right { Alignment::Right } else { Alignment::Left };
            widths.get(column).map_or_else(
                || printable(cell).into_owned(),
                |&width| pad_str(&printable(cell), width, alignment, None).into_owned(),
            )
        };
        let cells: Vec<String> = row.iter().enumerate().map(pad).collect();
        writeln!(out, "{indent}{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// A row for [`write_table`].
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;
