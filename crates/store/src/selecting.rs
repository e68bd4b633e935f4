//! Finding a desk's articles by day, story and words.

use crate::Store;
use crate::columns::{date_in, json, time_in};
use rusqlite::{Row, ToSql};
use shiwake_corpus::{Date, Time};
use shiwake_model::Error;

/// What narrows a desk before any text is looked at.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The first day.
    pub since: Option<Date>,
    /// The last day.
    pub until: Option<Date>,
    /// The stories.
    pub stories: Option<Vec<u64>>,
    /// The articles.
    pub articles: Option<Vec<u64>>,
    /// Whether those from a stories file are wanted too, which have no text.
    pub with_counted: bool,
}

/// A test of an article's searchable text.
type Matches<'a> = &'a dyn Fn(&[u8]) -> bool;

/// It sorts oldest first, with the undated last.
type Found = (Date, Option<Time>, u64);

fn found(row: &Row) -> rusqlite::Result<Found> {
    Ok((date_in(row, 0)?.unwrap_or(Date::MAX), time_in(row, 1)?, row.get(2)?))
}

impl Store {
    /// The numbers of the articles in `scope` whose searchable text `matches`, oldest first.
    pub fn select(&self, scope: &Scope, matches: Option<Matches>) -> Result<Vec<u64>, Error> {
        let conditions = [
            ("day >= ?", scope.since.map(|day| day.to_string())),
            ("day <= ?", scope.until.map(|day| day.to_string())),
            ("story IN (SELECT value FROM json_each(?))", scope.stories.as_ref().map(json)),
            ("number IN (SELECT value FROM json_each(?))", scope.articles.as_ref().map(json)),
        ];
        let given = conditions
            .iter()
            .filter_map(|(test, value)| Some((*test, value.as_ref()? as &dyn ToSql)));
        let (tests, values): (Vec<&str>, Vec<&dyn ToSql>) = given.unzip();
        let mut selected = match matches {
            Some(matches) if tests.is_empty() => self.scan(matches)?,
            _ => {
                let tests = tests.iter().map(|test| format!(" AND {test}")).collect::<String>();
                // Either join has the planner narrow the articles before it reads a text.
                let join = if scope.with_counted && matches.is_none() { "LEFT" } else { "CROSS" };
                let query = format!(
                    "SELECT day, time, number, text FROM articles {join} JOIN search ON article = number WHERE 1{tests}"
                );
                let matching = |row: &Row| {
                    let text = row.get_ref(3)?.as_bytes_or_null()?.unwrap_or_default();
                    matches.is_none_or(|matches| matches(text)).then(|| found(row)).transpose()
                };
                self.filtered(&query, &values, matching)?
            }
        };
        selected.sort_unstable();
        Ok(selected.into_iter().map(|(.., number)| number).collect())
    }

    /// Reads every text. An index of trigrams could not find the many words of two letters.
    fn scan(&self, matches: Matches) -> Result<Vec<Found>, Error> {
        let matching =
            |row: &Row| matches(row.get_ref(1)?.as_bytes()?).then(|| row.get(0)).transpose();
        let numbers: Vec<u64> = self.filtered("SELECT article, text FROM search", &[], matching)?;
        let query = "SELECT day, time, number FROM articles WHERE number IN (SELECT value FROM json_each(?))";
        self.all(query, [json(&numbers)], found)
    }

    fn filtered<T>(
        &self,
        query: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> rusqlite::Result<Option<T>>,
    ) -> Result<Vec<T>, Error> {
        self.sql(|connection| {
            connection
                .prepare(query)?
                .query_map(values, read)?
                .filter_map(Result::transpose)
                .collect()
        })
    }
}
