//! What no brief has sent yet. The last sending is kept too, so that it can be taken back.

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

    /// Has no brief tell of these articles.
    pub fn dequeue(&self, articles: &[u64]) -> Result<(), Error> {
        let statement = "DELETE FROM outbox
            WHERE is_sent IN (0, 1) AND article IN (SELECT value FROM json_each(?))";
        self.execute(statement, [json(&articles)]).map(drop)
    }

    /// The unsent articles, in the order in which they came.
    pub fn unsent(&self) -> Result<Vec<u64>, Error> {
        self.all("SELECT article FROM outbox WHERE is_sent = 0 ORDER BY article", [], |row| {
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
            ) WHERE EXISTS (SELECT 1 FROM outbox WHERE is_sent = 0 AND article = number)";
        self.all(query, (since.map(|day| day.to_string()), limit), |row| row.get(0))
    }

    /// Each unsent article with a watch whose own brief has sent it.
    pub fn sent_alone(&self) -> Result<Vec<(u64, u64)>, Error> {
        self.all("SELECT article, watch FROM sent_alone", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Records a brief as sent: these `articles` for every watch, and each of `alone`, which is an
    /// article and a watch, for that watch.
    pub fn record_sending(&self, articles: &[u64], alone: &[(u64, u64)]) -> Result<(), Error> {
        for settle_the_last in [
            "DELETE FROM outbox WHERE is_sent = 1",
            "DELETE FROM sent_alone WHERE NOT EXISTS (
                SELECT 1 FROM outbox WHERE is_sent = 0 AND outbox.article = sent_alone.article
            )",
            "UPDATE sent_alone SET is_latest = 0 WHERE is_latest",
        ] {
            self.execute(settle_the_last, [])?;
        }
        let send = "UPDATE outbox SET is_sent = 1
            WHERE is_sent = 0 AND article IN (SELECT value FROM json_each(?))";
        self.execute(send, [json(&articles)])?;
        let send_alone = "INSERT OR IGNORE INTO sent_alone VALUES (?, ?, 1)";
        alone.iter().try_for_each(|&pair| self.execute(send_alone, pair).map(drop))
    }

    /// Takes back the last sending, and gives the number of articles that are unsent again.
    pub fn unsend(&self) -> Result<usize, Error> {
        let for_all =
            self.execute("UPDATE OR REPLACE outbox SET is_sent = 0 WHERE is_sent = 1", [])?;
        Ok(for_all + self.execute("DELETE FROM sent_alone WHERE is_latest", [])?)
    }
}
