//! Watches under lasting numbers, and the examples that they learn from.

use crate::Store;
use crate::columns::{date_in, json, json_in};
use crate::day_number;
use shiwake_model::Error;
use shiwake_stories::Sketch;

/// A watch as the desk last saw it in `desk.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownWatch {
    /// Its lasting number, by which marks know it.
    pub number: u64,
    /// Its name.
    pub name: String,
    /// The names that it had before.
    pub former_names: Vec<String>,
    /// The rules that its picks were made under, as JSON.
    pub rules: String,
    /// Whether `desk.toml` still has it. One that is gone keeps its marks.
    pub is_listed: bool,
}

/// Why an article that has no mark counts as an example of a watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// It has one of the watch's words, or matches its rule.
    Hit,
    /// It was picked, and the user marked others and let it pass.
    Passed,
}

/// What a watch sees of an article.
#[derive(Clone, Debug)]
pub struct Seen {
    /// Its lasting number.
    pub number: u64,
    /// A hash of what it is known by.
    pub key: u64,
    /// Its story.
    pub story: u64,
    /// Its day.
    pub day: Option<i32>,
    /// Its searchable text.
    pub text: String,
    /// Its terms.
    pub sketch: Sketch,
}

impl Store {
    /// Every watch that the desk has had.
    pub fn watches(&self) -> Result<Vec<KnownWatch>, Error> {
        let query =
            "SELECT number, name, former_names, rules, is_listed FROM watches ORDER BY number";
        self.all(query, [], |row| {
            Ok(KnownWatch {
                number: row.get(0)?,
                name: row.get(1)?,
                former_names: json_in(row, 2)?,
                rules: row.get(3)?,
                is_listed: row.get(4)?,
            })
        })
    }

    /// Adds a watch, or replaces the one of its number.
    pub fn put_watch(&self, watch: &KnownWatch) -> Result<(), Error> {
        let values =
            (watch.number, &watch.name, json(&watch.former_names), &watch.rules, watch.is_listed);
        self.execute("REPLACE INTO watches VALUES (?, ?, ?, ?, ?)", values).map(drop)
    }

    /// Drops a watch's picks and hints. Its marks stay.
    pub fn forget_derived(&self, watch: u64) -> Result<(), Error> {
        self.execute("DELETE FROM picks WHERE watch = ?", [watch])?;
        self.execute("DELETE FROM hints WHERE watch = ?", [watch]).map(drop)
    }

    /// Each article that the user has marked for a watch, with whether the mark is yes.
    pub fn marks(&self, watch: u64) -> Result<Vec<(u64, bool)>, Error> {
        let query = "SELECT article, is_yes FROM marks WHERE watch = ? ORDER BY article DESC";
        self.all(query, [watch], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The user's mark on an article, if it has one.
    pub fn mark_on(&self, watch: u64, article: u64) -> Result<Option<bool>, Error> {
        let query = "SELECT is_yes FROM marks WHERE watch = ? AND article = ?";
        self.one(query, (watch, article), |row| row.get(0))
    }

    /// An article that has been removed takes no mark.
    pub(crate) fn set_mark(
        &self,
        watch: u64,
        article: u64,
        mark: Option<bool>,
    ) -> Result<(), Error> {
        self.execute("DELETE FROM marks WHERE watch = ? AND article = ?", (watch, article))?;
        let Some(is_yes) = mark else { return Ok(()) };
        let put = "INSERT INTO marks SELECT ?, number, ?, ? FROM articles WHERE number = ?";
        self.execute(put, (watch, is_yes, self.counters()?.runs, article)).map(drop)
    }

    /// The `limit` latest articles that have this hint.
    pub fn hints(&self, watch: u64, hint: Hint, limit: usize) -> Result<Vec<u64>, Error> {
        let query = "SELECT article FROM hints WHERE watch = ? AND was_passed = ?
            ORDER BY article DESC LIMIT ?";
        self.all(query, (watch, hint == Hint::Passed, limit), |row| row.get(0))
    }

    /// Records that an article is a [`Hint::Hit`].
    pub fn add_hit(&self, watch: u64, article: u64) -> Result<(), Error> {
        self.execute("REPLACE INTO hints VALUES (?, 0, ?)", (watch, article)).map(drop)
    }

    /// Takes as [`Hint::Passed`] the picks that the user has evidently read since the last update:
    /// the `limit` surest of each watch that was marked, on the days that were. A desk that nobody
    /// marks never learns from its own picks.
    pub fn pass_read_picks(&self, limit: usize) -> Result<(), Error> {
        let statement = "WITH lately AS (SELECT watch, article FROM marks WHERE run = ?1)
            REPLACE INTO hints SELECT watch, 1, article FROM (
                SELECT watch, article, row_number() OVER (PARTITION BY watch ORDER BY score DESC, key) AS place
                FROM articles CROSS JOIN picks ON article = number
                WHERE day IN (SELECT day FROM lately CROSS JOIN articles ON number = article)
                AND +watch IN (SELECT watch FROM lately) AND +reason = 'words'
                AND NOT EXISTS (SELECT 1 FROM marks WHERE marks.watch = picks.watch AND marks.article = number)
            ) WHERE place <= ?2";
        self.execute(statement, (self.counters()?.runs, limit)).map(drop)
    }

    /// `count` of the `among` articles that came last, the same whatever order they came in.
    pub fn sample(&self, count: usize, among: usize) -> Result<Vec<u64>, Error> {
        let query =
            "SELECT number FROM (SELECT number, key FROM articles ORDER BY number DESC LIMIT ?)
            ORDER BY key LIMIT ?";
        self.all(query, (among, count), |row| row.get(0))
    }

    /// Those of these articles that have a text, in the order of their numbers.
    pub fn seen(&self, articles: &[u64]) -> Result<Vec<Seen>, Error> {
        let query = "SELECT number, key, story, day, text, sketch
            FROM articles CROSS JOIN search ON article = number
            WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number";
        self.all(query, [json(&articles)], |row| {
            Ok(Seen {
                number: row.get(0)?,
                key: row.get::<_, i64>(1)?.cast_unsigned(),
                story: row.get(2)?,
                day: date_in(row, 3)?.map(day_number),
                text: row.get(4)?,
                sketch: crate::history::sketch_in(row, 5)?,
            })
        })
    }
}
