//! The examples that a user gives: in a column, or in a folder.

use crate::articles::Articles;
use crate::column::Column;
use crate::result_fields::CORRECTION;
use crate::{Article, ClusterOptions, Error, Note, ReadOptions, Session};
use shiwake_corpus::{Corpus, Reservoir, Sampling, Values};

use shiwake_model::{Example, text_key};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Past the sampling limits, so many examples of each category are taught. The rest keep their label.
const EXAMPLES_PER_CATEGORY: Sampling = Sampling { max_articles: 500, max_megabytes: 8 };
#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// The label of each article of the corpus, if they have any.
    pub column: Option<Column>,
    /// Examples beside the sample.
    pub extras: Vec<Extra>,
    /// Each labelled article of the corpus that has a text.
    pub labelled: Vec<Labelled>,
    /// The folder that the extras came from.
    pub folder: Option<Arc<crate::collection::Collection>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Extra {
    pub article: Article,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The corpus, at this position.
    Corpus(usize),
    /// The sub-folder of this category.
    Folder(String),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Labelled {
    position: usize,
    key: u64,
    shown: u64,
}

impl Examples {
    /// Those that `options` name. A result that comes back with corrections names its own.
    /// None of them may be among the `outputs`.
    pub fn find(
        session: &Session,
        articles: &Articles,
        options: &ClusterOptions,
        outputs: &[PathBuf],
    ) -> Result<Option<Self>, Error> {
        let is_result = articles.shapes.iter().any(|shape| shape.is_result);
        let is_named = options.teach.as_ref().is_some_and(|teach| crate::fold(teach) == CORRECTION);
        let is_filled =
            (is_result || options.previous.is_some()) && !is_named && has_corrections(articles)?;
        let is_taken =
            is_filled && is_result && options.previous.is_some() && options.teach.is_none();
        if is_filled {
            session.note(if is_taken { Note::TookCorrections } else { Note::UnusedCorrections });
        }
        let Some(teach) = options.teach.as_deref().or(is_taken.then_some(CORRECTION)) else {
            return Ok(None);
        };
        Self::read(session, teach, articles, options, outputs).map(Some)
    }

    fn read(
        session: &Session,
        teach: &str,
        articles: &Articles,
        options: &ClusterOptions,
        outputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let is_column = articles.shapes.iter().any(|article| article.fields.get(teach).is_some());
        let least = if options.previous.is_some() { 1 } else { 2 };
        let examples = if !is_column && Path::new(teach).is_dir() {
            if options.embeddings.is_some() {
                return Err(Error::Embeddings(
                    "a folder of examples has no `embeddings`; `teach` by a column".to_owned(),
                ));
            }
            Self::of_folder(session, Path::new(teach), least, outputs)?
        } else {
            let is_result = articles.shapes.iter().any(|article| article.is_result);
            if is_result && shiwake_corpus::is_own_field(&crate::fold(teach)) {
                return Err(Error::Labels(format!(
                    "`teach` {teach}: shiwake wrote that column; put your own labels in the column correction"
                )));
            }
            let column = Column::read("teach", teach, articles)?;
            column.require_values("teach", least)?;
            Self::of_column(column, articles)?
        };
        let labels = examples.labels();
        let categories = labels
            .iter()
            .map(|example| example.label)
            .collect::<std::collections::HashSet<_>>()
            .len();
        session.note(Note::Taught { examples: labels.len(), categories });
        Ok(examples)
    }

    pub fn of_column(column: Column, articles: &Articles) -> Result<Self, Error> {
        let mut drawn: Vec<_> =
            column.values.iter().map(|_| Reservoir::new(EXAMPLES_PER_CATEGORY)).collect();
        let (mut labelled, is_correction) = (Vec::new(), crate::fold(&column.name) == CORRECTION);
        articles.for_each(|position, article| {
            // An empty text is no example of anything.
            if let Some(place) =
                column.place(position).filter(|_| !article.news().trim().is_empty())
            {
                let key = text_key(article.news());
                labelled.push(Labelled {
                    position,
                    key,
                    shown: article
                        .earlier_answer
                        .filter(|_| is_correction)
                        .map_or(0, |hash| u64::from(hash) + 1),
                });
                if articles.positions.binary_search(&position).is_err() {
                    drawn[place].offer(key, position, article.size(), article.clone());
                }
            }
            Ok(())
        })?;
        let drawn = drawn
            .into_iter()
            .map(Reservoir::finish)
            .flat_map(|(positions, articles)| positions.into_iter().zip(articles));
        let extras = drawn
            .map(|(position, article)| Extra { article, origin: Origin::Corpus(position) })
            .collect();
        Ok(Self { column: Some(column), extras, labelled, folder: None })
    }

    fn of_folder(
        session: &Session,
        folder: &Path,
        least: usize,
        outputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let options = ReadOptions { outputs: outputs.to_vec(), ..ReadOptions::default() };
        let corpus = Arc::new(Corpus::open(&[folder.to_owned()], options)?.into());
        let read = Articles::read(
            session,
            corpus,
            Sampling { max_articles: usize::MAX, max_megabytes: usize::MAX },
        )?;
        let mut values = Values::default();
        let category = |article: &Article| {
            let below = Path::new(&*article.source)
                .strip_prefix(crate::path_text(folder))
                .ok()
                .and_then(Path::parent);
            let name = below.and_then(|below| below.iter().next()).ok_or_else(|| {
                Error::Labels(format!(
                    "{}: an example must lie in a sub-folder named for its category",
                    article.source
                ))
            })?;
            Ok(values.add(&name.to_string_lossy()) as usize)
        };
        let categories: Vec<usize> =
            read.sample.iter().map(category).collect::<Result<_, Error>>()?;
        let names = values.names();
        if names.len() < least {
            return Err(Error::Labels(format!(
                "`teach` {}: it takes two or more sub-folders of examples",
                folder.display()
            )));
        }
        let extra = |(article, category): (Article, usize)| Extra {
            article,
            origin: Origin::Folder(names[category].clone()),
        };
        let mut extras: Vec<Extra> = read.sample.into_iter().zip(categories).map(extra).collect();
        extras.retain(|extra| !extra.article.news().trim().is_empty());
        Ok(Self { extras, folder: Some(read.corpus), ..Self::default() })
    }

    /// Every example with its position in the corpus, or its index among the extras of a folder.
    fn each(&self) -> impl Iterator<Item = (usize, Example<'_>)> {
        let of_corpus = self.labelled.iter().filter_map(|&Labelled { position, key, shown }| {
            Some((position, Example { key, shown, label: self.column.as_ref()?.value(position)? }))
        });
        let of_folder =
            self.extras.iter().enumerate().filter_map(|(at, extra)| match &extra.origin {
                Origin::Folder(label) => {
                    Some((at, Example { key: text_key(extra.article.news()), shown: 0, label }))
                }
                Origin::Corpus(_) => None,
            });
        of_corpus.chain(of_folder)
    }

    pub fn labels(&self) -> Vec<Example<'_>> {
        self.each().map(|(_, example)| example).collect()
    }

    /// Names the pairs of [`Self::labels`] at these indices.
    pub fn describe(&self, pairs: &[[usize; 2]], articles: &Articles) -> Vec<String> {
        let all: Vec<_> = self.each().collect();
        let describe = |index: usize| {
            let (at, Example { label, .. }) = all[index];
            match (&self.folder, articles.positions.binary_search(&at)) {
                (Some(_), _) => format!("{} ({label})", self.extras[at].article.id),
                (None, Ok(held)) => format!("{} ({label})", articles.sample[held].id),
                (None, Err(_)) => format!("article {} ({label})", at + 1),
            }
        };
        pairs.iter().map(|pair| pair.map(describe).join(" and ")).collect()
    }
}

/// Whether the user has filled in a correction.
fn has_corrections(articles: &Articles) -> Result<bool, Error> {
    let has_column = articles.shapes.iter().any(|shape| shape.fields.get(CORRECTION).is_some());
    Ok(has_column && !Column::read("teach", CORRECTION, articles)?.values.is_empty())
}
