//! The one way from articles to a fit. Fits that can share their counts do.

use super::placing::Placements;
use super::{AssignOptions, ClusterOptions, Examples, Fit};
use crate::articles::{Articles, texts};
use crate::{Config, Embeddings, Error, Model, Note, Session, Tokenizer};
use shiwake_fitting::{Fitted, Prepared, Request, Texts};
use std::sync::Arc;

pub(crate) struct Bench<'s> {
    session: &'s Session,
    pub articles: Arc<Articles>,
    prepared: Option<Arc<Prepared>>,
}

impl<'s> Bench<'s> {
    pub fn new(session: &'s Session, articles: Arc<Articles>) -> Self {
        Self { session, articles, prepared: None }
    }

    /// Whether `config` can run without reading and tokenizing again.
    pub fn is_ready_for(&self, config: &Config) -> bool {
        self.articles.sampling == config.sampling
            && self.prepared.as_ref().is_some_and(|prepared| prepared.serves(config))
    }

    /// The counts of the sample and of the `examples` beside it.
    pub fn prepare(
        &mut self,
        config: &Config,
        previous: Option<&Model>,
        examples: Option<&Examples>,
    ) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = self.prepared.as_ref().filter(|_| self.is_ready_for(config)) {
            return Ok(Arc::clone(prepared));
        }
        self.prepared = None;
        let session = self.session;
        if self.articles.sampling != config.sampling {
            self.articles = Arc::new(Articles::read(
                session,
                Arc::clone(&self.articles.corpus),
                config.sampling,
            )?);
        }
        if !self.articles.is_whole() {
            session.note(Note::Sampled {
                fitted: self.articles.sample.len(),
                total: self.articles.total(),
            });
        }
        let texts = self.texts(examples);
        session.begin("tokenize", Some(texts.len()))?;
        let prepared = Prepared::new(Texts::ToFit(&texts, previous), config, session)?;
        if self.articles.is_whole() {
            session.note_unmatched(&prepared.unmatched);
        }
        if prepared.lacks_vectors {
            session.note(Note::LacksVectors(config.embedding.vectors.display().to_string()));
        }
        Ok(Arc::clone(self.prepared.insert(Arc::new(prepared))))
    }

    fn texts<'t>(&'t self, examples: Option<&'t Examples>) -> Vec<&'t str> {
        let extras =
            examples.iter().flat_map(|examples| &examples.extras).map(|extra| extra.article.news());
        texts(&self.articles.sample).into_iter().chain(extras).collect()
    }

    fn given(
        &self,
        embeddings: Option<&Embeddings>,
        examples: Option<&Examples>,
    ) -> Result<Option<shiwake_fitting::Given>, Error> {
        let extras = examples
            .iter()
            .flat_map(|examples| &examples.extras)
            .filter_map(|extra| extra.origin.as_ref().ok());
        let positions: Vec<usize> = self.articles.positions.iter().chain(extras).copied().collect();
        embeddings
            .map(|embeddings| {
                embeddings.check(self.articles.total()).map(|()| embeddings.select(&positions))
            })
            .transpose()
    }

    pub fn fit(
        &mut self,
        config: &Config,
        options: &ClusterOptions,
        examples: Option<&Examples>,
    ) -> Result<Fit, Error> {
        self.given(options.embeddings.as_ref(), examples)?;
        let previous = options.previous.as_ref();
        let prepared = self.prepare(config, previous, examples)?;
        let (texts, column) =
            (self.texts(examples), examples.and_then(|examples| examples.column.as_ref()));
        let of_sample = self.articles.positions.iter().map(|&position| column?.value(position));
        let labels: Vec<_> = of_sample
            .chain(examples.iter().flat_map(|all| all.extras.iter().map(|extra| all.label(extra))))
            .collect();
        let given = self.given(options.embeddings.as_ref(), examples)?;
        let request = Request {
            texts: &texts,
            labels: &labels,
            previous,
            given,
            subtopics: options.subtopics,
            split: &options.split,
        };
        let fitted = Fitted::new(prepared, config, request, self.session)?;

        let extras =
            examples.iter().flat_map(|examples| &examples.extras).map(|extra| &extra.article);
        let all: Vec<_> = self.articles.sample.iter().chain(extras).collect();
        let describe = |at: shiwake_fitting::ArticleIndex| {
            format!("{} ({})", all[at.0].id, labels[at.0].unwrap_or_default())
        };
        let conflicts: Vec<String> =
            fitted.conflicts.iter().map(|pair| pair.map(describe).join(" and ")).collect();
        if !conflicts.is_empty() {
            self.session.note(Note::Conflicts(conflicts));
        }
        let mut placements = Placements::new(
            self.session,
            &self.articles,
            &fitted,
            &texts,
            options.embeddings.as_ref(),
            options.points,
        )?;
        column.inspect(|column| placements.keep_labels(column, &fitted));
        if !self.articles.is_whole() {
            let tokenizer = Tokenizer::new(&config.tokenizer)?;
            let unmatched = tokenizer.unmatched(&fitted.prepared.lexicon).into_iter();
            self.session.note_unmatched(
                &unmatched.filter(|entry| placements.unmatched.contains(entry)).collect::<Vec<_>>(),
            );
        }
        Ok(Fit::new(self.session, &self.articles, fitted, placements))
    }

    pub fn apply(&self, model: &Model, options: &AssignOptions) -> Result<Fit, Error> {
        let (texts, given) = (self.texts(None), self.given(options.embeddings.as_ref(), None)?);
        model.as_ref().check_given(given.as_ref().map(|given| given.rows.view()), texts.len())?;
        self.session.begin("tokenize", Some(texts.len()))?;
        let prepared = Prepared::new(Texts::ToAssign(&texts, model), model.config(), self.session)?;
        let fitted = Fitted::of_model(Arc::new(prepared), model, given)?;
        let placements = Placements::new(
            self.session,
            &self.articles,
            &fitted,
            &texts,
            options.embeddings.as_ref(),
            options.points,
        )?;
        Ok(Fit::new(self.session, &self.articles, fitted, placements))
    }
}
