//! What no brief has sent yet. The last sending is kept too, so that it can be taken back.
//!
//! In the outbox, an article's `state` is 0 while it is unsent, 1 if the last brief sent it, and 2
//! while it is held back.

use crate::Store;
use crate::columns::json;
use shiwake_model::Error;

impl Store {
    /// Has the next brief tell of these articles, whatever was sent before.
    pub fn enqueue(&self, articles: &[u64]) -> Result<(), Error> {
        let listed = json(&articles);
        self.execute("REPLACE INTO outbox SELECT 0, value FROM json_each(?)", [&listed])?;
        let resend = "DELETE FROM sent_alone WHERE article IN (SELECT value FROM json_each(?))";
        self.execute(resend, [&listed]).map(drop)
    }

    /// Keeps these articles out of briefs, until they are [released](Self::release).
    pub fn hold_back(&self, articles: &[u64]) -> Result<(), Error> {
        self.change_state(articles, 0, 2)
    }

    /// Has the next brief tell of those of these articles that were held back.
    pub fn release(&self, articles: &[u64]) -> Result<(), Error> {
        self.change_state(articles, 2, 0)
    }

    fn change_state(&self, articles: &[u64], from: u8, to: u8) -> Result<(), Error> {
        let statement = "UPDATE OR REPLACE outbox SET state = ?3
            WHERE state = ?2 AND article IN (SELECT value FROM json_each(?1))";
        self.execute(statement, (json(&articles), from, to)).map(drop)
    }

    /// The unsent articles, in the order in which they came.
    pub fn unsent(&self) -> Result<Vec<u64>, Error> {
        self.all("SELECT article FROM outbox WHERE state = 0 ORDER BY article", [], |row| {
            row.get(0)
        })
    }

    /// The `limit` latest unsent articles from the day `since` on, and the undated.
    pub fn unsent_lately(
        &self,
        since: Option<shiwake_corpus::Date>,
        limit: usize,
    ) -> Result<Vec<u64>, Error> {
        let query = "SELECT number FROM (
                SELECT * FROM (SELECT day, number FROM articles WHERE day >= ?1 ORDER BY day DESC, time DESC, number DESC LIMIT ?2)
                UNION ALL
                SELECT * FROM (SELECT day, number FROM articles WHERE day IS NULL ORDER BY time DESC, number DESC LIMIT ?2)
            ) WHERE EXISTS (SELECT 1 FROM outbox WHERE state = 0 AND article = number)";
        self.all(query, (since.map(|day| day.to_string()), limit), |row| row.get(0))
    }

    /// Each unsent article with a watch whose own brief has sent it.
    pub fn sent_alone(&self) -> Result<Vec<(u64, u64)>, Error> {
        self.all("SELECT article, watch FROM sent_alone", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Records that these articles were sent, for every watch.
    pub fn record_sending(&self, articles: &[u64]) -> Result<(), Error> {
        self.execute("DELETE FROM outbox WHERE state = 1", [])?;
        let settled = "DELETE FROM sent_alone WHERE NOT EXISTS (
            SELECT 1 FROM outbox WHERE state = 0 AND outbox.article = sent_alone.article
        )";
        self.execute(settled, [])?;
        self.change_state(articles, 0, 1)
    }

    /// Records that these articles were sent, for one watch.
    pub fn record_sending_alone(&self, watch: u64, articles: &[u64]) -> Result<(), Error> {
        self.execute("UPDATE sent_alone SET is_latest = 0 WHERE watch = ? AND is_latest", [watch])?;
        let send = "INSERT OR IGNORE INTO sent_alone SELECT value, ?, 1 FROM json_each(?)";
        self.execute(send, (watch, json(&articles))).map(drop)
    }

    /// The highest number among the articles of the last sending.
    pub fn last_sent(&self) -> Result<Option<u64>, Error> {
        Ok(self
            .one("SELECT max(article) FROM outbox WHERE state = 1", [], |row| row.get(0))?
            .flatten())
    }

    /// Takes back the last sending for every watch, or the last for this `watch` alone. Gives the
    /// number of articles that are unsent again.
    pub fn unsend(&self, watch: Option<u64>) -> Result<usize, Error> {
        match watch {
            None => self.execute("UPDATE OR REPLACE outbox SET state = 0 WHERE state = 1", []),
            Some(watch) => {
                self.execute("DELETE FROM sent_alone WHERE watch = ? AND is_latest", [watch])
            }
        }
    }
}
