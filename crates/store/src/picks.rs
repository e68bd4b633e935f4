//! Which articles are in which watches, and why.

use crate::Store;
use crate::columns::{date_in, hashes_from_bytes, json, json_in, malformed};
use rusqlite::Row;
use serde::Serialize;
use shiwake_corpus::Date;
use shiwake_model::Error;

/// Why an article stands under a watch. The surer come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// It matches the watch's `always`.
    Always,
    /// The user marked it yes.
    Mark,
    /// It is in a story that the watch follows.
    Story,
    /// Its words are like those of the watch and of its examples.
    Words,
    /// It is not in the watch, and the watch asks about it.
    Maybe,
}

impl Reason {
    const NAMES: [(Self, &str); 5] = [
        (Self::Always, "always"),
        (Self::Mark, "mark"),
        (Self::Story, "story"),
        (Self::Words, "words"),
        (Self::Maybe, "maybe"),
    ];

    /// Its name in output.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    fn in_column(row: &Row, column: usize) -> rusqlite::Result<Self> {
        let name = row.get_ref(column)?.as_str()?;
        let found = Self::NAMES.into_iter().find(|&(_, own)| own == name);
        found.map(|(reason, _)| reason).ok_or_else(|| malformed(column, "a reason"))
    }
}

/// An article under a watch.
#[derive(Clone, Debug, PartialEq)]
pub struct Pick {
    /// The article.
    pub article: u64,
    /// The watch's number.
    pub watch: u64,
    /// Why it is there.
    pub reason: Reason,
    /// The words of the rule that it has, or those that weighed most.
    pub words: Vec<String>,
    /// What the watch has learned to give it. Above 0 it belongs.
    pub score: f32,
}

/// As much of an article as ranks its story.
#[derive(Clone, Debug)]
pub struct Placing {
    /// Its lasting number.
    pub article: u64,
    /// Its story.
    pub story: u64,
    /// Whether it is an instalment of a series.
    pub is_routine: bool,
    /// Hashes of who published it.
    pub outlets: Box<[u32]>,
}

/// One watch's counts on one day.
#[derive(Clone, Copy, Debug)]
pub struct DayCounts {
    /// The day; `None` for the articles with no date.
    pub day: Option<Date>,
    /// The articles that are in it.
    pub picks: u32,
    /// Those that are marked yes.
    pub yes: u32,
    /// Those that are marked no.
    pub no: u32,
}

fn pick(row: &Row) -> rusqlite::Result<Pick> {
    Ok(Pick {
        article: row.get(0)?,
        watch: row.get(1)?,
        reason: Reason::in_column(row, 2)?,
        words: json_in(row, 3)?,
        score: row.get(4)?,
    })
}

impl Store {
    /// Makes `picks` the only ones that these watches have among these articles.
    pub fn replace_picks(
        &self,
        watches: &[u64],
        articles: &[u64],
        picks: &[Pick],
    ) -> Result<(), Error> {
        let clear = "DELETE FROM picks WHERE article IN (SELECT value FROM json_each(?))
            AND +watch IN (SELECT value FROM json_each(?))";
        self.execute(clear, (json(&articles), json(&watches)))?;
        for Pick { article, watch, reason, words, score } in picks {
            let values = (article, watch, reason.name(), json(words), score);
            self.execute("INSERT INTO picks VALUES (?, ?, ?, ?, ?)", values)?;
        }
        Ok(())
    }

    /// The watches that an article is in, or may be in, with the user's marks applied.
    pub fn memberships_of(&self, article: u64) -> Result<Vec<Pick>, Error> {
        self.all("SELECT * FROM memberships WHERE article = ?", [article], pick)
    }

    /// The same for each of these articles, in the order of their numbers.
    pub fn memberships_among(&self, articles: &[u64]) -> Result<Vec<Pick>, Error> {
        let query = "SELECT * FROM memberships WHERE article BETWEEN ? AND ?";
        let mut sorted = articles.to_vec();
        sorted.sort_unstable();
        let mut picks = Vec::new();
        for run in sorted.chunk_by(|one, next| next - one == 1) {
            picks.extend(self.all(query, (run[0], run[run.len() - 1]), pick)?);
        }
        picks.sort_by_key(|pick| pick.article);
        Ok(picks)
    }

    /// The articles that are in a watch, or else those that it asks about.
    pub fn members_of_watch(&self, watch: u64, maybes: bool) -> Result<Vec<u64>, Error> {
        let query = "SELECT article FROM memberships WHERE watch = ? AND (reason = 'maybe') = ?";
        self.all(query, (watch, maybes), |row| row.get(0))
    }

    /// A watch's articles of the days on which the user has marked something, for any watch.
    pub fn members_on_marked_days(&self, watch: u64) -> Result<Vec<u64>, Error> {
        let query = "SELECT article FROM memberships CROSS JOIN articles ON number = article
            WHERE watch = ? AND reason != 'maybe'
            AND day IN (SELECT day FROM marks CROSS JOIN articles ON number = marks.article)";
        self.all(query, [watch], |row| row.get(0))
    }

    /// The articles that have joined or left the `stories` that a watch follows since it saw them.
    pub fn unsettled_followers(&self, watch: u64, stories: &[u64]) -> Result<Vec<u64>, Error> {
        let query = "WITH followed AS (SELECT number FROM articles WHERE story IN (SELECT value FROM json_each(?2)))
            SELECT number FROM followed WHERE NOT EXISTS (
                SELECT 1 FROM picks WHERE article = number AND watch = ?1 AND reason IN ('story', 'always')
            )
            UNION SELECT article FROM picks WHERE watch = ?1 AND reason = 'story' AND article NOT IN followed";
        self.all(query, (watch, json(&stories)), |row| row.get(0))
    }

    /// Those of these articles that are there, in the order of their numbers.
    pub fn placings(&self, articles: &[u64]) -> Result<Vec<Placing>, Error> {
        let query = "SELECT number, story, routine, outlets FROM articles
            WHERE number IN (SELECT value FROM json_each(?)) ORDER BY number";
        self.all(query, [json(&articles)], |row| {
            Ok(Placing {
                article: row.get(0)?,
                story: row.get(1)?,
                is_routine: row.get(2)?,
                outlets: hashes_from_bytes(row.get_ref(3)?.as_blob()?),
            })
        })
    }

    /// A watch's counts on each day that has any, oldest first.
    pub fn day_counts(&self, watch: u64) -> Result<Vec<DayCounts>, Error> {
        let query = "SELECT day, sum(picked), sum(yes), sum(no) FROM (
                SELECT article, 1 AS picked, 0 AS yes, 0 AS no FROM memberships WHERE watch = ?1 AND reason != 'maybe'
                UNION ALL SELECT article, 0, is_yes, NOT is_yes FROM marks WHERE watch = ?1
            ) CROSS JOIN articles ON number = article GROUP BY day ORDER BY day";
        self.all(query, [watch], |row| {
            Ok(DayCounts {
                day: date_in(row, 0)?,
                picks: row.get(1)?,
                yes: row.get(2)?,
                no: row.get(3)?,
            })
        })
    }
}
