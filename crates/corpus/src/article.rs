//! One article, in the same shape whatever file it came from.

use std::{borrow::Cow, sync::Arc};

use crate::credit::Known;
use crate::date::{DayOrder, is_placeholder, parse_cell, parse_date};
use crate::{Cell, Date, Fields, Subject, Time, Written, Zone};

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
    /// What is left of `text` without its outlet's name and its credits, if it had any.
    pub uncredited: Option<String>,
    /// From a URL column, or a line above the title.
    pub url: Option<String>,

    /// The day of publication. A time with a zone has its day in the zone of the settings.
    pub date: Option<Date>,
    /// The time on that day, where the input gives one.
    pub time: Option<Time>,
    /// Both as the input writes them.
    pub written: Option<Written>,
    /// The file; `-` for standard input.
    pub source: Arc<str>,
    /// The sheet of a workbook.
    pub sheet: Option<Arc<str>>,
    /// The line, or the row as a spreadsheet numbers it, from 1. `None` for a whole file.
    pub row: Option<u64>,
    /// Every column other than the id, title and text, as given and in order.
    pub fields: Fields,
    /// Who published it: from a column, a feed, a page, or else its headline's suffix or its credit.
    pub outlet: Option<String>,
    /// What other columns say that a short text is about.
    pub subject: Option<Subject>,
    /// Whether its id is the guid that a feed knows it by.
    pub has_guid: bool,
    /// Whether the title was given apart from the body.
    pub has_own_title: bool,
    /// Whether it was read from a desk, so that its row is its lasting number.
    pub is_from_desk: bool,
    /// Whether it is a row of one of shiwake's own results.
    pub is_result: bool,
    /// A hash of the figures that that result gave it.
    pub earlier_answer: Option<u32>,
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
        Self { id: id.into(), ..Self::parse(text).credited(&Known::default()) }
    }

    /// What is analysed: the text without its outlet's name and its credits.
    pub fn news(&self) -> &str {
        self.uncredited.as_deref().unwrap_or(&self.text)
    }

    /// The title without its outlet's name.
    pub fn headline(&self) -> Cow<'_, str> {
        title_of(self.news())
    }

    /// What the headline leaves out of the news.
    pub fn news_body(&self) -> &str {
        body_of(self.news())
    }

    /// Dates it by what a date column holds. What cannot be read becomes [`Self::unread_date`].
    pub fn date_by(&mut self, cell: &str) {
        self.date_in_order(cell, None);
    }

    pub(crate) fn date_in_order(&mut self, cell: &str, order: Option<DayOrder>) {
        match parse_cell(cell, order) {
            Some(written) => self.set_written(written),
            None => self.unread_date = Some(cell.chars().take(40).collect()),
        }
    }

    /// Dates it by the first of `candidates` that is a date.
    pub(crate) fn date_by_first(&mut self, candidates: &[String]) {
        let is_date =
            |text: &&String| parse_cell(text, None).is_some_and(|at| !is_placeholder(&at));
        let best = candidates.iter().find(is_date).or(candidates.first());
        best.inspect(|cell| self.date_by(cell));
    }

    pub(crate) fn set_written(&mut self, written: Written) {
        if !is_placeholder(&written) {
            self.written = Some(written);
            self.move_to(&Zone::default());
        }
    }

    /// Gives it the day and the time that it has in `zone`.
    pub fn move_to(&mut self, zone: &Zone) {
        if let Some((date, time)) = self.written.map(|written| written.seen_in(zone)) {
            (self.date, self.time) = (Some(date), time);
        }
    }

    /// The first line, up to 200 characters.
    pub fn title(&self) -> Cow<'_, str> {
        title_of(&self.text)
    }

    /// What the title leaves out.
    pub fn body(&self) -> &str {
        body_of(&self.text)
    }

    /// What a result's `text` field holds: with [`Self::title`], all that was read.
    pub fn given_text(&self) -> &str {
        if self.has_own_title && !self.body().is_empty() { self.body() } else { &self.text }
    }

    /// What a person calls it: its number in a desk, or else its id.
    pub fn handle(&self) -> Cell {
        self.row.filter(|_| self.is_from_desk).map_or_else(|| self.id.clone(), Cell::from)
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
        self.text.len() + self.uncredited.as_ref().map_or(0, String::len) + fields.sum::<usize>()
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
                && let Some(written) = parse_date(line, None)
            {
                article.set_written(written);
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

fn title_of(text: &str) -> Cow<'_, str> {
    clip(first_line(text).0.trim(), MAX_TITLE_CHARS)
}

fn body_of(text: &str) -> &str {
    let (first, rest) = first_line(text);
    if first.chars().nth(MAX_TITLE_CHARS).is_some() { text } else { rest }
}

pub(crate) fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

pub(crate) fn join(title: &str, body: &str) -> String {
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

/// What is analysed of a text in memory: the same as of a file or a cell that holds it.
pub fn news_of(text: &str) -> String {
    let article = Article::from_text(Cell::Empty, text);
    article.uncredited.unwrap_or(article.text)
}
