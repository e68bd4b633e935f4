//! The part that each column of a numeric table plays.

use super::number::{is_missing, is_numeric};
use crate::columns::names::require;
use crate::{Error, Place, ReadOptions, fold, grid::Row};
use std::collections::HashSet;
use std::sync::Arc;

pub(super) struct Layout {
    /// The column that names the rows.
    pub id: Option<usize>,
    /// Whether no two rows have the same name.
    pub has_unique_ids: bool,
    /// Columns of measures.
    pub numeric: Vec<usize>,
    /// Columns of numbers that only say which row it is: codes, years and indexes.
    pub keys: Vec<usize>,
}

impl Layout {
    pub fn find(
        names: &[Arc<str>],
        rows: &[Row],
        read: &ReadOptions,
        place: &Place,
    ) -> Result<Self, Error> {
        let cells = |column| rows.iter().map(move |row| row.cell(column));
        let texts =
            |column| cells(column).filter(|cell| !is_missing(cell)).map(|cell| fold(cell.text()));
        let distinct = |column: usize| texts(column).collect::<HashSet<_>>().len();
        let (mut numeric, text): (Vec<_>, Vec<_>) = (0..names.len())
            .filter(|&column| texts(column).next().is_some())
            .partition(|&column| is_numeric(cells(column)));
        let is_wordy = |&column: &usize| {
            !is_code_name(&names[column]) && !texts(column).all(|t| is_lettered_code(&t))
        };
        // A name may repeat now and then, so a later column must be clearly more telling to win.
        let name = (text.iter().copied().filter(is_wordy))
            .map(|column| (column, distinct(column), is_period_name(&names[column])))
            .reduce(
                |best, next| if best.2 || !next.2 && 4 * next.1 > 5 * best.1 { next } else { best },
            )
            .map(|(column, ..)| column);
        let is_key = |&column: &usize| {
            // A total row may have its name among the codes.
            let numbers =
                || texts(column).filter(|text| text.contains(|c: char| c.is_ascii_digit()));
            let Some(whole) = numbers().map(|text| text.parse().ok()).collect::<Option<Vec<u64>>>()
            else {
                return is_code_name(&names[column])
                    && numbers().all(|text| text.bytes().all(|b| b.is_ascii_digit()));
            };
            let ascends = whole.is_sorted_by(|one, next| one < next);
            let counts_up = whole.len() > 2
                && whole[0] <= 1
                && whole.windows(2).all(|pair| pair[0] + 1 == pair[1]);
            let is_year =
                |year: &u64| (1868..=2100).contains(year) || (186_801..=21_001_231).contains(year);
            // NO is also a gas, whose readings repeat and come in any order.
            let is_gas = fold(&names[column]) == "no" && column > 0 && !ascends;
            is_code_name(&names[column]) && !is_gas
                || is_index_name(&names[column]) && distinct(column) == whole.len()
                || is_period_name(&names[column])
                    && (whole.iter().all(is_year) || whole.iter().all(|&n| n <= 64))
                || numbers().any(|text| text.len() > 1 && text.starts_with('0'))
                || column == 0 && (counts_up && name.is_some() || ascends && name == Some(1))
        };
        let keys: Vec<_> = numeric.extract_if(.., |column| is_key(column)).collect();
        let id = match &read.id_column {
            Some(given) => Some(require("id_column", given, names, place)?),
            None => name.or(text.first().copied()).or(keys
                .iter()
                .copied()
                .rev()
                .max_by_key(|&at| distinct(at))),
        };
        numeric.retain(|&column| Some(column) != id);
        let has_unique_ids = id.is_some_and(|id| distinct(id) == texts(id).count());
        Ok(Self { id, has_unique_ids, numeric, keys })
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

/// What pandas and R call the index that they write, or what an empty header cell is called here.
fn is_index_name(name: &str) -> bool {
    ["column_1", "unnamed: 0", "index", "...1", "連番"].contains(&fold(name).as_str())
}

fn is_period_name(name: &str) -> bool {
    let name = fold(name);
    ["年", "年度", "年次", "西暦", "年月", "月", "年月日", "日付", "year", "fy", "month", "date"]
        .contains(&name.as_str())
        || ["調査年", "調査年度", "対象年", "対象年度", "会計年度", " year", "_year"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// Like `R01000`.
fn is_lettered_code(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}
