//! The clusters and what they were taught, as they are stored.

use super::space::{read_terms, write_terms};
use crate::catalogue::Statement;
use crate::{Cluster, Lesson, RememberedTerm, Subtopic};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_files::{Arrays, ArraysWriter};
use shiwake_tokenizer::{Lexicon, TermId, WordClass};
use shiwake_topics::{Keyword, Subject};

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
    let uses = || lessons.iter().flat_map(|lesson| &lesson.terms);
    let terms = Lexicon::of_terms(uses().map(|used| used.term.as_str()));
    let head = |lesson: &Lesson| [lesson.key, lesson.cluster as u64, lesson.terms.len() as u64];
    let traits = |used: &RememberedTerm| [used.times, used.is_early.into(), used.class as u8];
    arrays.matrix("lessons", &Array2::from(lessons.iter().map(head).collect::<Vec<_>>()));
    arrays.list(
        "lessons.uses",
        &uses().filter_map(|used| Some(terms.find(&used.term)?.0)).collect::<Vec<_>>(),
    );
    arrays.matrix("lessons.traits", &Array2::from(uses().map(traits).collect::<Vec<_>>()));
    arrays.list(
        "lessons.given",
        &lessons.iter().flat_map(|lesson| lesson.given.clone()).collect::<Vec<_>>(),
    );
    write_terms("lessons.terms", &terms, arrays);
    let said = lessons.iter().flat_map(|lesson| {
        lesson.statements.iter().map(|&Statement { source, words }| [lesson.key, source, words])
    });
    arrays.matrix("lessons.statements", &Array2::from(said.collect::<Vec<_>>()));
}

pub(super) fn read_lessons(
    arrays: &Arrays,
    clusters: &[Cluster],
    given_width: Option<usize>,
    has_statements: bool,
) -> Result<Vec<Lesson>, String> {
    let (terms, uses) =
        (read_terms("lessons.terms", arrays)?, arrays.list::<u32>("lessons.uses", None)?);
    let traits = arrays.matrix::<u8>("lessons.traits", [Some(uses.len()), Some(3)])?;
    let mut uses = uses.iter().zip(traits.rows()).map(|(&term, traits)| {
        let term = ((term as usize) < terms.len()).then(|| terms.get(TermId(term)).to_owned())?;
        let class = *WordClass::ALL.get(usize::from(traits[2]))?;
        Some(RememberedTerm { term, times: traits[0], is_early: traits[1] > 0, class })
    });
    let mut given = arrays.list::<f32>("lessons.given", None)?.into_iter();
    let said = has_statements
        .then(|| arrays.matrix::<u64>("lessons.statements", [None, Some(3)]))
        .transpose()?
        .unwrap_or_default();
    let mut said = said.rows().into_iter().peekable();
    let lesson = |head: ndarray::ArrayView1<u64>| {
        let terms: Vec<_> = (0..head[2]).map(|_| uses.next()?).collect::<Option<_>>()?;
        let width = given_width.filter(|_| !terms.is_empty()).unwrap_or(0);
        let given = (0..width).map(|_| given.next()).collect::<Option<_>>()?;
        let cluster = clusters.iter().find(|cluster| cluster.id as u64 == head[1])?.id;
        let statements = std::iter::from_fn(|| said.next_if(|row| row[0] == head[0]))
            .map(|row| Statement { source: row[1], words: row[2] });
        Some(Lesson { key: head[0], cluster, terms, given, statements: statements.collect() })
    };
    let heads = arrays.matrix::<u64>("lessons", [None, Some(3)])?;
    heads
        .rows()
        .into_iter()
        .map(lesson)
        .collect::<Option<_>>()
        .ok_or("its lessons do not add up".to_owned())
}
