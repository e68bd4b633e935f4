//! What a user changes in a model without its articles. Each edit is made whole or not at all.

use crate::{Cluster, Error, Model, Position};
use ndarray::Axis;
use shiwake_corpus::fold;
use shiwake_topics::{Keyword, blend, unique_names};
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

impl Model {
    /// The place of the cluster of this number.
    ///
    /// # Errors
    /// Listing the numbers that there are, if it is not one of them.
    pub fn require(&self, id: usize) -> Result<Position, Error> {
        self.learned.position(id).ok_or_else(|| {
            let ids: Vec<String> =
                self.clusters().iter().map(|cluster| cluster.id.to_string()).collect();
            Error::Rename(format!("the model has no cluster {id}; it has {}", ids.join(", ")))
        })
    }

    /// Gives clusters new names, all or none.
    ///
    /// # Errors
    /// If a number is not in the model, a name is empty, or two clusters would share a name.
    pub fn rename(&mut self, names: &[(usize, &str)]) -> Result<(), Error> {
        let names = names.iter().map(|&(cluster, name)| (Target { cluster, subtopic: None }, name));
        self.rename_targets(&names.collect::<Vec<_>>())
    }

    /// As [`Self::rename`], for sub-topics too.
    ///
    /// # Errors
    /// As [`Self::rename`].
    pub fn rename_targets(&mut self, names: &[(Target, &str)]) -> Result<(), Error> {
        let mut clusters = self.learned.clusters.clone();
        for &(target, name) in names {
            let cluster = &mut clusters[self.require(target.cluster)?.0];
            cluster.remember_name();
            let (own, by_user) = match target.subtopic.map(|part| cluster.subtopics.get_mut(part)) {
                None => (&mut cluster.name, &mut cluster.named_by_user),
                Some(Some(part)) => (&mut part.name, &mut part.named_by_user),
                Some(None) => {
                    return Err(Error::Rename(format!("the model has no sub-topic {target}")));
                }
            };
            (*own, *by_user) = (name.trim().to_owned(), true);
            if own.is_empty() {
                return Err(Error::Rename(format!(
                    "cluster {target} needs a name that is not empty"
                )));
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
        self.learned.clusters = clusters;
        Ok(())
    }

    /// Takes a term out of the keywords of one cluster, or of all, and out of names made from them.
    ///
    /// # Errors
    /// If it is not among them.
    pub fn drop_keyword(&mut self, cluster: Option<usize>, term: &str) -> Result<(), Error> {
        cluster.map(|id| self.require(id)).transpose()?;
        let is_it = |keyword: &Keyword| fold(&keyword.term) == fold(term);
        let is_meant = |other: &Cluster| cluster.is_none_or(|id| id == other.id);
        let has_it = |c: &Cluster| {
            c.keywords.iter().chain(c.subtopics.iter().flat_map(|part| &part.keywords)).any(is_it)
        };
        if !self.clusters().iter().any(|cluster| is_meant(cluster) && has_it(cluster)) {
            return Err(Error::Rename(format!("{term} is not a keyword there")));
        }
        let mut changed = Vec::new();
        for cluster in self.learned.clusters.iter_mut().filter(|cluster| is_meant(cluster)) {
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
        self.name_anew(&changed);
        Ok(())
    }

    /// Joins clusters under the lowest of their numbers, which it gives. No other cluster changes.
    ///
    /// # Errors
    /// If a number is not in the model, or there are not two different ones.
    pub fn merge(&mut self, ids: &[usize]) -> Result<usize, Error> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        ids.iter().try_for_each(|&id| self.require(id).map(drop))?;
        let [kept, ref others @ ..] = ids[..] else { return Err(too_few()) };
        if others.is_empty() {
            return Err(too_few());
        }
        for &id in others {
            let gone = self.require(id)?;
            let other = self.learned.clusters.remove(gone.0);
            let (into, learned) = (self.require(kept)?, &mut self.learned);
            for leaf in &mut learned.sorter.leaves {
                leaf.owner = if leaf.owner == gone {
                    into
                } else {
                    Position(leaf.owner.0 - usize::from(leaf.owner > gone))
                };
            }
            learned
                .lessons
                .iter_mut()
                .filter(|lesson| lesson.cluster == id)
                .for_each(|lesson| lesson.cluster = kept);
            if let Some(subtopics) = &mut learned.subtopics {
                let moved = subtopics.remove(gone.0);
                subtopics[into.0].0.append(Axis(0), moved.0.view()).expect("equal widths");
            }
            learned.clusters[into.0].absorb(other, &mut learned.config);
        }
        self.name_anew(&[kept]);
        Ok(kept)
    }

    fn name_anew(&mut self, ids: &[usize]) {
        let clusters = &mut self.learned.clusters;
        let stays = |c: &Cluster| (c.named_by_user || !ids.contains(&c.id)).then(|| c.name.clone());
        let terms: Vec<_> = clusters.iter().map(Cluster::terms).collect();
        let names = unique_names(&terms, &clusters.iter().map(stays).collect::<Vec<_>>());
        for (cluster, name) in clusters.iter_mut().zip(names).filter(|(c, name)| c.name != *name) {
            cluster.remember_name();
            cluster.name = name;
        }
    }
}

fn too_few() -> Error {
    Error::Edit("merging takes two or more different numbers".to_owned())
}

impl Cluster {
    fn absorb(&mut self, mut other: Self, config: &mut crate::Config) {
        self.remember_name();
        other.remember_name();
        self.former_names.append(&mut other.former_names);
        if other.named_by_user && !self.named_by_user {
            (self.name, self.named_by_user) = (other.name, true);
        }
        // Two named topics become one with the words of both, or the next fit would part them again.
        match (&self.topic, other.topic) {
            (Some(own), Some(topic)) => {
                let words = config.topics.remove(&topic).unwrap_or_default();
                config.topics.entry(own.clone()).or_default().extend(words);
            }
            (_, topic) => self.topic = self.topic.take().or(topic),
        }
        self.keywords =
            blend([&self.keywords, &other.keywords], self.keywords.len().max(other.keywords.len()));
        self.subject =
            self.subject.take().filter(|subject| Some(subject) == other.subject.as_ref());
        self.taught |= other.taught;
        self.keyword_rate = self.keyword_rate.zip(other.keyword_rate).map(|(a, b)| a.min(b) / 2.0);
        self.dropped_keywords.extend(other.dropped_keywords);
        self.subtopics.extend(other.subtopics);
    }
}
