//! What can go wrong, and where.

use std::{fmt, io, sync::Arc};

use crate::limits::{MAX_CELLS, MAX_COLUMNS, MAX_IMPLIED_CELLS};

/// A file, and where they are known a sheet and a line or row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file as the user gave it; `-` for standard input.
    pub source: Arc<str>,
    /// The sheet of a workbook.
    pub sheet: Option<Arc<str>>,
    /// The line of a file or the row of a sheet, from 1.
    pub line: Option<u64>,
}

impl Place {
    pub(crate) fn file(source: impl Into<Arc<str>>) -> Self {
        Self { source: source.into(), sheet: None, line: None }
    }

    pub(crate) fn at(&self, line: u64) -> Self {
        Self { line: Some(line), ..self.clone() }
    }

    pub(crate) fn io(&self, cause: io::Error) -> Error {
        Error::Io { place: self.clone(), cause }
    }

    pub(crate) fn broken(&self, cause: impl ToString) -> Error {
        Error::Broken { place: self.clone(), cause: cause.to_string() }
    }

    pub(crate) fn too_large(&self, what: &'static str, bytes: u64) -> Error {
        Error::TooLarge { place: self.clone(), what, limit: format!("{} MB", bytes >> 20) }
    }

    pub(crate) fn too_many_cells(&self) -> Error {
        Error::TooLarge {
            place: self.clone(),
            what: "the table",
            limit: format!("{MAX_CELLS} cells"),
        }
    }

    pub(crate) fn too_sparse(&self) -> Error {
        self.broken(format!("the workbook spans over {MAX_IMPLIED_CELLS} cells that are empty or repeated; delete the cells that lie far from the table, or save it as .xlsx or CSV"))
    }

    pub(crate) fn too_many_columns(&self) -> Error {
        Error::TooLarge {
            place: self.clone(),
            what: "the row",
            limit: format!("{MAX_COLUMNS} columns"),
        }
    }

    pub(crate) fn damaged_workbook(&self, cause: impl fmt::Display) -> Error {
        self.broken(format!(
            "not a readable workbook ({cause}); save it again as .xlsx, without a password"
        ))
    }

    pub(crate) fn uncalculated(&self) -> Error {
        self.broken(
            "a formula here was never calculated; open the workbook in a spreadsheet and save it",
        )
    }

    /// For a fault in `json`, which starts on `line`.
    pub(crate) fn invalid_json(&self, line: u64, json: &[u8], error: &serde_json::Error) -> Error {
        let faulty = json.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1));
        let rest = faulty
            .and_then(|line| line.get(error.column().saturating_sub(1)..))
            .unwrap_or_default();
        let message = error.to_string();
        let cause = if rest.starts_with(b"NaN") || rest.starts_with(b"Infinity") {
            "Python's NaN or Infinity, which JSON does not have (write null, as DataFrame.to_json does)"
        } else {
            message.split(" at line ").next().unwrap_or_default()
        };
        let place = self.at(line + (error.line() as u64).saturating_sub(1));
        place.broken(format!("invalid JSON: {cause} at column {}", error.column()))
    }

    pub(crate) fn not_a_table(&self, cause: impl Into<String>) -> Error {
        Error::NotATable { place: self.clone(), cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if &*self.source == "-" { "standard input" } else { &self.source })?;
        match (&self.sheet, self.line) {
            (Some(sheet), Some(row)) => write!(f, ", sheet {sheet}, row {row}"),
            (Some(sheet), None) => write!(f, ", sheet {sheet}"),
            (None, Some(line)) => write!(f, ", line {line}"),
            (None, None) => Ok(()),
        }
    }
}

