//! How to read: what the user may say instead of leaving it to be found.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::{Encoding, Error, Separator, Zone};

/// How a file holds its articles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One article, or many with plain separators.
    Text,
    /// One article per line.
    Lines,
    /// The whole file is one web page.
    Html,
    /// The whole file is one Markdown note.
    Markdown,
    /// An RSS or Atom feed.
    Feed,
    /// One JSON document: an article, a list of them, or an object that wraps them.
    Json,
    /// One JSON object per line, or one array of objects.
    Jsonl,
    /// Rows split by commas, semicolons or tabs.
    Csv,
    /// Like [`Csv`](Self::Csv), with tabs preferred.
    Tsv,
    /// An Excel or OpenDocument workbook.
    Workbook,
}

impl Format {
    /// The formats of which a folder holds many small files.
    pub(crate) const OF_FILES: [Self; 5] =
        [Self::Text, Self::Html, Self::Markdown, Self::Json, Self::Feed];

    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "txt" | "text" => Some(Self::Text),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "md" | "markdown" => Some(Self::Markdown),
            "rss" | "atom" | "rdf" | "xml" => Some(Self::Feed),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "xlsx" | "xlsm" | "xls" | "ods" => Some(Self::Workbook),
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

/// A path as text. Bytes that are not UTF-8 are written `\x88`, so that no two paths collide.
pub fn path_text(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    path.to_str().map_or_else(
        || {
            chunks
                .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
                .collect()
        },
        String::from,
    )
}

/// Settings of the readers. The default finds everything by itself.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The format of every input, whatever its extension.
    pub format: Option<Format>,
    /// The encoding of every input that has no BOM.
    pub encoding: Option<Encoding>,
    /// The column that holds the body.
    pub text_column: Option<String>,
    /// The column that holds the title.
    pub title_column: Option<String>,
    /// The column that holds the id, or the names of a table's rows.
    pub id_column: Option<String>,
    /// The column that holds the date.
    pub date_column: Option<String>,
    /// The column that holds the address.
    pub url_column: Option<String>,
    /// The column that names who published each article.
    pub outlet_column: Option<String>,
    /// The zone in which a time that has one gets its day. Without it, that is the config's.
    pub zone: Option<Zone>,
    /// What parts the articles of a text file.
    pub separator: Option<Separator>,
    /// Columns of labels, which are never taken for the text.
    pub label_columns: Vec<String>,
    /// Read plain text on a pipe as one article per line.
    pub lines_on_pipes: bool,
    /// Take a folder with no article for an empty feed.
    pub may_be_empty: bool,
    /// Read every kind of file in a folder, as in an inbox, and not only the commonest.
    pub takes_every_kind: bool,
    /// Keep each page's source, which baselines know it by.
    pub keep_markup: bool,
    /// The name of the sheet to read, or `all`.
    pub sheet: Option<String>,
    /// List bad files and lines instead of stopping at the first.
    pub skip_bad: bool,
    /// Files that this run will write, none of which may be an input.
    pub outputs: Vec<PathBuf>,
}
