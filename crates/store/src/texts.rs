//! The articles of a desk, as they were read.

use crate::Store;
use crate::columns::{date_in, json, json_in, time_in};
use rusqlite::{Row, params};
use shiwake_corpus::{Article, Fields, Subject, clip};
use shiwake_model::Error;
use shiwake_stories::Headline;

/// A first line longer than this is a body.
const MAX_TITLE_CHARS: usize = 80;

/// A stored article.
#[derive(Clone, Debug)]
pub struct Kept {
    /// Its lasting number.
    pub number: u64,
    /// Its story.
    pub story: u64,
    /// The article, with the file and row that it came from.
    pub article: Article,
}

/// What a story could be called after this article.
pub fn headline_of(article: &Article) -> Headline {
    let line = article.headline();
    // A headline may have a full stop in it, but one that stands alone or ends in one is prose.
    let is_prose = line.ends_with('。') || line.contains('。') && article.news_body().is_empty();
    let is_long = line.chars().nth(MAX_TITLE_CHARS).is_some();
    Headline {
        text: clip(&line, MAX_TITLE_CHARS).into(),
        is_body: !article.has_own_title && (is_prose || is_long),
    }
}

fn kept(row: &Row) -> rusqlite::Result<Kept> {
    let (mut text, body): (String, _) = (row.get(5)?, row.get_ref(6)?.as_str()?);
    if !body.is_empty() {
        text.extend(["\n", body]);
    }
    let subject = row.get::<_, Option<i64>>(15)?.zip(row.get::<_, Option<i64>>(16)?);
    let article = Article {
        date: date_in(row, 2)?,
        time: time_in(row, 3)?,
        id: json_in(row, 4)?,
        text,
        has_own_title: row.get(7)?,
        uncredited: row.get(8)?,
        url: row.get(9)?,
        outlet: row.get(10)?,
        source: row.get(11)?,
        sheet: row.get(12)?,
        row: row.get(13)?,
        fields: json_in(row, 14)?,
        subject: subject.map(|(stated, likely)| Subject {
            stated: stated.cast_unsigned(),
            likely: likely.cast_unsigned(),
        }),
        ..Article::default()
    };
    Ok(Kept { number: row.get(0)?, story: row.get(1)?, article })
}

impl Store {
    /// The article of this number, if its text is kept.
    pub fn kept(&self, number: u64) -> Result<Option<Kept>, Error> {
        let query =
            "SELECT number, story, day, time, id, title, body, has_own_title, uncredited, url,
            outlet, source, sheet, row, columns, stated_subject, likely_subject
            FROM articles JOIN texts ON article = number WHERE number = ?";
        self.one(query, [number], kept)
    }

    /// Keeps an article's text in place of any earlier one. `searchable` is what queries are run on.
    pub fn keep(&self, number: u64, article: &Article, searchable: &str) -> Result<(), Error> {
        let (title, body) = article.text.split_once('\n').unwrap_or((&article.text, ""));
        let values = params![
            number,
            json(&article.id),
            title,
            body,
            article.has_own_title,
            article.uncredited,
            article.url,
            article.outlet,
            article.source,
            article.sheet,
            article.row,
            json(&article.fields),
            article.subject.map(|subject| subject.stated.cast_signed()),
            article.subject.map(|subject| subject.likely.cast_signed()),
        ];
        self.execute(
            "REPLACE INTO texts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
        self.execute("REPLACE INTO search VALUES (?, ?)", (number, searchable)).map(drop)
    }

    /// The user's columns of an article.
    pub fn columns(&self, article: u64) -> Result<Fields, Error> {
        let query = "SELECT columns FROM texts WHERE article = ?";
        Ok(self.one(query, [article], |row| json_in(row, 0))?.unwrap_or_default())
    }

    /// Gives an article these columns.
    pub fn set_columns(&self, article: u64, columns: &Fields) -> Result<(), Error> {
        self.execute("UPDATE texts SET columns = ?2 WHERE article = ?1", (article, json(columns)))
            .map(drop)
    }

    /// Deletes articles. Their keys stay, so that they are not taken in again.
    pub fn remove(&self, articles: &[u64]) -> Result<(), Error> {
        let listed = json(&articles);
        for statement in [
            "DELETE FROM articles WHERE number IN (SELECT value FROM json_each(?))",
            "DELETE FROM texts WHERE article IN (SELECT value FROM json_each(?))",
            "DELETE FROM search WHERE article IN (SELECT value FROM json_each(?))",
            "DELETE FROM marks WHERE article IN (SELECT value FROM json_each(?))",
            "DELETE FROM hints WHERE article IN (SELECT value FROM json_each(?))",
            "DELETE FROM picks WHERE article IN (SELECT value FROM json_each(?))",
            "DELETE FROM outbox WHERE state IN (0, 1, 2) AND article IN (SELECT value FROM json_each(?))",
            "UPDATE keys SET article = 0 WHERE article IN (SELECT value FROM json_each(?))",
        ] {
            self.execute(statement, [&listed])?;
        }
        Ok(())
    }
}
