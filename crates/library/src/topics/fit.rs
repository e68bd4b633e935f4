//! Articles that have been sorted into topics.

use super::TopicRow;
use super::placing::Placements;
use super::row::RowMaker;
use crate::Sources;
use crate::articles::Articles;
use crate::column::Column;
use crate::{Assignment, Cluster, Error, Listing, Model, Note, Session, TermIndex};
use ndarray::Array2;
use shiwake_fitting::{ArticleIndex, Fitted};
use std::sync::{Arc, OnceLock};

/// The result of clustering articles, or of assigning them by a model.
#[derive(Debug)]
pub struct Fit {
    pub(crate) session: Session,
    pub(crate) articles: Arc<Articles>,
    pub(crate) fitted: Fitted,
    pub(super) placements: Placements,
    pub(super) by: Option<Column>,
    /// The column that gave the examples.
    pub(super) taught_by: Option<String>,
    duplicate_of: OnceLock<Vec<Option<usize>>>,
    pub(crate) sources: Sources,
}

impl Fit {
    pub(super) fn new(
        session: &Session,
        articles: &Arc<Articles>,
        fitted: Fitted,
        placements: Placements,
        sources: Sources,
    ) -> Self {
        Self {
            session: session.clone(),
            articles: Arc::clone(articles),
            fitted,
            placements,
            by: None,
            taught_by: None,
            sources,
            duplicate_of: OnceLock::new(),
        }
    }

    /// The session that made it.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The clusters, largest first.
    pub fn clusters(&self) -> &[Cluster] {
        self.fitted.learned().catalogue.clusters()
    }

    /// The number of articles.
    pub fn article_count(&self) -> usize {
        self.articles.total()
    }

    /// The cluster of each text, in order.
    pub fn assignments(&self) -> Vec<Assignment> {
        self.each_assignment().collect()
    }

    pub(crate) fn each_assignment(&self) -> impl Iterator<Item = Assignment> + Clone {
        self.placements.slots.iter().map(|&slot| slot.into())
    }

    pub(crate) fn assignment(&self, position: usize) -> Assignment {
        self.placements.slots[position].into()
    }

    /// For each text, the index of the earlier one that it repeats.
    pub fn duplicate_of(&self) -> &[Option<usize>] {
        let all = || {
            (0..self.articles.total())
                .map(|position| self.placements.duplicates.get(&position).copied())
                .collect()
        };
        self.duplicate_of.get_or_init(all)
    }

    /// Whether a saved model sorted the articles, and not a fit.
    pub fn is_assigned(&self) -> bool {
        self.fitted.choice().is_none()
    }

    /// Whether its articles came with the user's embeddings, which go by their order.
    pub fn uses_embeddings(&self) -> bool {
        self.fitted.learned().space.given_width().is_some()
    }

    /// Whether the model has learned the labels in this column.
    pub fn was_taught_by(&self, column: &str) -> bool {
        self.taught_by.as_ref().is_some_and(|own| crate::fold(own) == crate::fold(column))
    }

    /// Each article's point, if that was asked for. One with no usable term has zeros.
    pub fn points(&self) -> Option<&Array2<f32>> {
        self.placements.points.as_ref()
    }

    /// The model that sorts further articles into these clusters.
    pub fn model(&self) -> Model {
        self.session.run(|| Ok(self.fitted.model())).unwrap_or_else(|_| self.fitted.model())
    }

