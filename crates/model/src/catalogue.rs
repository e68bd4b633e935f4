//! All that the user sees of a model and has decided: its clusters, their names, and the examples.

mod edits;
mod history;
mod lessons;
mod statements;

pub use edits::Target;
pub(crate) use history::History;
pub use lessons::{Example, Learning, Lesson, RememberedTerm, text_key};
pub(crate) use statements::Statement;

use crate::{Cluster, Error};
use shiwake_corpus::value_key;
use shiwake_topics::unique_names;

/// The clusters of a model by their numbers, and the lessons that belong to them.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// Largest first.
    pub(crate) clusters: Vec<Cluster>,
    /// No cluster has ever had this number or a higher one.
    pub(crate) next_id: usize,
    /// Sorted by key.
    pub(crate) lessons: Vec<Lesson>,
    pub(crate) history: History,
}

impl Catalogue {
    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        &self.clusters
    }

    /// Their numbers, in that order.
    pub fn ids(&self) -> Vec<usize> {
        self.clusters.iter().map(|cluster| cluster.id).collect()
    }

    /// The number that the next new cluster gets.
    pub fn next_id(&self) -> usize {
        self.next_id
    }

    fn index(&self, id: usize) -> Result<usize, Error> {
        self.clusters.iter().position(|cluster| cluster.id == id).ok_or_else(|| {
            let ids: Vec<String> = self.ids().iter().map(ToString::to_string).collect();
            Error::Rename(format!("the model has no cluster {id}; it has {}", ids.join(", ")))
        })
    }

    /// The cluster of this number.
    ///
    /// # Errors
    /// Listing the numbers that there are, if it is not one of them.
    pub fn cluster(&self, id: usize) -> Result<&Cluster, Error> {
        Ok(&self.clusters[self.index(id)?])
    }

    /// The same, for a fit to describe.
    ///
    /// # Errors
    /// As [`Self::cluster`].
    pub fn cluster_mut(&mut self, id: usize) -> Result<&mut Cluster, Error> {
        self.index(id).map(|at| &mut self.clusters[at])
    }

    /// The cluster that has or had this name, or else that has this number.
    pub fn named(&self, label: &str) -> Option<&Cluster> {
        let (key, all) = (value_key(label), || self.clusters.iter());
        let is_it = |name: &String| value_key(name) == key;
        // Where categories are named by other numbers than their own, a further number is a further category.
        let is_misleading =
            |c: &Cluster| value_key(&c.name).parse::<usize>().is_ok_and(|name| name != c.id);
        (all().find(|cluster| is_it(&cluster.name)))
            .or_else(|| all().find(|cluster| cluster.former_names.iter().any(is_it)))
            .or_else(|| {
                all().find(|c| c.id.to_string() == key).filter(|_| !all().any(is_misleading))
            })
    }

    /// Whether the user has named this cluster or a part of it, or made it by examples or edits.
    pub fn is_users(&self, cluster: &Cluster) -> bool {
        cluster.named_by_user
            || self.history.edited.contains(&cluster.id)
            || cluster.subtopics.iter().any(|part| part.named_by_user)
            || self.users_lessons().any(|lesson| lesson.cluster == cluster.id)
    }

    /// Whether the user has dropped the cluster of this key in `[topics]`.
    pub fn has_dropped(&self, topic: &str) -> bool {
        self.history.dropped_topics.contains(topic)
    }

    /// Adds a cluster under the next number, which it gives.
    pub fn add(&mut self, cluster: Cluster) -> usize {
        self.clusters.push(Cluster { id: self.next_id, ..cluster });
        self.next_id += 1;
        self.next_id - 1
    }

    /// Takes clusters out with their lessons, and gives them.
    pub fn remove(&mut self, ids: &[usize]) -> Vec<Cluster> {
        self.lessons.retain(|lesson| !ids.contains(&lesson.cluster));
        self.clusters.extract_if(.., |cluster| ids.contains(&cluster.id)).collect()
    }

    /// Names these clusters by their keywords, unless the user has named them.
    pub fn name_by_keywords(&mut self, ids: &[usize]) {
        let stays = |c: &Cluster| (c.named_by_user || !ids.contains(&c.id)).then(|| c.name.clone());
        let terms: Vec<_> = self.clusters.iter().map(Cluster::terms).collect();
        let names = unique_names(&terms, &self.clusters.iter().map(stays).collect::<Vec<_>>());
        self.clusters.iter_mut().zip(names).for_each(|(cluster, name)| cluster.set_name(name));
    }

    pub(crate) fn sort_by_size(&mut self, size: impl Fn(usize) -> usize) {
        self.clusters.sort_by_key(|cluster| std::cmp::Reverse(size(cluster.id)));
    }

    pub(crate) fn renumber(&mut self, number: impl Fn(usize) -> usize) {
        self.clusters.iter_mut().for_each(|cluster| cluster.id = number(cluster.id));
        self.lessons.iter_mut().for_each(|lesson| lesson.cluster = number(lesson.cluster));
        self.next_id =
            self.clusters.iter().map(|cluster| cluster.id + 1).fold(self.next_id, usize::max);
    }
}

#[cfg(test)]
mod tests;