/// Why input could not be read. Each message is complete: place, cause and remedy. It names a
/// setting between backticks.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// A path does not exist and, as a pattern, matches nothing.
    #[error("{path}: no such file or folder")]
    Missing { path: String },
    /// The system refused to open or read something, or gzip data is damaged.
    #[error("{place}: cannot be read: {cause}")]
    Io { place: Place, cause: io::Error },
    /// A folder or a file holds no article.
    #[error(
        "{path}: no articles found (expected text files, pages, JSON, feeds, CSV or workbooks)"
    )]
    NoArticles { path: String },
    /// The run would write over its own input.
    #[error(
        "{path} is an input, or one of a list of them, and would be overwritten; choose another name for the output"
    )]
    WouldOverwrite { path: String },
    /// A pipe could not be copied to disk.
    #[error(
        "{place}: cannot be copied to the temporary folder {folder}: {cause}; set TMPDIR to another"
    )]
    Spool { place: Place, folder: String, cause: io::Error },
    /// The bytes are not text in the encoding guessed or given.
    #[error("{place}: not valid {expected} text; `encoding` names the right one")]
    Undecodable { place: Place, expected: &'static str },
    /// The bytes are not text at all.
    #[error("{place}: binary data, not text (UTF-16 without a BOM needs `encoding=utf-16le`)")]
    Binary { place: Place },
    /// A line or a workbook breaks the rules of its format.
    #[error("{place}: {cause}")]
    Broken { place: Place, cause: String },
    /// One of the [`limits`](crate::limits) is passed.
    #[error("{place}: {what} is over the limit of {limit}; split it")]
    TooLarge { place: Place, what: &'static str, limit: String },
    /// A bad file or line that `skip_bad` would have left out.
    #[error("{0} (`skip_bad` leaves it out)")]
    Skippable(Box<Error>),
    /// `skip_bad` left out more than it kept.
    #[error("`skip_bad` left out most of the input ({bad} bad, {good} read); the first: {first}")]
    MostlyBad { bad: u64, good: u64, first: String },
    /// No column has a usual name for the text or the title.
    #[error("{place}: no text column among {}; name it with `text_column`, or use `input_format=lines` for a list with no header", .columns.join(", "))]
    NoTextColumn { place: Place, columns: Vec<String> },
    /// The first row is an article like the others.
    #[error(
        "{place}: the first row looks like an article; add a header row, name its text column with `text_column`, or use `input_format=lines` for a plain list"
    )]
    NoHeader { place: Place },
    /// A text file may be many articles, and nothing plain parts them.
    #[error(
        "{place}: a second article seems to start here, of {count} in all; give the line that starts each as a pattern with `separator`, or `separator=none` if the file is one article"
    )]
    ManyInOne { place: Place, count: usize },
    /// The pattern that should part a file's articles is not in it.
    #[error("{place}: no line matches `separator`")]
    NoSeparator { place: Place },
    /// Text that is no [`Separator`](crate::Separator).
    #[error("the separator is neither none nor a regular expression: {0}")]
    BadSeparator(String),
    /// Text that names no [`Zone`](crate::Zone).
    #[error("unknown time zone {0:?}; try Asia/Tokyo, UTC, America/New_York or +09:00")]
    UnknownZone(String),
    /// One column has the name of a text, and another holds it.
    #[error(
        "{place}: the column {named} is named like the text, but {prose} holds the prose; choose with `text_column`"
    )]
    TextInDoubt { place: Place, named: String, prose: String },
    /// Several columns could hold the text, or the title.
    #[error("{place}: choose among the columns {} with `{setting}`", .columns.join(", "))]
    ColumnChoice { place: Place, setting: &'static str, columns: Vec<String> },
    /// A setting names a column that is not there.
    #[error("{place}: `{setting}` {name} matches no column; the columns are {}", .columns.join(", "))]
    UnknownColumn { place: Place, setting: &'static str, name: String, columns: Vec<String> },
    /// A workbook has several sheets of data.
    #[error("{place}: several sheets hold data ({}); use `sheet=NAME` or `sheet=all`", .sheets.join(", "))]
    SheetChoice { place: Place, sheets: Vec<String> },
    /// `sheet` names a sheet that is not there.
    #[error("{place}: `sheet` {name} matches no sheet; the sheets are {}", .sheets.join(", "))]
    UnknownSheet { place: Place, name: String, sheets: Vec<String> },
    /// `exclude` names something that is not there.
    #[error("{place}: `exclude` {name} matches no row and no column")]
    UnknownExclusion { place: Place, name: String },
    /// A cell of a numeric column holds something else.
    #[error(
        "{place}: row {row}, column {column}: {value:?} is not a number; \
         leave either out with `exclude` {row:?} or `exclude` {column:?}"
    )]
    NotANumber { place: Place, row: String, column: String, value: String },
    /// The table's points and commas leave a number with two readings.
    #[error(
        "{place}: row {row}, column {column}: {value:?} is ambiguous beside {other:?}; \
         write the numbers with a decimal point and no thousands separators"
    )]
    AmbiguousNumber { place: Box<Place>, row: String, column: String, value: String, other: String },
    /// The file has no header, no numbers or no rows.
    #[error("{place}: {cause}")]
    NotATable { place: Place, cause: String },
    /// Text that names no [`Format`](crate::Format).
    #[error(
        "unknown input format {0:?}; use text, lines, html, md, json, jsonl, rss, csv, tsv or xlsx"
    )]
    UnknownFormat(String),
    /// Text that names no [`Encoding`](crate::Encoding).
    #[error("unknown encoding {0:?}; try utf-8, cp932, euc-jp or utf-16le")]
    UnknownEncoding(String),
}

impl Error {
    /// Whether the data is at fault. Where a setting is, leaving input out would hide the mistake.
    pub(crate) fn is_bad_data(&self) -> bool {
        match self {
            Self::NoTextColumn { place, .. } | Self::UnknownColumn { place, .. } => {
                place.line.is_some()
            }
            Self::Io { .. }
            | Self::Undecodable { .. }
            | Self::Binary { .. }
            | Self::Broken { .. }
            | Self::TooLarge { .. } => true,
            _ => false,
        }
    }
}