    /// Shows `visit` each article's row, in input order.
    ///
    /// # Errors
    /// As `visit`, or if an input that was too large to hold has changed since.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(TopicRow) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let maker = RowMaker::new(self.fitted.learned(), self.is_assigned());
        self.session.run(|| {
            self.session.begin("write", None)?;
            self.articles.for_each_with_original(
                &self.placements.duplicates,
                self.is_assigned(),
                |position, article, original| {
                    visit(maker.row(article, self.assignment(position), original))
                },
            )
        })
    }

    /// Shows `visit` an empty row for each set of columns in the input, so that a header can name them all.
    pub fn for_each_shape(&self, mut visit: impl FnMut(TopicRow)) {
        let maker = RowMaker::new(self.fitted.learned(), self.is_assigned());
        self.articles
            .shapes
            .iter()
            .for_each(|article| visit(maker.row(article, Assignment::default(), None)));
    }

    /// The articles for a report, each as `describe` sees its row, the position of the article that
    /// it repeats, its value under `by`, and its place on the map.
    ///
    /// # Errors
    /// If an input that was too large to hold has changed since.
    pub fn listing<T: Send>(
        &self,
        describe: impl Fn(TopicRow, Option<usize>, Option<&str>, Option<[f32; 2]>) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        self.session.run(|| {
            self.session.begin("report", None)?;
            let (articles, prepared) = (&self.articles, self.fitted.prepared());
            // The overview links to its typical articles, so a sample must hold them.
            let positions = articles.listed_positions(&self.session, self.typical().concat());
            let held: Vec<_> = positions
                .iter()
                .filter_map(|at| articles.positions.binary_search(at).ok())
                .map(ArticleIndex)
                .collect();
            let (places, index) = rayon::join(
                || self.fitted.map(&held),
                || {
                    TermIndex::new(
                        &prepared.lexicon,
                        held.iter().map(|&article| prepared.all_terms(article)),
                    )
                },
            );
            let (maker, mut places) =
                (RowMaker::new(self.fitted.learned(), self.is_assigned()), places.into_iter());
            articles.listing(
                &positions,
                Some(index),
                &self.fitted.learned().config,
                |position, article| {
                    let original = self.placements.duplicates.get(&position).copied();
                    let id = original
                        .and_then(|at| articles.positions.binary_search(&at).ok())
                        .map(|at| articles.unique_id(&articles.sample[at]));
                    let value = self.by.as_ref().and_then(|by| by.value(position));
                    describe(
                        maker.row(article, self.assignment(position), id.as_ref()),
                        original,
                        value,
                        places.next().flatten(),
                    )
                },
            )
        })
    }

    pub(crate) fn note_findings(&self) {
        let (session, learned) = (&self.session, self.fitted.learned());
        let (choice, changes) = (self.fitted.choice(), self.fitted.changes());
        let counts = [
            (self.placements.duplicates.len(), Note::Duplicates as fn(_) -> _),
            (learned.boilerplate.sentences(), Note::Footers),
        ];
        counts
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .for_each(|(count, note)| session.note(note(count)));
        choice
            .filter(|choice| choice.automatic)
            .inspect(|&choice| session.note(Note::ChoseK(choice.clone())));
        let is_absent = |topic: &&String| {
            learned.catalogue.named(topic).is_none_or(|cluster| cluster.topic.is_none())
        };
        let absent: Vec<String> = learned.config.topics.keys().filter(is_absent).cloned().collect();
        if !absent.is_empty() {
            session.note(Note::AbsentTopics(absent));
        }
        if let Some(changes) = changes {
            if !changes.quiet.is_empty() {
                session.note(Note::QuietTopics(changes.quiet.clone()));
            } else if !changes.is_refit
                && self.fitted.learning().changed == 0
                && changes.new.is_empty()
            {
                session.note(Note::ModelKept);
            }
            let (new, gone) = (changes.new.len(), changes.gone.len());
            session.note(Note::TopicChanges {
                kept: learned.catalogue.clusters().len() - new,
                new,
                gone,
            });
            let new = learned
                .catalogue
                .clusters()
                .iter()
                .filter(|cluster| changes.new.contains(&cluster.id));
            for (change, cluster) in
                new.map(|c| ("new", c)).chain(changes.gone.iter().map(|c| ("gone", c)))
            {
                session.note(Note::TopicChange {
                    change,
                    id: cluster.id,
                    name: cluster.name.clone(),
                });
            }
        }
    }
}

impl crate::Sourced for Fit {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}
