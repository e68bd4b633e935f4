//! Writing what a run has found.

use crate::columns::{day_text, hashes_to_bytes, json, time_text};
use crate::{Counters, Holder, Store};
use rusqlite::params;
use shiwake_model::Error;
use shiwake_stories::{FEATURES_VERSION, Label, Member, Placed};

/// Everything that one run changes, but for texts.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The store's counters afterwards.
    pub counters: Counters,
    /// The settings that it ran under, as TOML.
    pub settings: String,
    /// Its articles and their stories.
    pub placed: Placed,
    /// The keys that are new or have changed hands, sorted.
    pub keys: Vec<(u64, Holder)>,
    /// Each article that has had several versions, with the [`moment`](crate::moment) of the latest.
    pub edited: Vec<(u64, String)>,
    /// Each article from a stories file whose text has now come, with its true day.
    pub filled_in: Vec<(u64, Option<i32>)>,
}

impl Store {
    /// Makes the changes of a run.
    pub fn record(&self, run: &Run) -> Result<(), Error> {
        let Run { counters, placed, .. } = run;
        self.set_counters(counters)?;
        self.set_meta("settings", &run.settings)?;
        self.set_meta("features_version", FEATURES_VERSION)?;
        for &(article, day) in &run.filled_in {
            self.swap_day(article, day)?;
        }
        for (from, into) in &placed.heirs {
            self.execute("UPDATE articles SET story = ?2 WHERE story = ?1", (from, into))?;
            self.set_label(*from, &Label::default())?;
            let merge = "UPDATE stories SET merged_into = ?2, merged_in_run = ?3 WHERE number = ?1";
            self.execute(merge, (from, into, counters.runs))?;
        }
        // In the order of their keys, rows are appended and not squeezed in.
        let mut members: Vec<&Member> =
            placed.members.iter().chain(placed.changed.values()).collect();
        members.sort_unstable_by_key(|member| member.number);
        members.into_iter().try_for_each(|member| self.put_member(member))?;
        let mut stories: Vec<_> = placed.stories.values().collect();
        stories.sort_unstable_by_key(|story| story.number);
        stories.into_iter().try_for_each(|story| self.set_label(story.number, &story.label))?;
        run.keys.iter().try_for_each(|&(key, holder)| self.set_holder(key, holder))?;
        for (article, moment) in &run.edited {
            self.execute("UPDATE articles SET edited = ?2 WHERE number = ?1", (article, moment))?;
        }
        Ok(())
    }

    pub(crate) fn put_member(&self, member: &Member) -> Result<(), Error> {
        let put = "INSERT INTO articles VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL, ?7, ?8, ?9, ?10)
            ON CONFLICT DO UPDATE
            SET (story, came_from, routine, day, time, key, outlets, sketch) = (?2, ?3, ?4, ?5, ?6, ?8, ?9, ?10)";
        let values = params![
            member.number,
            member.story,
            member.came_from,
            member.is_routine,
            day_text(member.day),
            time_text(member.minute.filter(|_| self.keeps_texts())),
            member.run,
            member.key.cast_signed(),
            hashes_to_bytes(&member.outlets),
            member.sketch.to_bytes(),
        ];
        self.execute(put, values).map(drop)
    }

    /// Gives a story its label. A stories file never holds the opening of a body.
    pub fn set_label(&self, story: u64, label: &Label) -> Result<(), Error> {
        let set =
            "INSERT INTO stories (number, title, title_is_body, title_article, title_day, keywords)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
            SET (title, title_is_body, title_article, title_day, keywords) = (?2, ?3, ?4, ?5, ?6)";
        let title = label.title.as_ref().filter(|_| self.keeps_texts() || !label.is_body);
        let values = (
            story,
            title,
            label.is_body,
            label.article,
            day_text(label.day),
            json(&label.keywords),
        );
        self.execute(set, values).map(drop)
    }

    /// Version 1 knew how many articles a story had on each day, and not which. So the article that
    /// stood for this one's day takes the day that this one was given.
    fn swap_day(&self, article: u64, day: Option<i32>) -> Result<(), Error> {
        let swap = "UPDATE articles SET day = (SELECT day FROM articles WHERE number = ?1)
            WHERE number = (
                SELECT other.number FROM articles own JOIN articles other USING (story)
                WHERE own.number = ?1 AND own.day IS NOT ?2 AND other.day IS ?2
                AND other.number NOT IN (SELECT article FROM texts) LIMIT 1
            )";
        self.execute(swap, (article, day_text(day)))?;
        self.execute("UPDATE articles SET day = ?2 WHERE number = ?1", (article, day_text(day)))
            .map(drop)
    }
}
