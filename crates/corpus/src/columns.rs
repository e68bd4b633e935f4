//! Which column is the text, the title, the id, the date and the URL.

use std::{borrow::Cow, sync::Arc};

use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::{Article, Error, Place, ReadOptions, date::parse_date};

const TEXT: &[&str] =
    &["text", "body", "content", "本文", "記事本文", "テキスト", "内容", "記事内容"];
const TITLE: &[&str] =
    &["title", "headline", "タイトル", "見出し", "記事タイトル", "記事見出し", "題名", "表題"];
const ID: &[&str] = &["id", "articleid", "docid", "記事id", "記事番号", "no.", "no", "番号"];
const DATE: &[&str] = &[
    "date",
    "published",
    "publishedat",
    "publisheddate",
    "pubdate",
    "datetime",
    "日付",
    "日時",
    "公開日",
    "公開日時",
    "掲載日",
    "掲載年月日",
    "配信日",
    "配信日時",
    "投稿日",
    "年月日",
    "createdat",
    "timestamp",
];
const URL: &[&str] = &["url", "link", "リンク", "記事url"];

/// A name without its differences of case, width and surrounding space.
pub(crate) fn fold(name: &str) -> String {
    name.nfkc().collect::<String>().trim().to_lowercase()
}

/// The position of exactly this name, or else of the first that folds to the same.
pub(crate) fn position_of(name: &str, names: &[impl AsRef<str>]) -> Option<usize> {
    let folded = fold(name);
    let exact = names.iter().position(|other| other.as_ref() == name);
    exact.or_else(|| names.iter().position(|other| fold(other.as_ref()) == folded))
}

/// The position of the column that a flag names.
pub(crate) fn require(
    flag: &'static str,
    name: &str,
    names: &[Arc<str>],
    place: &Place,
) -> Result<usize, Error> {
    position_of(name, names).ok_or_else(|| Error::UnknownColumn {
        place: place.clone(),
        flag,
        name: name.into(),
        columns: listed(names),
    })
}

/// Column names for a message. A file without a header offers whole articles as names.
pub(crate) fn listed(names: &[Arc<str>]) -> Vec<String> {
    names.iter().map(|name| name.chars().take(40).collect()).collect()
}

/// A cell as text; nothing for an empty one.
pub fn cell_text(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => Cow::Borrowed(""),
        Value::String(text) => Cow::Borrowed(text),
        other => Cow::Owned(other.to_string()),
    }
}

pub(crate) fn is_blank(cell: &Value) -> bool {
    cell.is_null() || cell.as_str().is_some_and(|text| text.trim_start().is_empty())
}

/// The form in which the usual names are listed: `Published_At` is `publishedat`.
fn usual_form(name: &str) -> String {
    fold(name).replace(['_', '-', ' '], "")
}

/// How much a row looks like the header of articles: the number of column names known in it, or
/// zero if none is that of a text or a title.
pub(crate) fn header_score(cells: &[Value], options: &ReadOptions) -> usize {
    const MAX_NAME_BYTES: usize = 200;
    let names: Vec<_> = (cells.iter().map(cell_text))
        .filter(|name| name.len() <= MAX_NAME_BYTES)
        .map(|name| usual_form(&name))
        .collect();
    let has = |given: &Option<String>, usual: &[&str]| match given {
        Some(given) => names.contains(&usual_form(given)),
        None => names.iter().any(|name| usual.contains(&name.as_str())),
    };
    let words = [has(&options.text_column, TEXT), has(&options.title_column, TITLE)];
    let others = [has(&options.id_column, ID), has(&options.date_column, DATE), has(&None, URL)];
    if words.contains(&true) { words.iter().chain(&others).filter(|&&has| has).count() } else { 0 }
}

/// The columns that the user named, each with its flag.
pub(crate) fn named_columns(options: &ReadOptions) -> impl Iterator<Item = (&'static str, &str)> {
    [
        ("--text-column", &options.text_column),
        ("--title-column", &options.title_column),
        ("--id-column", &options.id_column),
        ("--date-column", &options.date_column),
    ]
    .into_iter()
    .filter_map(|(flag, name)| Some((flag, name.as_deref()?)))
}

