//! One article, in the same shape whatever file it came from.

use std::{borrow::Cow, sync::Arc};

use crate::date::{is_placeholder, parse_date};
use crate::{Cell, Date, Fields};

/// A first line longer than this is a whole text, not a title.
const MAX_TITLE_CHARS: usize = 200;

/// An article and where it came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Article {
    /// A file's path as the user gave it, a row's id as given, or else the row number, with
    /// its file where there are several.
    pub id: Cell,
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
    pub fields: Fields,
    /// Who published it, from a column or a feed's title.
    pub outlet: Option<String>,
    /// Whether the title was given apart from the body.
    pub has_own_title: bool,
    /// Whether it is a row of one of shiwake's own results.
    pub is_result: bool,
    /// What its date column held, if that was no date.
    pub unread_date: Option<String>,
    /// The page that `text` was taken from, if [`keep_markup`](crate::ReadOptions) asks for it.
    pub markup: Option<String>,
}

impl Article {
    /// An article from no file, with `text` as it is.
    pub fn new(id: impl Into<Cell>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }

    /// An article from no file, whose text is read as that of a file or a cell would be.
    pub fn from_text(id: impl Into<Cell>, text: &str) -> Self {
        Self { id: id.into(), ..Self::parse(text) }
    }

    /// The first line, up to 200 characters.
    pub fn title(&self) -> Cow<'_, str> {
        clip(first_line(&self.text).0.trim(), MAX_TITLE_CHARS)
    }

    /// What the title leaves out.
    pub fn body(&self) -> &str {
        let (first, rest) = first_line(&self.text);
        if first.chars().nth(MAX_TITLE_CHARS).is_some() { &self.text } else { rest }
    }

    /// What a result's `text` field holds: with [`Self::title`], all that was read.
    pub fn given_text(&self) -> &str {
        if self.has_own_title && !self.body().is_empty() { self.body() } else { &self.text }
    }

    /// Its file, sheet and row, which name it even where ids repeat.
    pub fn locator(&self) -> String {
        let sheet = self.sheet.iter().map(|sheet| format!(":{sheet}"));
        let row = self.row.map(|row| format!(":{row}"));
        [self.source.to_string()].into_iter().chain(sheet).chain(row).collect()
    }

    /// About how many bytes it holds, in every column.
    pub fn size(&self) -> usize {
        let fields = self.fields.0.iter().map(|field| size_of_val(field) + field.1.text().len());
        self.text.len() + fields.sum::<usize>()
    }

    /// Reads text whose first line is the title, below an optional URL line and date line.
    pub(crate) fn parse(text: &str) -> Self {
        let text = unix_line_ends(text);
        let mut article = Self::default();
        let mut rest = text.trim_start_matches('\u{feff}');
        loop {
            let (line, below) = first_line(rest.trim_start());
            let line = line.trim_end();
            if article.url.is_none() && is_url(line) {
                article.url = Some(line.into());
            } else if article.date.is_none()
                && let Some(date) = parse_date(line, None)
            {
                article.date = Some(date).filter(|&date| !is_placeholder(date));
            } else {
                article.text = join(line, below.trim());
                return article;
            }
            rest = below;
        }
    }

    pub(crate) fn from_title_and_body(title: &str, body: &str) -> Self {
        if title.trim().is_empty() {
            return Self::parse(body);
        }
        let title = unix_line_ends(title.trim()).replace('\n', " ");
        let text = join(&title, &unix_line_ends(body.trim()));
        Self { has_own_title: true, ..Self::new(Cell::Empty, text) }
    }
}

/// The first `count` characters, with an ellipsis if there were more.
pub fn clip(text: &str, count: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(count)
        .map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

fn join(title: &str, body: &str) -> String {
    if body.is_empty() { title.into() } else { [title, "\n", body].concat() }
}

/// Japanese needs no space after a URL, so its punctuation also marks a line as prose.
pub(crate) fn is_url(line: &str) -> bool {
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
