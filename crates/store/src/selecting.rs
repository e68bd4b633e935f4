//! Finding a desk's articles by day, story and words.

use crate::Store;
use crate::columns::{date_in, json, time_in};
use crate::history::no_article;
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

impl Scope {
    /// Leaves out every article that is not one of these.
    pub fn narrow_to(&mut self, mut articles: Vec<u64>) {
        if let Some(is_left) = self.articles.as_deref().map(marked) {
            articles.retain(|&article| is_left(article));
        }
        self.articles = Some(articles);
    }
}

/// A test of an article's searchable text.
type Matches<'a> = &'a dyn Fn(&[u8]) -> bool;

/// Past so many matches, one walk through all days is quicker than looking each one up.
const MAX_LOOKED_UP: usize = 50_000;

/// An article that was selected. It sorts oldest first, with the undated last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    day: Date,
    time: Option<Time>,
    /// Its lasting number.
    pub number: u64,
}

impl Found {
    fn of(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            day: date_in(row, 0)?.unwrap_or(Date::MAX),
            time: time_in(row, 1)?,
            number: row.get(2)?,
        })
    }

    /// Its day.
    pub fn day(self) -> Option<Date> {
        Some(self.day).filter(|&day| day != Date::MAX)
    }
}

impl Store {
    /// The articles in `scope` whose searchable text `matches`, oldest first.
    pub fn select(&self, scope: &Scope, matches: Option<Matches>) -> Result<Vec<Found>, Error> {
        let is_whole_desk = scope.since.or(scope.until).is_none()
            && scope.stories.is_none()
            && scope.articles.is_none();
        let mut selected = match matches {
            Some(matches) if is_whole_desk => {
                self.in_scope(scope, Some(&self.scan(0, u64::MAX, matches)?))?
            }
            _ => self.in_scope(scope, scope.articles.as_deref())?,
        };
        let numbers = || selected.iter().map(|found| found.number).collect::<Vec<_>>();
        let with_text = match matches {
            Some(matches) if !is_whole_desk => Some(self.matching(numbers(), matches)?),
            None if !scope.with_counted && self.has_counted()? => {
                Some(self.matching(numbers(), &|_| true)?)
            }
            _ => None,
        };
        if let Some(is_kept) = with_text.as_deref().map(marked) {
            selected.retain(|found| is_kept(found.number));
        }
        selected.sort();
        Ok(selected)
    }

    /// The articles of the scope's days and stories, as far as they are `among` these.
    fn in_scope(&self, scope: &Scope, among: Option<&[u64]>) -> Result<Vec<Found>, Error> {
        let few = among.filter(|articles| articles.len() <= MAX_LOOKED_UP);
        let conditions = [
            ("day >= ?", scope.since.map(|day| day.to_string())),
            ("day <= ?", scope.until.map(|day| day.to_string())),
            ("story IN (SELECT value FROM json_each(?))", scope.stories.as_ref().map(json)),
            ("number IN (SELECT value FROM json_each(?))", few.as_ref().map(json)),
        ];
        let given = conditions
            .iter()
            .filter_map(|(test, value)| Some((*test, value.as_ref()? as &dyn ToSql)));
        let (tests, values): (Vec<&str>, Vec<&dyn ToSql>) = given.unzip();
        let tests = tests.iter().map(|test| format!(" AND {test}")).collect::<String>();
        let is_among = among.map(marked);
        self.filtered(
            &format!("SELECT day, time, number FROM articles WHERE 1{tests}"),
            &values,
            |row| {
                let number = row.get(2)?;
                is_among
                    .as_ref()
                    .is_none_or(|is_among| is_among(number))
                    .then(|| Found::of(row))
                    .transpose()
            },
        )
    }

    /// An article that the user names by its number, as a selection would find it.
    pub fn found(&self, article: u64) -> Result<Found, Error> {
        let query = "SELECT day, time, number FROM articles WHERE number = ?";
        self.one(query, [article.cast_signed()], Found::of)?.ok_or_else(|| no_article(article))
    }

