//! What a model keeps of the examples that it was taught.

use super::Catalogue;
use super::statements::{INFERRED, Statement};
use crate::{Cluster, Error};
use shiwake_corpus::value_key;
use shiwake_tokenizer::{Lexicon, WordClass};
use shiwake_vocabulary::{Count, Counts};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

/// More is a column of ids or of free text, given by mistake.
const MAX_CATEGORIES: usize = 500;
/// A model keeps the terms of so many examples per category, and knows the others by their hashes.
const REMEMBERED_EXAMPLES: usize = 500;
/// Where a remembered term is taken to stand, if it did not stand early and if it did.
const REMEMBERED_POSITIONS: [u16; 2] = [80, 12];

/// An example, without its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// See [`text_key`].
    pub key: u64,
    /// The number of its cluster.
    pub cluster: usize,
    /// Its weightiest terms, in no order of the text's. Only some lessons of a large category have any.
    pub terms: Arc<[RememberedTerm]>,
    /// The user's embedding of it, if the model uses those and it has terms.
    pub given: Vec<f32>,
    /// Whether the model's classifier was taught by it, so that a correction need not be.
    pub(crate) is_settled: bool,
    /// What has been said of it, the latest last.
    pub(crate) statements: Vec<Statement>,
}

/// One term of a [`Lesson`].
#[derive(Clone, Debug, PartialEq)]
pub struct RememberedTerm {
    /// The term. Lessons share it, so that a model is quick to load and to copy.
    pub term: Arc<str>,
    /// How often the example had it.
    pub times: u8,
    /// Whether it stood in the opening.
    pub is_early: bool,
    /// Its class.
    pub class: WordClass,
}

impl RememberedTerm {
    /// Each of some lists of terms as an article's counts, by their ids in `lexicon`.
    pub fn counts<'t>(lists: impl Iterator<Item = &'t [Self]>, lexicon: &Lexicon) -> Vec<Counts> {
        let mut ids = foldhash::HashMap::<&str, _>::default();
        let mut count = |used: &'t Self| {
            let term = (*ids.entry(&used.term).or_insert_with(|| lexicon.find(&used.term)))?;
            let position = REMEMBERED_POSITIONS[usize::from(used.is_early)];
            Some(Count { term, times: used.times.into(), position, class: used.class })
        };
        let mut all: Vec<Counts> =
            lists.map(|terms| terms.iter().filter_map(&mut count).collect()).collect();
        all.iter_mut().for_each(|counts| counts.sort_by_key(|count| count.term));
        all
    }
}

impl Lesson {
    /// Whether the user gave it. Otherwise it is one of the articles that a new topic was found in.
    pub fn is_users(&self) -> bool {
        self.statements.iter().all(|said| said.source != INFERRED)
    }
}

/// A text that the user has labelled.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// See [`text_key`].
    pub key: u64,
    /// A cluster's name or number, or the name of a new one.
    pub label: &'a str,
    /// A hash of the answer that the label corrects in a result; 0 if it is no such correction.
    pub shown: u64,
}

/// What came of some examples.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Learning {
    /// The number that said something new.
    pub changed: usize,
    /// The number that had been taught just so before.
    pub repeated: usize,
    /// Pairs of examples with one text and different labels. The first of each pair holds.
    pub conflicts: Vec<[usize; 2]>,
    /// Labels that a cluster used to have, each with its name now.
    pub renamed: Vec<(String, String)>,
}

/// A hash by which a text is known again, however a spreadsheet has respaced its lines.
pub fn text_key(text: &str) -> u64 {
    let mut hasher = Xxh3::new();
    text.lines().for_each(|line| hasher.update(line.trim().as_bytes()));
    hasher.digest()
}

impl Catalogue {
    /// Every lesson, sorted by key.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// The lesson on the text of this key.
    pub fn lesson(&self, key: u64) -> Option<&Lesson> {
        self.lessons
            .binary_search_by_key(&key, |lesson| lesson.key)
            .ok()
            .map(|at| &self.lessons[at])
    }

    /// Takes in the `examples` of one column or folder. A new label becomes a cluster.
    /// `content` gives the terms and the embedding of the example at an index.
    ///
    /// # Errors
    /// If there are too many labels to be categories.
    pub fn learn(
        &mut self,
        examples: &[Example],
        content: impl Fn(usize) -> (Vec<RememberedTerm>, Vec<f32>),
    ) -> Result<Learning, Error> {
        let labels: BTreeSet<&str> = examples.iter().map(|example| example.label).collect();
        if labels.len() > MAX_CATEGORIES {
            return Err(Error::Labels(format!(
                "`teach` gives more than {MAX_CATEGORIES} categories; is it the right column?"
            )));
        }
        self.mark_as_ancestor();
        self.recognise_unrecorded_names(examples);
        let (mut fresh, mut learning) = self.one_per_text(examples);
        let keys: Vec<u64> = fresh.iter().map(|&at| examples[at].key).collect();
        let (source, texts) = (self.source_of(&keys), keys.len());
        let statement = |at: usize| Statement::of(&examples[at], source);
        fresh.retain(|&at| !self.has_heard(examples[at].key, statement(at)));
        let ids =
            self.clusters_for(fresh.iter().map(|&at| examples[at].label).collect(), &mut learning);

        let (mut with_terms, mut lessons) = (HashMap::<usize, usize>::new(), Vec::new());
        let mut has_room = |cluster: usize| {
            let count = with_terms.entry(cluster).or_default();
            *count += 1;
            *count <= REMEMBERED_EXAMPLES
        };
        // Today's examples come first, so that a full category still learns from corrections.
        for &at in &fresh {
            let (key, cluster) = (examples[at].key, ids[examples[at].label]);
            let (terms, given) = Some(content(at))
                .filter(|(terms, _)| !terms.is_empty() && has_room(cluster))
                .unwrap_or_default();
            let statements =
                statement(at).after(self.lesson(key).map_or(&[], |known| &known.statements));
            lessons.push(Lesson {
                key,
                cluster,
                terms: terms.into(),
                given,
                statements,
                is_settled: false,
            });
        }
        let mut earlier = std::mem::take(&mut self.lessons);
        earlier
            .retain(|known| lessons.binary_search_by_key(&known.key, |lesson| lesson.key).is_err());
        for lesson in earlier
            .iter_mut()
            .filter(|lesson| !lesson.terms.is_empty() && !has_room(lesson.cluster))
        {
            (lesson.terms, lesson.given) = Default::default();
        }
        lessons.append(&mut earlier);
        lessons.sort_by_key(|lesson| lesson.key);
        self.lessons = lessons;
        Ok(Learning { changed: fresh.len(), repeated: texts - fresh.len(), ..learning })
    }

