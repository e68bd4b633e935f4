//! One article, in the same shape whatever file it came from.

use std::{borrow::Cow, sync::Arc};

use serde_json::Value;

use crate::{Date, columns::fold, date::parse_date};

/// An article and where it came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Article {
    /// A file's path as the user gave it, a row's id as given, or else the row number.
    pub id: Value,
    /// The title, a line feed and the body, each trimmed, with LF line endings.
    pub text: String,
    /// From a URL column, or a line above the title.
    pub url: Option<String>,
    /// From a date column, or a line above the title. The day as written, in no time zone.
    pub date: Option<Date>,
    /// The file; `-` for standard input.
    pub source: Arc<str>,
    /// The sheet of a workbook.
    pub sheet: Option<Arc<str>>,
    /// The line, or the row as a spreadsheet numbers it, from 1. `None` for a whole file.
    pub row: Option<u64>,
    /// Every column other than the id, title and text, as given and in order.
    pub fields: Vec<(Arc<str>, Value)>,
}

impl Article {
    /// An article from no file, with `text` as it is.
    pub fn new(id: impl Into<Value>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// The first line.
    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default()
    }

    /// Everything after the first line.
    pub fn body(&self) -> &str {
        first_line(&self.text).1
    }

    /// The field of exactly this name, or else one that differs only in case and width.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let exact = self.fields.iter().find(|(key, _)| &**key == name);
        let (_, value) = exact.or_else(|| {
            let name = fold(name);
            self.fields.iter().find(|(key, _)| fold(key) == name)
        })?;
        Some(value)
    }

    /// Reads text whose first line is the title, below an optional URL line and date line.
    pub(crate) fn from_text(text: &str) -> Self {
        let text = unix_line_ends(text);
        let mut article = Self::default();
        let mut rest = text.trim_start_matches('\u{feff}');
        loop {
            let (line, below) = first_line(rest.trim_start());
            let line = line.trim_end();
            if article.url.is_none() && is_url(line) {
                article.url = Some(line.into());
            } else if article.date.is_none()
                && let Some(date) = parse_date(line)
            {
                article.date = Some(date);
            } else {
                article.text = join(line, below.trim());
                return article;
            }
            rest = below;
        }
    }

    pub(crate) fn from_title_and_body(title: &str, body: &str) -> Self {
        if title.trim().is_empty() {
            return Self::from_text(body);
        }
        let title = unix_line_ends(title.trim()).replace('\n', " ");
        Self::new(Value::Null, join(&title, &unix_line_ends(body.trim())))
    }
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

fn join(title: &str, body: &str) -> String {
    if body.is_empty() { title.into() } else { [title, "\n", body].concat() }
}

/// Japanese needs no space after a URL, so its punctuation also marks a line as prose.
fn is_url(line: &str) -> bool {
    let address = line.strip_prefix("http://").or_else(|| line.strip_prefix("https://"));
    address.is_some_and(|address| {
        !address.contains(char::is_whitespace) && !address.contains(['。', '、'])
    })
}

pub(crate) fn unix_line_ends(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut unix = String::with_capacity(text.len());
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unix.push_str(&text[start..at]);
        start = at + 1;
        if !text[start..].starts_with('\n') {
            unix.push('\n');
        }
    }
    unix.push_str(&text[start..]);
    Cow::Owned(unix)
}
