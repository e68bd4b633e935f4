//! The hashes that articles are known by.

use crate::columns::date_in;
use crate::{Store, day_number};
use shiwake_model::Error;

/// Whose a key is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The article of this number.
    Article(u64),
    /// An article that the user removed.
    Removed,
    /// Several articles have had this key, so it names none.
    Shared,
}

impl Holder {
    fn of_column(article: Option<u64>) -> Self {
        match article {
            None => Self::Shared,
            Some(0) => Self::Removed,
            Some(number) => Self::Article(number),
        }
    }

    fn column(self) -> Option<u64> {
        match self {
            Self::Shared => None,
            Self::Removed => Some(0),
            Self::Article(number) => Some(number),
        }
    }
}

/// Where a stored article stands.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its story.
    pub story: u64,
    /// Its day.
    pub day: Option<i32>,
    /// Whether it is in a desk that has not seen its text, as one from a stories file is.
    pub lacks_text: bool,
}

impl Store {
    /// Whose this key is, if anybody's.
    pub fn holder(&self, key: u64) -> Result<Option<Holder>, Error> {
        let query = "SELECT article FROM keys WHERE key = ?";
        self.one(query, [key.cast_signed()], |row| row.get(0).map(Holder::of_column))
    }

    pub(crate) fn set_holder(&self, key: u64, holder: Holder) -> Result<(), Error> {
        self.execute("REPLACE INTO keys VALUES (?, ?)", (key.cast_signed(), holder.column()))
            .map(drop)
    }

    /// Where the article of this number stands, if there is one.
    pub fn standing(&self, article: u64) -> Result<Option<Standing>, Error> {
        let query = "SELECT story, day, NOT EXISTS (SELECT 1 FROM texts WHERE article = number)
            FROM articles WHERE number = ?";
        self.one(query, [article.cast_signed()], |row| {
            Ok(Standing {
                story: row.get(0)?,
                day: date_in(row, 1)?.map(day_number),
                lacks_text: self.keeps_texts() && row.get(2)?,
            })
        })
    }

    /// The [`moment`](crate::moment) of the latest version of an article.
    pub fn edited(&self, article: u64) -> Result<Option<String>, Error> {
        let query =
            "SELECT coalesce(edited, day || ' ' || time, day) FROM articles WHERE number = ?";
        Ok(self.one(query, [article], |row| row.get(0))?.flatten())
    }

    /// Whether it has every article that `other` has, and a decision wherever that has one.
    /// `also_known` are further keys of its articles, sorted.
    pub fn covers(&self, other: &Self, also_known: &[u64]) -> Result<bool, Error> {
        let query = "SELECT a.key, s.decisions > 0, s.name FROM articles a JOIN stories s ON s.number = a.story";
        let own = "SELECT s.decisions > 0, s.name IS NOT NULL FROM keys k
            JOIN articles a ON a.number = k.article JOIN stories s ON s.number = a.story WHERE k.key = ?";
        let theirs = other.all(query, [], |row| {
            Ok((
                row.get::<_, i64>(0)?,
                row.get::<_, bool>(1)?,
                row.get::<_, Option<String>>(2)?.is_some(),
            ))
        })?;
        for (key, is_decided, is_named) in theirs {
            let found =
                self.one(own, [key], |row| Ok((row.get::<_, bool>(0)?, row.get::<_, bool>(1)?)))?;
            let otherwise =
                || also_known.binary_search(&key.cast_unsigned()).ok().map(|_| (false, false));
            if found.or_else(otherwise).is_none_or(|own| is_decided && !own.0 || is_named && !own.1)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
