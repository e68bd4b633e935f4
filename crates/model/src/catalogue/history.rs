//! Which decisions a model has been through, so that saving one cannot discard another's.

use super::Catalogue;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

/// Ten edits a day for years.
const MAX_EARLIER: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// A hash of the merges, splits and drops so far; 0 if there were none.
    pub edits: u64,
    /// What [`Catalogue::decisions`] gave before each change, the latest last.
    pub earlier: Vec<u64>,
    /// The clusters that a merge or a split has made.
    pub edited: BTreeSet<usize>,
    /// Hashes of what was said of the examples of dropped clusters.
    pub dropped: BTreeSet<u64>,
    /// Their keys in `[topics]`.
    pub dropped_topics: BTreeSet<String>,
}

impl Catalogue {
    /// The names that the user gave by hand or by examples. Those in `[topics]` are in a config.
    fn given_names(&self) -> Vec<(usize, &str)> {
        let mut names = Vec::new();
        for cluster in &self.clusters {
            let is_given = cluster.named_by_user && cluster.topic.as_ref() != Some(&cluster.name);
            let parts = cluster.subtopics.iter().filter(|part| part.named_by_user);
            let own =
                is_given.then_some(&cluster.name).into_iter().chain(parts.map(|part| &part.name));
            names.extend(own.map(|name| (cluster.id, name.as_str())));
        }
        names.sort_unstable();
        names
    }

    /// A hash of all that the user has decided; `None` if that is nothing.
    fn decisions(&self) -> Option<u64> {
        let (names, mut hasher) = (self.given_names(), Xxh3::with_seed(self.history.edits));
        names.iter().for_each(|(id, name)| hasher.update(format!("{id} {name}\n").as_bytes()));
        for lesson in self.users_lessons() {
            hasher.update(&lesson.key.to_le_bytes());
            hasher.update(&(lesson.cluster as u64).to_le_bytes());
        }
        (self.history.edits != 0 || !names.is_empty() || self.users_lessons().next().is_some())
            .then(|| hasher.digest())
    }

    /// Call it before any change. The changed model may then take the place of this one.
    pub fn mark_as_ancestor(&mut self) {
        let now = self.decisions().filter(|now| self.history.earlier.last() != Some(now));
        let earlier = &mut self.history.earlier;
        earlier.extend(now);
        earlier.drain(..earlier.len().saturating_sub(MAX_EARLIER));
    }

    /// Call it before a change that names and lessons do not show.
    pub(super) fn record_edit(&mut self, edit: &str) {
        self.mark_as_ancestor();
        self.history.edits = xxh3_64_with_seed(edit.as_bytes(), self.history.edits);
    }

    /// What would be lost if this took the place of `stored`, in words.
    pub(crate) fn loss_of(&self, stored: &Self) -> Option<String> {
        let theirs = stored.decisions()?;
        if Some(theirs) == self.decisions() || self.history.earlier.contains(&theirs) {
            return None;
        }
        // A labelled file that has grown, or has been put right, may be taught from the start again.
        let main_source = stored.main_source();
        let is_kept = |lesson: &&crate::Lesson| {
            let name = |catalogue: &Self, id| catalogue.cluster(id).ok().map(|c| c.name.clone());
            self.lesson(lesson.key).is_some_and(|own| {
                lesson.statements.last().is_some_and(|last| Some(last.source) == main_source)
                    || name(self, own.cluster) == name(stored, lesson.cluster)
            })
        };
        let own_names = self.given_names();
        let is_lost = |(_, name): &&(usize, &str)| !own_names.iter().any(|(_, own)| own == name);
        let lost = [
            (stored.given_names().iter().filter(is_lost).count(), "names"),
            (stored.users_lessons().filter(|lesson| !is_kept(lesson)).count(), "examples"),
            (usize::from(stored.history.edits != 0), "merges, splits or drops"),
        ];
        let lost: Vec<&str> =
            lost.into_iter().filter(|&(count, _)| count > 0).map(|(_, what)| what).collect();
        let is_same_naming =
            stored.users_lessons().next().is_some() || stored.given_names() == own_names;
        match lost.is_empty() {
            true => (!is_same_naming).then(|| "names".to_owned()),
            false => Some(lost.join(" and ")),
        }
    }
}