    /// The number of its articles.
    pub fn count(&self) -> Result<u64, Error> {
        Ok(self.one("SELECT count(*) FROM articles", [], |row| row.get(0))?.unwrap_or(0))
    }

    /// Whether it began as a stories file, whose articles have no text.
    fn has_counted(&self) -> Result<bool, Error> {
        let query = "SELECT (SELECT count(*) FROM articles) > (SELECT count(*) FROM texts)";
        Ok(self.one(query, [], |row| row.get(0))?.unwrap_or(false))
    }

    /// Those of `articles` whose searchable text `matches`.
    pub fn matching(&self, mut articles: Vec<u64>, matches: Matches) -> Result<Vec<u64>, Error> {
        articles.sort_unstable();
        let mut found = Vec::new();
        for run in articles.chunk_by(|one, next| next - one == 1) {
            found.extend(self.scan(run[0], run[run.len() - 1], matches)?);
        }
        Ok(found)
    }

    /// Reads every text from one number to another. An index of trigrams could not find the many
    /// words of two letters.
    fn scan(&self, first: u64, last: u64, matches: Matches) -> Result<Vec<u64>, Error> {
        let query = "SELECT article, text FROM search WHERE article BETWEEN ? AND ?";
        let matching =
            |row: &Row| matches(row.get_ref(1)?.as_bytes()?).then(|| row.get(0)).transpose();
        self.filtered(query, &[&first, &last.min(i64::MAX.cast_unsigned())], matching)
    }

    /// The articles of these outlets, as they are spelled in the desk.
    pub fn of_outlets(&self, outlets: &[String]) -> Result<Vec<u64>, Error> {
        let query = "SELECT article FROM texts WHERE outlet IN (SELECT value FROM json_each(?))";
        self.all(query, [json(&outlets)], |row| row.get(0))
    }

    /// Every spelling of an outlet that its articles have, sorted.
    pub fn outlets(&self) -> Result<Vec<String>, Error> {
        let query = "WITH RECURSIVE names(name) AS (
                SELECT min(outlet) FROM texts
                UNION ALL SELECT (SELECT min(outlet) FROM texts WHERE outlet > name) FROM names WHERE name NOT NULL
            ) SELECT name FROM names WHERE name NOT NULL";
        self.all(query, [], |row| row.get(0))
    }

    /// The outlets of a story's articles, the commonest first.
    pub fn outlets_of(&self, story: u64) -> Result<Vec<String>, Error> {
        let query = "SELECT outlet FROM articles CROSS JOIN texts ON article = number
            WHERE story = ? AND +outlet NOT NULL GROUP BY +outlet ORDER BY count(*) DESC, outlet";
        self.all(query, [story], |row| row.get(0))
    }

    /// The first of the latest `count` days that have articles. A mistyped year is one of them,
    /// and moves it no further than that.
    pub fn start_of_latest_days(&self, count: usize) -> Result<Option<Date>, Error> {
        let query = "WITH RECURSIVE days(day) AS (
                SELECT max(day) FROM articles
                UNION ALL SELECT (SELECT max(day) FROM articles WHERE day < days.day) FROM days WHERE day NOT NULL
                LIMIT ?
            ) SELECT min(day) FROM days";
        Ok(self.one(query, [count], |row| date_in(row, 0))?.flatten())
    }

    fn filtered<T>(
        &self,
        query: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> rusqlite::Result<Option<T>>,
    ) -> Result<Vec<T>, Error> {
        self.sql(|connection| {
            connection
                .prepare_cached(query)?
                .query_map(values, read)?
                .filter_map(Result::transpose)
                .collect()
        })
    }
}

/// A quick test of whether a number is one of `articles`.
fn marked(articles: &[u64]) -> impl Fn(u64) -> bool + use<> {
    let mut marks = vec![false; articles.iter().max().map_or(0, |&highest| highest as usize + 1)];
    articles.iter().for_each(|&article| marks[article as usize] = true);
    move |article| marks.get(article as usize) == Some(&true)
}
