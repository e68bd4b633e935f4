//! The part of a result's row that comes from its input.

use crate::{Article, Cell, Fields, clip};
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::collections::HashSet;

/// Four decimals, which is all that a score means.
pub fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e4).round() / 1e4 + 0.0
}

/// The opening of a text, on one line.
pub fn excerpt(text: &str) -> String {
    /// Enough to judge an article by, and few enough for a report to be mailed.
    const CHARS: usize = 120;
    let opening = clip(text.trim_start(), 2 * CHARS);
    clip(&opening.split_whitespace().collect::<Vec<_>>().join(" "), CHARS).into_owned()
}

/// Where a row came from, and the user's own columns. It is written as further fields of its row.
#[derive(Clone, Copy, Debug)]
pub struct Provenance<'a, A = &'a Article> {
    /// The article. A row of a numeric table has none.
    pub article: A,
    /// The user's other columns.
    pub fields: &'a Fields,
    /// Whether an article that was a whole file brings its text too.
    pub with_text: bool,
    /// Its file, its sheet and its row.
    pub(crate) place: (&'a str, Option<&'a str>, Option<u64>),
    /// The result's own fields. A column of the user's with one of these names gets `input_`
    /// before it, so that none is lost.
    pub(crate) taken: &'a [&'a str],
}

impl<'a> Provenance<'a> {
    pub(crate) fn of(article: &'a Article, taken: &'a [&'a str]) -> Self {
        let place = (&*article.source, article.sheet.as_deref(), article.row);
        Self { article, place, fields: &article.fields, taken, with_text: false }
    }
}

/// The fields that the readers find for an article.
pub(crate) fn found_fields(article: &Article) -> [(&'static str, Option<String>); 4] {
    [
        ("date", article.date.map(|date| date.to_string())),
        ("time", article.time.map(|time| time.strftime("%H:%M").to_string())),
        ("url", article.url.clone()),
        ("outlet", article.outlet.clone()),
    ]
}

impl<'a, A: Copy + Into<Option<&'a Article>>> Serialize for Provenance<'a, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, mut own) = (serializer.serialize_map(None)?, Vec::new());
        let ((source, sheet, row), [of_file, of_row, of_sheet]) =
            (self.place, crate::result_fields::SOURCE);
        if let Some(article) = self.article.into() {
            // A column of the user's under one of these names stays as it was given.
            let is_free = |key: &str| !self.fields.names().any(|name| &**name == key);
            own.push(("title", Cell::from(&*article.title())));
            let found = found_fields(article).into_iter().filter(|(key, _)| is_free(key));
            own.extend(found.map(|(key, value)| (key, value.map(Cell::from).unwrap_or_default())));
        }
        own.extend(
            row.into_iter().flat_map(|row| [(of_file, source.into()), (of_row, row.into())]),
        );
        own.extend(sheet.map(|sheet| (of_sheet, sheet.into())));
        own.iter().try_for_each(|(key, cell)| map.serialize_entry(key, cell))?;

        let text = self
            .article
            .into()
            .filter(|_| self.with_text || row.is_some())
            .map(Article::given_text);
        let is_taken = |name: &str| {
            self.taken.contains(&name)
                || own.iter().any(|&(key, _)| key == name)
                || text.is_some() && name == "text"
        };
        let mut given = HashSet::new();
        for (name, cell) in &self.fields.0 {
            if !is_taken(name) {
                map.serialize_entry(name, cell)?;
                continue;
            }
            given.extend(self.fields.names().map(|name| &**name));
            let mut free = format!("input_{name}");
            while given.contains(free.as_str()) {
                free.insert_str(0, "input_");
            }
            map.serialize_entry(&free, cell)?;
        }
        text.map_or(Ok(()), |text| map.serialize_entry("text", text))?;
        map.end()
    }
}
