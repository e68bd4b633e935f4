//! The articles that are nearest to one, or to a text.

use crate::Sources;
use crate::articles::texts;
use crate::{Cell, Date, Embeddings, Error, Fit, Model, Note, rounded};
use serde::Serialize;
use shiwake_matrix::{dot, row, squared_length};
use shiwake_model::{Coordinates, Learned, Located};
use shiwake_vocabulary::{Columns, Counts};

/// The share of the similarity that comes from the very terms in common. Points alone know the
/// subject, and not the story.
const TERM_SHARE: f32 = 0.5;

/// What to find the neighbours of.
#[derive(Clone, Copy, Debug)]
pub enum Query<'a> {
    /// The article with this id. Where none has it and it reads like Japanese, it is a text.
    Id(&'a str),
    /// The article at this position, from 0.
    Position(usize),
    /// A text.
    Text(&'a str),
}

/// One near article.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its id.
    pub id: Cell,
    /// Up to 1, for the same terms.
    pub similarity: f64,
    /// Its title.
    pub title: String,
    /// Its day.
    pub date: Option<Date>,
    /// Its address.
    pub url: Option<String>,
    /// Its cluster's number.
    pub cluster: Option<usize>,
    /// Its position in the input, from 0.
    pub position: usize,
}

/// The result of [`Fit::similar`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Similar {
    /// The title or text that was asked about.
    pub query: String,
    /// Nearest first.
    pub neighbours: Vec<Neighbour>,
    pub(crate) sources: Sources,
}

/// Articles, described in both ways.
struct Described {
    located: Located,
    terms: shiwake_matrix::SparseMatrix,
}

impl Described {
    fn new(
        learned: &Learned,
        counts: &[&Counts],
        columns: &Columns,
        given: Option<ndarray::Array2<f32>>,
    ) -> Self {
        // Neighbours are wanted as they are, not as smoothing makes them.
        let space = &learned.space;
        let located =
            space.locate_unsmoothed(counts, columns, given.as_ref().map(|given| given.view()));
        Self { located, terms: space.matrix(counts, columns) }
    }

    fn similarity(&self, at: usize, query: &Self, term_share: f32) -> f32 {
        let (own, asked) = (self.terms.row(at), query.terms.row(0));
        let shared = own.iter().filter_map(|(column, x)| {
            Some(x * asked[asked.binary_search_by_key(column, |e| e.0).ok()?].1)
        });
        let by_terms =
            shared.sum::<f32>() / (squared_length(own) * squared_length(asked)).sqrt().max(1e-9);
        match (&self.located.rows, &query.located.rows) {
            (Coordinates::Dense(a), Coordinates::Dense(b)) => {
                term_share * by_terms + (1.0 - term_share) * dot(row(a, at), row(b, 0))
            }
            _ => by_terms,
        }
    }
}

impl Fit {
    /// The `count` articles that are nearest to `query`. `embeddings` are those that the fit had.
    ///
    /// # Errors
    /// If no article has the id, or the query has no known term, or it is a text and the fit needs embeddings.
    pub fn similar(
        &self,
        query: Query,
        count: usize,
        embeddings: Option<&Embeddings>,
    ) -> Result<Similar, Error> {
        self.session.run(|| {
            let (own, text) = self.resolve(query)?;
            let (model, prepared) =
                (Model::from(self.fitted.learned().clone()), self.fitted.prepared());
            let learned = model.as_ref();
            let given = |positions: &[usize]| {
                embeddings
                    .map(|all| Ok::<_, Error>(all.select(&self.articles, positions)?.rows))
                    .transpose()
            };
            let describe = |texts: &[&str], given: Option<ndarray::Array2<f32>>| {
                learned.check_given(given.as_ref().map(|given| given.view()), texts.len())?;
                let counted = model.count(texts)?;
                let columns = learned.space.vocabulary.columns(&counted.lexicon);
                Ok::<_, Error>(Described::new(
                    learned,
                    &counted.counts.iter().collect::<Vec<_>>(),
                    &columns,
                    given,
                ))
            };
            let asked =
                describe(&[&text], own.map(|position| given(&[position])).transpose()?.flatten())?;
            if asked.terms.entries() == 0 && embeddings.is_none() {
                return Err(Error::Request(format!(
                    "no term of {:?} is in these articles",
                    crate::clip(&text, 40)
                )));
            }
            let term_share = if learned.space.embedding.as_ref().is_some_and(|e| !e.uses_terms()) {
                0.0
            } else {
                TERM_SHARE
            };
            let mut best: Vec<(f32, usize)> = Vec::new();
            self.articles.for_each_batch(|start, batch| {
                let positions: Vec<usize> = (start..start + batch.len()).collect();
                let described = if self.articles.is_whole() {
                    let held: Vec<_> = prepared.texts().skip(start).take(batch.len()).collect();
                    Described::new(
                        learned,
                        &prepared.counts_of(&held),
                        self.fitted.columns(),
                        given(&positions)?,
                    )
                } else {
                    describe(&texts(batch), given(&positions)?)?
                };
                let others = positions
                    .iter()
                    .filter(|&&at| Some(at) != own && self.assignment(at).cluster.is_some());
                best.extend(
                    others.map(|&at| (described.similarity(at - start, &asked, term_share), at)),
                );
                best.sort_by(|a, b| b.0.total_cmp(&a.0));
                best.truncate(count);
                Ok(())
            })?;
            best.sort_by_key(|&(_, position)| position);
            let articles = self
                .articles
                .fetch(&best.iter().map(|&(_, position)| position).collect::<Vec<_>>())?;
            let describe =
                |((similarity, position), article): ((f32, usize), crate::Article)| Neighbour {
                    similarity: rounded(similarity),
                    title: article.title().into_owned(),
                    cluster: self.assignment(position).cluster,
                    id: article.handle(),
                    date: article.date,
                    url: article.url,
                    position,
                };
            let mut neighbours: Vec<Neighbour> =
                best.into_iter().zip(articles).map(describe).collect();
            neighbours.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
            Ok(Similar {
                query: crate::Article::new("", text).title().into_owned(),
                neighbours,
                sources: self.sources.clone(),
            })
        })
    }

    /// The position of the article that is asked about, if it is one, and its text.
    fn resolve(&self, query: Query) -> Result<(Option<usize>, String), Error> {
        match query {
            Query::Text(text) => Ok((None, crate::news_of(text))),
            Query::Position(at) if at < self.articles.total() => {
                Ok((Some(at), self.articles.fetch(&[at])?[0].news().to_owned()))
            }
            Query::Position(at) => {
                Err(Error::Request(format!("there is no article at position {at}")))
            }
            Query::Id(id) => match self.articles.find(id)? {
                Some((position, article)) => Ok((Some(position), article.news().to_owned())),
                None if id.is_ascii() || id.contains(['/', '.', '_']) => Err(Error::Request(
                    format!("{}; to look for a text, use `text`", self.articles.lacks(id)),
                )),
                None => {
                    self.session.note(Note::TakenAsText(id.to_owned()));
                    Ok((None, id.to_owned()))
                }
            },
        }
    }
}

impl crate::Sourced for Similar {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}
