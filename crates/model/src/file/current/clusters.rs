//! The clusters and what they were taught, as they are stored.

use super::space::{read_terms, write_terms};
use crate::catalogue::Statement;
use crate::{Cluster, Lesson, RememberedTerm, Subtopic};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_tokenizer::{Lexicon, WordClass};
use shiwake_topics::{Keyword, Subject};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct NameEntry {
    name: String,
    named_by_user: bool,
    keywords: Vec<(String, f32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    id: usize,
    #[serde(flatten)]
    name: NameEntry,
    /// In Japanese and in English.
    subject: Option<(String, String)>,
    taught: bool,
    topic: Option<String>,
    dropped_keywords: Vec<String>,
    former_names: Vec<String>,

    subtopics: Vec<NameEntry>,
}

impl NameEntry {
    fn new(name: &str, named_by_user: bool, keywords: &[Keyword]) -> Self {
        Self {
            name: name.into(),
            named_by_user,
            keywords: keywords.iter().map(|k| (k.term.clone(), k.weight)).collect(),
        }
    }

    fn part(self) -> Subtopic {
        let keywords =
            self.keywords.into_iter().map(|(term, weight)| Keyword { term, weight }).collect();
        Subtopic { name: self.name, named_by_user: self.named_by_user, keywords }
    }
}

impl From<&Cluster> for Entry {
    fn from(cluster: &Cluster) -> Self {
        Self {
            id: cluster.id,
            name: NameEntry::new(&cluster.name, cluster.named_by_user, &cluster.keywords),
            subject: cluster.subject.clone().map(|Subject { ja, en }| (ja, en)),
            taught: cluster.taught,
            topic: cluster.topic.clone(),
            dropped_keywords: cluster.dropped_keywords.clone(),
            former_names: cluster.former_names.clone(),

            subtopics: cluster
                .subtopics
                .iter()
                .map(|s| NameEntry::new(&s.name, s.named_by_user, &s.keywords))
                .collect(),
        }
    }
}

impl From<Entry> for Cluster {
    fn from(
        Entry {
            id,
            name,
            subject,
            taught,
            topic,
            dropped_keywords,
            former_names, subtopics,
        }: Entry,
    ) -> Self {
        let Subtopic { name, keywords, named_by_user } = name.part();
        let (subject, subtopics) = (
            subject.map(|(ja, en)| Subject { ja, en }),
            subtopics.into_iter().map(NameEntry::part).collect(),
        );
        Self {
            id,
            name,
            keywords,
            subject,
            named_by_user,
            taught,
            topic,
            dropped_keywords,
            former_names,
            subtopics,
        }
    }
}

pub(super) fn write_lessons(lessons: &[Lesson], arrays: &mut ArraysWriter) {
    let uses = || lessons.iter().flat_map(|lesson| &*lesson.terms);
    let terms = Lexicon::of_terms(uses().map(|used| &*used.term));
    let ids: foldhash::HashMap<&str, u32> = terms.ids().map(|id| (terms.get(id), id.0)).collect();
    let head = |lesson: &Lesson| [lesson.key, lesson.cluster as u64, lesson.terms.len() as u64];
    let traits = |used: &RememberedTerm| [used.times, used.is_early.into(), used.class as u8];
    arrays.matrix("lessons", &Array2::from(lessons.iter().map(head).collect::<Vec<_>>()));
    arrays.list("lessons.uses", &uses().map(|used| ids[&*used.term]).collect::<Vec<_>>());
    arrays.matrix("lessons.traits", &Array2::from(uses().map(traits).collect::<Vec<_>>()));
    arrays.list(
        "lessons.given",
        &lessons.iter().flat_map(|lesson| lesson.given.clone()).collect::<Vec<_>>(),
    );
    write_terms("lessons.terms", &terms, arrays);
    arrays.list(
        "lessons.settled",
        &lessons.iter().map(|lesson| u8::from(lesson.is_settled)).collect::<Vec<_>>(),
    );
    let said = lessons.iter().flat_map(|lesson| {
        lesson.statements.iter().map(|&Statement { source, words }| [lesson.key, source, words])
    });
    arrays.matrix("lessons.statements", &Array2::from(said.collect::<Vec<_>>()));
}

/// The lessons, without their terms and embeddings.
pub(super) fn read_lessons(
    arrays: &Arrays,
    clusters: &[Cluster],
    is_version_3: bool,
) -> Result<Vec<Lesson>, String> {
    let (said, settled) = match is_version_3 {
        true => (
            arrays.matrix::<u64>("lessons.statements", [None, Some(3)])?,
            arrays.list::<u8>("lessons.settled", None)?,
        ),
        false => Default::default(),
    };
    let mut said = said.rows().into_iter().peekable();
    let lesson = |(at, head): (usize, ndarray::ArrayView1<u64>)| {
        let own = std::iter::from_fn(|| said.next_if(|row| row[0] == head[0]));
        Some(Lesson {
            key: head[0],
            cluster: clusters.iter().find(|cluster| cluster.id as u64 == head[1])?.id,
            terms: Arc::default(),
            given: Vec::new(),
            is_settled: settled.get(at) == Some(&1),
            statements: own.map(|row| Statement { source: row[1], words: row[2] }).collect(),
        })
    };
    let heads = arrays.matrix::<u64>("lessons", [None, Some(3)])?;
    heads.rows().into_iter().enumerate().map(lesson).collect::<Option<_>>().ok_or_else(unsound)
}

/// Gives those lessons their terms, and their embeddings of `given_width`.
pub(super) fn read_content(
    arrays: &Arrays,
    lessons: &mut [Lesson],
    given_width: usize,
) -> Result<(), String> {
    let (terms, uses) =
        (read_terms("lessons.terms", arrays)?, arrays.list::<u32>("lessons.uses", None)?);
    let terms: Vec<Arc<str>> = terms.ids().map(|id| terms.get(id).into()).collect();
    let traits = arrays.matrix::<u8>("lessons.traits", [Some(uses.len()), Some(3)])?;
    let mut uses = uses.iter().enumerate().map(|(at, &term)| {
        let (term, traits) =
            (Arc::clone(terms.get(term as usize)?), shiwake_matrix::row(&traits, at));
        let class = *WordClass::ALL.get(usize::from(traits[2]))?;
        Some(RememberedTerm { term, times: traits[0], is_early: traits[1] > 0, class })
    });
    let mut given = arrays.list::<f32>("lessons.given", None)?.into_iter();
    let heads = arrays.matrix::<u64>("lessons", [None, Some(3)])?;
    for (lesson, &count) in lessons.iter_mut().zip(heads.column(2)).filter(|&(_, &count)| count > 0)
    {
        lesson.terms =
            (0..count).map(|_| uses.next()?).collect::<Option<_>>().ok_or_else(unsound)?;
        lesson.given =
            (0..given_width).map(|_| given.next()).collect::<Option<_>>().ok_or_else(unsound)?;
    }
    Ok(())
}

fn unsound() -> String {
    "its lessons do not add up".to_owned()
}