    /// Adds a topic that the space has no room for, by the terms and embeddings of its articles.
    pub fn add_by_articles(&mut self, articles: Vec<(Vec<RememberedTerm>, Vec<f32>)>) {
        self.mark_as_ancestor();
        let cluster = self.add(Cluster::default());
        for (at, (terms, given)) in articles.into_iter().enumerate() {
            // No text has such a key, so none is held to this cluster.
            let key = xxh3_64_with_seed(&at.to_le_bytes(), cluster as u64);
            self.lessons.push(Lesson {
                key,
                cluster,
                terms: terms.into(),
                given,
                is_settled: false,
                statements: vec![Statement { source: INFERRED, words: 0 }],
            });
        }
        self.lessons.sort_by_key(|lesson| lesson.key);
    }

    /// Says whether a new sorter has a classifier, which every lesson has then taught.
    pub fn set_settled(&mut self, is_settled: bool) {
        self.lessons.iter_mut().for_each(|lesson| lesson.is_settled = is_settled);
    }

    /// The lessons that the user gave.
    pub fn users_lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.lessons.iter().filter(|lesson| lesson.is_users())
    }

    /// The index of one example for each text, in the order of their keys.
    fn one_per_text(&self, examples: &[Example]) -> (Vec<usize>, Learning) {
        let mut order: Vec<usize> = (0..examples.len()).collect();
        order.sort_by_key(|&at| (examples[at].key, examples[at].label));
        let meaning = |at: usize| {
            self.named(examples[at].label)
                .map(|c| c.id)
                .ok_or_else(|| value_key(examples[at].label))
        };
        let (mut firsts, mut learning) = (Vec::new(), Learning::default());
        for same in order.chunk_by(|&a, &b| examples[a].key == examples[b].key) {
            let differing = same[1..].iter().filter(|&&at| meaning(at) != meaning(same[0]));
            learning.conflicts.extend(differing.map(|&at| [same[0], at]));
            firsts.push(same[0]);
        }
        (firsts, learning)
    }

    /// The number of each label's cluster, which is added if there is none.
    fn clusters_for<'l>(
        &mut self,
        labels: BTreeSet<&'l str>,
        learning: &mut Learning,
    ) -> HashMap<&'l str, usize> {
        let (mut ids, mut unknown) = (HashMap::new(), BTreeMap::<String, Vec<&str>>::new());
        for label in labels {
            let Some(cluster) = self.named(label) else {
                unknown.entry(value_key(label)).or_default().push(label);
                continue;
            };
            if cluster.former_names.iter().any(|name| name == label) && cluster.name != label {
                learning.renamed.push((label.to_owned(), cluster.name.clone()));
            }
            ids.insert(label, cluster.id);
        }
        for spellings in unknown.into_values() {
            let id = self.add(Cluster { taught: true, ..Cluster::named(spellings[0]) });
            ids.extend(spellings.into_iter().map(|label| (label, id)));
        }
        ids
    }

    /// Format 2 kept no name that the user had replaced. Where most of its examples are given
    /// again, an unknown label whose examples all lie in one cluster is such a name.
    fn recognise_unrecorded_names(&mut self, examples: &[Example]) {
        let is_unrecorded = |lesson: &&Lesson| lesson.statements.is_empty();
        let mut found = BTreeMap::<&str, Vec<usize>>::new();
        for example in examples {
            if let Some(lesson) = self.lesson(example.key).filter(is_unrecorded) {
                found.entry(example.label).or_default().push(lesson.cluster);
            }
        }
        let unrecorded = self.lessons.iter().filter(is_unrecorded).count();
        if 2 * found.values().map(Vec::len).sum::<usize>() <= unrecorded {
            return;
        }
        for (label, clusters) in &found {
            // Unless there were merges, a label beside its cluster's own name is a new part of it.
            let has_merges = self.history.edits != 0;
            if self.named(label).is_none()
                && clusters.iter().all(|&id| id == clusters[0])
                && let Ok(cluster) = self.cluster_mut(clusters[0])
                && (has_merges
                    || !found.keys().any(|other| value_key(other) == value_key(&cluster.name)))
            {
                cluster.former_names.push((*label).to_owned());
            }
        }
    }
}
