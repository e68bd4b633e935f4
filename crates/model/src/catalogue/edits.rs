//! What a user changes in the list of clusters. Each edit is made whole or not at all.

use super::Catalogue;
use crate::{Cluster, Error};
use shiwake_corpus::fold;
use shiwake_topics::{Keyword, blend};
use std::{fmt, str::FromStr};

/// A cluster, written `3`, or one of its sub-topics, written `3.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The cluster's number.
    pub cluster: usize,
    /// The sub-topic's number within it.
    pub subtopic: Option<usize>,
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |part: &str| {
            part.parse().map_err(|_| Error::Edit(format!("`{text}` is not a cluster's number")))
        };
        let folded = fold(text);
        let (cluster, subtopic) =
            folded.split_once('.').map_or((&*folded, None), |(a, b)| (a, Some(b)));
        Ok(Self { cluster: number(cluster)?, subtopic: subtopic.map(number).transpose()? })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.cluster)?;
        self.subtopic.map_or(Ok(()), |part| write!(f, ".{part}"))
    }
}

impl Catalogue {
    pub(crate) fn rename(&mut self, names: &[(Target, &str)]) -> Result<(), Error> {
        let mut clusters = self.clusters.clone();
        for &(target, name) in names {
            let (cluster, name) =
                (&mut clusters[self.index(target.cluster)?], name.trim().to_owned());
            if name.is_empty() {
                return Err(Error::Rename(format!(
                    "cluster {target} needs a name that is not empty"
                )));
            }
            match target.subtopic.map(|part| cluster.subtopics.get_mut(part)) {
                None => {
                    cluster.set_name(name);
                    cluster.named_by_user = true;
                }
                Some(Some(part)) => (part.name, part.named_by_user) = (name, true),
                Some(None) => {
                    return Err(Error::Rename(format!("the model has no sub-topic {target}")));
                }
            }
        }
        let mut taken = std::collections::HashMap::new();
        for Cluster { id, name, .. } in &clusters {
            if let Some(other) = taken.insert(fold(name), id) {
                return Err(Error::Rename(format!(
                    "clusters {other} and {id} would both be named {name}"
                )));
            }
        }
        // A name means the cluster that had it last.
        for cluster in &mut clusters {
            cluster.former_names.retain(|name| !taken_by_another(names, cluster.id, name));
        }
        self.mark_as_ancestor();
        self.clusters = clusters;
        Ok(())
    }

    pub(crate) fn drop_keyword(&mut self, cluster: Option<usize>, term: &str) -> Result<(), Error> {
        cluster.map(|id| self.index(id)).transpose()?;
        let is_it = |keyword: &Keyword| fold(&keyword.term) == fold(term);
        let is_meant = |other: &Cluster| cluster.is_none_or(|id| id == other.id);
        let has_it = |c: &Cluster| {
            c.keywords.iter().chain(c.subtopics.iter().flat_map(|part| &part.keywords)).any(is_it)
        };
        if !self.clusters.iter().any(|cluster| is_meant(cluster) && has_it(cluster)) {
            return Err(Error::Rename(format!("{term} is not a keyword there")));
        }
        self.record_edit(&format!("drop keyword {cluster:?} {term}"));
        let mut changed = Vec::new();
        for cluster in self.clusters.iter_mut().filter(|cluster| is_meant(cluster)) {
            changed.extend(cluster.keywords.iter().any(is_it).then_some(cluster.id));
            cluster.keywords.retain(|keyword| !is_it(keyword));
            cluster.dropped_keywords.push(fold(term));
            for part in cluster.subtopics.iter_mut().filter(|part| part.keywords.iter().any(is_it))
            {
                part.keywords.retain(|keyword| !is_it(keyword));
                if !part.named_by_user {
                    part.name = shiwake_topics::name(&Keyword::terms(&part.keywords));
                }
            }
        }
        self.name_by_keywords(&changed);
        Ok(())
    }

    /// Gives the number that is kept, and the clusters that went into it, in the order that they did.
    pub(crate) fn merge(&mut self, ids: &[usize]) -> Result<(usize, Vec<Cluster>), Error> {
        let ids = self.distinct(ids)?;
        let [kept, _, ..] = ids[..] else {
            return Err(Error::Edit("merging takes two or more different numbers".to_owned()));
        };
        self.record_edit(&format!("merge {ids:?}"));
        self.history.edited.insert(kept);
        for lesson in self.lessons.iter_mut().filter(|lesson| ids.contains(&lesson.cluster)) {
            lesson.cluster = kept;
        }
        let mut absorbed = self.remove(&ids[1..]);
        absorbed.sort_by_key(|cluster| cluster.id);
        for other in &absorbed {
            self.cluster_mut(kept)?.absorb(other.clone());
        }
        self.name_by_keywords(&[kept]);
        Ok((kept, absorbed))
    }

    /// Adds a part of cluster `id` that takes the lessons of the `moved` keys, and gives its number.
    pub(crate) fn split(&mut self, id: usize, moved: &[u64]) -> usize {
        self.record_edit(&format!("split {id}"));
        let dropped_keywords =
            self.cluster(id).map(|whole| whole.dropped_keywords.clone()).unwrap_or_default();
        let new = self.add(Cluster { dropped_keywords, ..Cluster::default() });
        self.history.edited.extend([id, new]);
        for lesson in
            self.lessons.iter_mut().filter(|lesson| moved.binary_search(&lesson.key).is_ok())
        {
            lesson.cluster = new;
        }
        new
    }

    pub(crate) fn drop_clusters(&mut self, ids: &[usize]) -> Result<Vec<Cluster>, Error> {
        let ids = self.distinct(ids)?;
        if ids.len() == self.clusters.len() {
            return Err(Error::Edit("a model needs at least one cluster".to_owned()));
        }
        self.record_edit(&format!("drop {ids:?}"));
        for lesson in self.lessons.iter().filter(|lesson| ids.contains(&lesson.cluster)) {
            self.history
                .dropped
                .extend(lesson.statements.iter().map(|said| said.about(lesson.key)));
        }
        let dropped = self.remove(&ids);
        self.history
            .dropped_topics
            .extend(dropped.iter().filter_map(|cluster| cluster.topic.clone()));
        Ok(dropped)
    }

    /// The numbers, once each and ascending, if all are clusters.
    fn distinct(&self, ids: &[usize]) -> Result<Vec<usize>, Error> {
        let ids: std::collections::BTreeSet<usize> = ids.iter().copied().collect();
        ids.into_iter().map(|id| self.index(id).map(|_| id)).collect()
    }
}

fn taken_by_another(names: &[(Target, &str)], id: usize, name: &str) -> bool {
    names.iter().any(|(target, new)| {
        target.subtopic.is_none() && target.cluster != id && fold(new) == fold(name)
    })
}

impl Cluster {
    fn absorb(&mut self, other: Self) {
        self.former_names.extend(other.former_names);
        if other.named_by_user && !self.named_by_user {
            self.set_name(other.name);
            self.named_by_user = true;
        } else {
            self.former_names.push(other.name);
        }
        self.topic = self.topic.take().or(other.topic);
        self.keywords =
            blend([&self.keywords, &other.keywords], self.keywords.len().max(other.keywords.len()));
        self.subject =
            self.subject.take().filter(|subject| Some(subject) == other.subject.as_ref());
        self.taught |= other.taught;
        self.dropped_keywords.extend(other.dropped_keywords);
        self.subtopics.extend(other.subtopics);
    }
}
