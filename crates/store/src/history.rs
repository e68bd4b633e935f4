//! Reading stories, and articles as stories see them.

use crate::columns::{date_in, day_text, hashes_from_bytes, json_in, malformed, time_in};
use crate::{Store, day_number, headline_of, minute_of};
use rusqlite::Row;
use shiwake_model::Error;
use shiwake_stories::{Around, Headline, History, Label, Member, Sketch, Story, Tally};

macro_rules! members {
    ($rest:literal) => {
        concat!(
            "SELECT number, story, came_from, routine, day, time, run, key, outlets, sketch FROM articles ",
            $rest
        )
    };
}

pub(crate) fn sketch_in(row: &Row, column: usize) -> rusqlite::Result<Sketch> {
    Sketch::from_bytes(row.get_ref(column)?.as_blob()?).ok_or_else(|| malformed(column, "a sketch"))
}

fn member(row: &Row) -> rusqlite::Result<Member> {
    Ok(Member {
        number: row.get(0)?,
        story: row.get(1)?,
        came_from: row.get(2)?,
        is_routine: row.get(3)?,
        day: date_in(row, 4)?.map(day_number),
        minute: time_in(row, 5)?.map(minute_of),
        run: row.get(6)?,
        key: row.get::<_, i64>(7)?.cast_unsigned(),
        outlets: hashes_from_bytes(row.get_ref(8)?.as_blob()?),
        sketch: sketch_in(row, 9)?,
        headline: None,
    })
}

pub(crate) fn no_article(article: u64) -> Error {
    Error::Edit(format!("there is no article {article}"))
}

impl History for Store {
    type Error = Error;

    fn next_story(&self) -> Result<u64, Error> {
        Ok(self.counters()?.next_story)
    }

    fn settled(&self) -> Result<Vec<u64>, Error> {
        self.all("SELECT number FROM stories WHERE decisions > 0 ORDER BY number", [], |row| {
            row.get(0)
        })
    }

    fn around(&self, &Around { days, has_undated, limit }: &Around) -> Result<Vec<Member>, Error> {
        let mut members = if has_undated {
            self.all(members!("ORDER BY number DESC LIMIT ?"), [limit], member)?
        } else {
            self.all(
                members!("WHERE day IS NULL ORDER BY time DESC, number DESC LIMIT ?"),
                [limit],
                member,
            )?
        };
        if let Some([first, middle, last]) = days.map(|days| days.map(|day| day_text(Some(day)))) {
            let before = members!("WHERE day BETWEEN ? AND ? ORDER BY day DESC LIMIT ?");
            let after = members!("WHERE day > ? AND day <= ? ORDER BY day LIMIT ?");
            members.extend(self.all(before, (first, &middle, limit), member)?);
            members.extend(self.all(after, (&middle, last, limit), member)?);
        }
        members.sort_unstable_by_key(|member| member.number);
        members.dedup_by_key(|member| member.number);
        Ok(members)
    }

    fn story(&self, number: u64) -> Result<Story, Error> {
        let query = "SELECT name, title, title_is_body, title_article, title_day, keywords FROM stories WHERE number = ?";
        let story = |row: &Row| {
            let label = Label {
                title: row.get(1)?,
                is_body: row.get(2)?,
                article: row.get(3)?,
                day: date_in(row, 4)?.map(day_number),
                keywords: json_in(row, 5)?,
            };
            Ok(Story { number, name: row.get(0)?, label })
        };
        self.one(query, [number], story)?.ok_or_else(|| self.lacks(format!("story {number}")))
    }

    fn members(&self, story: u64) -> Result<Vec<Member>, Error> {
        self.all(members!("WHERE story = ?"), [story], member)
    }

    fn headline(&self, article: u64) -> Result<Option<Headline>, Error> {
        Ok(self.kept(article)?.map(|kept| headline_of(&kept.article)))
    }
}

impl Store {
    /// The article of this number.
    pub fn member(&self, number: u64) -> Result<Member, Error> {
        let found = self.one(members!("WHERE number = ?"), [number], member)?;
        found.ok_or_else(|| self.lacks(format!("article {number}")))
    }

    /// The `count` articles of a story that came last.
    pub fn latest_members(&self, story: u64, count: usize) -> Result<Vec<Member>, Error> {
        let query = members!(
            "WHERE number IN (SELECT number FROM articles WHERE story = ? ORDER BY number DESC LIMIT ?)"
        );
        self.all(query, (story, count), member)
    }

    /// The story of an article that the user names by its number.
    pub fn story_of(&self, article: u64) -> Result<u64, Error> {
        let found = self.standing(article)?.map(|standing| standing.story);
        found.ok_or_else(|| no_article(article))
    }

    /// The number of a story's articles, and whether it is routine.
    pub fn size_of(&self, story: u64) -> Result<(u32, bool), Error> {
        let query = "SELECT count(*), coalesce(sum(routine), 0) FROM articles WHERE story = ?";
        let counts = self.one(query, [story], |row| Ok((row.get(0)?, row.get(1)?)))?;
        let (size, routine) = counts.unwrap_or_default();
        Ok((size as u32, Tally::is_mostly(routine, size)))
    }

    /// The number and size of each story that has an article.
    pub fn sizes(&self) -> Result<Vec<(u64, u32)>, Error> {
        let query = "SELECT story, count(*) FROM articles GROUP BY story ORDER BY story";
        self.all(query, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The stories that one run found to be part of others, each with the number that it went on under.
    pub fn merges_of(&self, run: u32) -> Result<Vec<(u64, u64)>, Error> {
        let query =
            "SELECT number, merged_into FROM stories WHERE merged_in_run = ? ORDER BY number";
        self.all(query, [run], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// The story that has this number, or that the one which had it has joined.
    pub fn heir(&self, number: u64) -> Result<u64, Error> {
        let query = "WITH RECURSIVE line(number) AS (
                VALUES (?) UNION SELECT merged_into FROM stories JOIN line USING (number)
            )
            SELECT number FROM line WHERE EXISTS (SELECT 1 FROM articles WHERE story = line.number)";
        let found = self.one(query, [number.cast_signed()], |row| row.get(0))?;
        found.ok_or_else(|| Error::Edit(format!("there is no story {number}")))
    }
}
