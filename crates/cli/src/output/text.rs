//! Text for people: safe on a terminal, and lined up with wide characters.

use console::{Alignment, measure_text_width, pad_str, truncate_str};
pub use shiwake_corpus::cell_text as plain;
use std::borrow::Cow;
use std::io::{self, Write};

/// Cells for a title, so that a line fits most terminals beside its id.
const TITLE_WIDTH: usize = 72;

/// The text with spaces for control characters and for marks that reorder a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if text.contains(is_unsafe) { text.replace(is_unsafe, " ").into() } else { text.into() }
}

/// The first `count` characters, with an ellipsis if there were more.
pub fn clip(text: &str, count: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(count)
        .map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// A title, cut to fit a line.
pub fn short(title: &str) -> String {
    truncate_str(&printable(&clip(title, TITLE_WIDTH)), TITLE_WIDTH, "…").into_owned()
}

/// `1 article`, `2 articles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number, or `-` for none.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// Writes rows in columns. `alignment` has `<` or `>` per column, and its last goes on.
pub fn write_table(
    out: &mut impl Write,
    indent: &str,
    alignment: &str,
    rows: &[Vec<String>],
) -> io::Result<()> {
    // One very long cell must not push every other line off the screen.
    const MAX_WIDTH: usize = 100;
    let mut widths = Vec::new();
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths.resize(widths.len().max(column + 1), 0);
        widths[column] = measure_text_width(&printable(cell)).min(MAX_WIDTH).max(widths[column]);
    }
    for row in rows {
        let pad = |(column, cell): (usize, &String)| {
            let right = alignment.chars().take(column + 1).last() == Some('>');
            let alignment = if right { Alignment::Right } else { Alignment::Left };
            pad_str(&printable(cell), widths[column], alignment, None).into_owned()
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