/// The part that each column plays.
pub(crate) struct Columns {
    pub names: Vec<Arc<str>>,
    text: Option<usize>,
    title: Option<usize>,
    id: Option<usize>,
    date: Option<usize>,
    url: Option<usize>,
    /// Whether a title alone was found, and the user has not said that it is all there is.
    may_lack_text: bool,
}

impl Columns {
    pub fn find(names: Vec<Arc<str>>, options: &ReadOptions, place: &Place) -> Result<Self, Error> {
        let forms: Vec<_> = names.iter().map(|name| usual_form(name)).collect();
        let claimed: Vec<_> =
            named_columns(options).filter_map(|(_, name)| position_of(name, &names)).collect();
        let candidates = |given: &Option<String>, usual: &[&str]| -> Vec<usize> {
            if let Some(given) = given {
                return position_of(given, &names).into_iter().collect();
            }
            let forms = &forms;
            let named = usual
                .iter()
                .flat_map(|&name| (0..forms.len()).filter(move |&at| forms[at] == name));
            named.filter(|at| !claimed.contains(at)).collect()
        };
        let only = |flag, found: Vec<usize>| match found[..] {
            [] | [_] => Ok(found.first().copied()),
            _ => Err(Error::ColumnChoice {
                place: place.clone(),
                flag,
                columns: found.iter().map(|&at| names[at].to_string()).collect(),
            }),
        };
        let text = only("--text-column", candidates(&options.text_column, TEXT))?;
        let title = only("--title-column", candidates(&options.title_column, TITLE))?;
        if text.is_none() && title.is_none() {
            return Err(Error::NoTextColumn { place: place.clone(), columns: listed(&names) });
        }
        let id = candidates(&options.id_column, ID).first().copied();
        let date = candidates(&options.date_column, DATE).first().copied();
        let url = candidates(&None, URL).first().copied();
        let may_lack_text = text.is_none() && options.title_column.is_none();
        Ok(Self {
            title: title.filter(|_| title != text),
            text,
            id,
            date,
            url,
            names,
            may_lack_text,
        })
    }

    pub fn holds_words(&self, column: usize) -> bool {
        [self.text, self.title].contains(&Some(column))
    }

    /// The article in one row, which has a cell for each column.
    pub fn article(
        &self,
        mut cells: Vec<Value>,
        place: &Place,
        row: u64,
    ) -> Result<Article, Error> {
        let cell = |column: Option<usize>| cells.get(column?).filter(|cell| !is_blank(cell));
        let words = |column: Option<usize>| match cell(column) {
            None => Ok(Cow::Borrowed("")),
            Some(Value::Array(lines)) if lines.iter().all(Value::is_string) => {
                Ok(lines.iter().map(cell_text).collect::<Vec<_>>().join("\n").into())
            }
            Some(Value::Array(_) | Value::Object(_)) => {
                Err(place.broken("the text or title is a JSON structure, not a string"))
            }
            Some(other) => Ok(cell_text(other)),
        };
        if let Some(column) = cells
            .iter()
            .position(|cell| self.may_lack_text && is_prose(cell))
            .filter(|&at| !self.holds_words(at))
        {
            return Err(Error::UnusedText {
                place: place.clone(),
                column: self.names[column].to_string(),
            });
        }
        let mut article = Article::from_title_and_body(&words(self.title)?, &words(self.text)?);
        article.date =
            cell(self.date).and_then(|date| parse_date(&cell_text(date))).or(article.date);
        article.url =
            cell(self.url).and_then(Value::as_str).map(|url| url.trim().into()).or(article.url);
        article.id = cell(self.id).cloned().unwrap_or_else(|| row.into());
        article.source = Arc::clone(&place.source);
        article.sheet.clone_from(&place.sheet);
        article.row = Some(row);
        article.fields = (self.names.iter().zip(&mut cells).enumerate())
            .filter(|&(column, _)| !self.holds_words(column) && Some(column) != self.id)
            .map(|(_, (name, cell))| (Arc::clone(name), cell.take()))
            .collect();
        Ok(article)
    }
}

/// Whether a cell is long running text, as the body of an article is.
fn is_prose(cell: &Value) -> bool {
    const MIN_BYTES: usize = 450;
    cell.as_str().is_some_and(|text| text.len() >= MIN_BYTES && text.matches('。').nth(1).is_some())
}
