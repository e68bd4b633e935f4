//! The examples that a user gives: in a column, or in a folder.

use crate::articles::Articles;
use crate::column::Column;
use crate::{Article, ClusterOptions, Error, Note, ReadOptions, Session};
use shiwake_corpus::{Corpus, Reservoir, Sampling, Values};
use shiwake_model::text_key;
use std::path::Path;
use std::sync::Arc;

/// Past the sampling limits, so many examples of each category are taught. The rest keep their label.
const EXAMPLES_PER_CATEGORY: Sampling = Sampling { max_articles: 500, max_megabytes: 8 };

#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// The label of each article of the corpus, if they have any.
    pub column: Option<Column>,
    /// Examples beside the sample.
    pub extras: Vec<Extra>,
}

#[derive(Clone, Debug)]
pub(crate) struct Extra {
    pub article: Article,
    /// Its position in the corpus, or else its label.
    pub origin: Result<usize, String>,
}

impl Examples {
    pub fn read(
        session: &Session,
        teach: &str,
        articles: &Articles,
        options: &ClusterOptions,
    ) -> Result<Self, Error> {
        let is_column = articles.shapes.iter().any(|article| article.fields.get(teach).is_some());
        let least = if options.previous.is_some() { 1 } else { 2 };
        let examples = if !is_column && Path::new(teach).is_dir() {
            if options.embeddings.is_some() {
                return Err(Error::Embeddings(
                    "a folder of examples has no `embeddings`; `teach` by a column".to_owned(),
                ));
            }
            Self::of_folder(session, Path::new(teach), least)?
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
        let labels: Vec<&str> = match &examples.column {
            Some(column) => {
                (0..articles.total()).filter_map(|position| column.value(position)).collect()
            }
            None => examples.extras.iter().filter_map(|extra| examples.label(extra)).collect(),
        };
        let categories = labels.iter().collect::<std::collections::HashSet<_>>().len();
        session.note(Note::Taught { examples: labels.len(), categories });
        Ok(examples)
    }

    pub fn of_column(column: Column, articles: &Articles) -> Result<Self, Error> {
        let mut drawn: Vec<_> =
            column.values.iter().map(|_| Reservoir::new(EXAMPLES_PER_CATEGORY)).collect();
        if !articles.is_whole() {
            articles.for_each(|position, article| {
                if let Some(place) = column
                    .place(position)
                    .filter(|_| articles.positions.binary_search(&position).is_err())
                {
                    drawn[place].offer(
                        text_key(article.news()),
                        position,
                        article.size(),
                        article.clone(),
                    );
                }
                Ok(())
            })?;
        }
        let extras = drawn
            .into_iter()
            .map(Reservoir::finish)
            .flat_map(|(positions, articles)| positions.into_iter().zip(articles));
        Ok(Self {
            extras: extras
                .map(|(position, article)| Extra { article, origin: Ok(position) })
                .collect(),
            column: Some(column),
        })
    }

    fn of_folder(session: &Session, folder: &Path, least: usize) -> Result<Self, Error> {
        let corpus = Arc::new(Corpus::open(&[folder.to_owned()], ReadOptions::default())?);
        let read = Articles::read(session, corpus, Sampling::default())?;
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
            origin: Err(names[category].clone()),
        };
        Ok(Self {
            column: None,
            extras: read.sample.into_iter().zip(categories).map(extra).collect(),
        })
    }

    pub fn label<'s>(&'s self, extra: &'s Extra) -> Option<&'s str> {
        match &extra.origin {
            Ok(position) => self.column.as_ref()?.value(*position),
            Err(label) => Some(label),
        }
    }
}
