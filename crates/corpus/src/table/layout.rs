//! The part that each column of a numeric table plays.

use std::sync::Arc;

use super::number::{is_missing, is_numeric};
use crate::columns::{cell_text, fold, require};
use crate::{Error, Place, ReadOptions, grid::Row};

pub(super) struct Layout {
    /// The column that names the rows.
    pub id: Option<usize>,
    /// Columns of numbers that are not codes.
    pub numeric: Vec<usize>,
}

impl Layout {
    pub fn find(
        names: &[Arc<str>],
        rows: &[Row],
        read: &ReadOptions,
        place: &Place,
    ) -> Result<Self, Error> {
        let cells = |column| rows.iter().map(move |row| row.cell(column));
        let texts = |column| {
            cells(column).filter(|cell| !is_missing(cell)).map(|cell| fold(&cell_text(cell)))
        };
        let (mut numeric, text): (Vec<_>, Vec<_>) = (0..names.len())
            .filter(|&column| texts(column).next().is_some())
            .partition(|&column| is_numeric(cells(column)));
        let name = text.iter().copied().find(|&column| {
            !is_code_name(&names[column]) && !texts(column).all(|text| is_lettered_code(&text))
        });
        let is_code = |&column: &usize| {
            // A total row may have its name among the codes.
            let numbers =
                || texts(column).filter(|text| text.contains(|c: char| c.is_ascii_digit()));
            let codes: Option<Vec<u64>> = numbers().map(|text| text.parse().ok()).collect();
            is_code_name(&names[column])
                || codes.is_some_and(|codes| {
                    let ascends = codes.is_sorted_by(|one, next| one < next);
                    numbers().any(|text| text.len() > 1 && text.starts_with('0'))
                        || column == 0 && name == Some(1) && ascends
                })
        };
        let codes: Vec<_> = numeric.extract_if(.., |column| is_code(column)).collect();
        let id = match &read.id_column {
            Some(given) => Some(require("--id-column", given, names, place)?),
            None => name.or(text.first().copied()).or(codes.first().copied()),
        };
        numeric.retain(|&column| Some(column) != id);
        Ok(Self { id, numeric })
    }
}

fn is_code_name(name: &str) -> bool {
    let name = fold(name);
    let last_word = name.trim_end_matches('.').rsplit([' ', '_', '-']).next().unwrap_or_default();
    ["id", "code", "no", "#"].contains(&last_word)
        || name.strip_suffix("id").is_some_and(|rest| rest.ends_with(|c: char| !c.is_ascii()))
        || name.ends_with("番号")
        || name.ends_with("コード") && !name.ends_with("レコード")
}

/// Like `R01000`.
fn is_lettered_code(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}
