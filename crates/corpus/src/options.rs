//! How to read: what the user may say instead of leaving it to be found.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::{Encoding, Error};

/// How a file holds its articles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The whole file is one article.
    Text,
    /// One article per line.
    Lines,
    /// One JSON object per line, or one array of objects.
    Jsonl,
    /// Rows split by commas, semicolons or tabs.
    Csv,
    /// Like [`Csv`](Self::Csv), with tabs preferred.
    Tsv,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "txt" | "text" => Some(Self::Text),
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "xlsx" | "xlsm" => Some(Self::Xlsx),
            _ => None,
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "lines" => Ok(Self::Lines),
            other => Self::from_extension(other).ok_or_else(|| Error::UnknownFormat(name.into())),
        }
    }
}

/// A file's stem and extension in lower case, without a final `.gz`.
pub(crate) fn stem_and_extension(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.into(), extension.into())
}

/// Settings of the readers. The default finds everything by itself.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// `--input-format`: the format of every input, whatever its extension.
    pub format: Option<Format>,
    /// `--encoding`: the encoding of every input that has no BOM.
    pub encoding: Option<Encoding>,
    /// `--text-column`: the column that holds the body.
    pub text_column: Option<String>,
    /// `--title-column`: the column that holds the title.
    pub title_column: Option<String>,
    /// `--id-column`: the column that holds the id, or the names of a table's rows.
    pub id_column: Option<String>,
    /// `--date-column`: the column that holds the date.
    pub date_column: Option<String>,
    /// `--sheet`: the name of the sheet to read, or `all`.
    pub sheet: Option<String>,
    /// `--skip-bad`: list bad files and lines instead of stopping at the first.
    pub skip_bad: bool,
    /// Files that this run will write, none of which may be an input.
    pub outputs: Vec<PathBuf>,
}
