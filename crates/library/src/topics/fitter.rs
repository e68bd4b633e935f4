//! Fits articles, or applies a model to them. It keeps their counted terms for the next fit.

use super::placing::Placements;
use super::teaching::Origin;
use super::{AssignOptions, ClusterOptions, Examples, Fit};
use crate::articles::{Articles, texts};
use crate::{Config, Embeddings, Error, Model, Note, Session, Sources, Tokenizer};
use shiwake_fitting::{Fitted, Given, Prepared, Purpose, Request};
use std::sync::Arc;

pub(crate) struct Fitter<'s> {
    session: &'s Session,
    pub articles: Arc<Articles>,
    prepared: Option<Arc<Prepared>>,
    /// Whether its fits are only scored.
    is_for_trials: bool,
}

impl<'s> Fitter<'s> {
    pub fn new(session: &'s Session, articles: Arc<Articles>) -> Self {
        Self { session, articles, prepared: None, is_for_trials: false }
    }

    pub fn for_trials(session: &'s Session, articles: Arc<Articles>) -> Self {
        Self { is_for_trials: true, ..Self::new(session, articles) }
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
        examples: Option<&Examples>,
    ) -> Result<Arc<Prepared>, Error> {
        if let Some(prepared) = self.prepared.as_ref().filter(|_| self.is_ready_for(config)) {
            return Ok(Arc::clone(prepared));
        }
        self.prepared = None;
        if self.articles.sampling != config.sampling {
            let corpus = Arc::clone(&self.articles.corpus);
            self.articles = Arc::new(Articles::read(self.session, corpus, config.sampling)?);
        }
        let prepared = Prepared::new(&self.begin(examples)?, Purpose::Fit, config, self.session)?;
        self.note_unmatched(&prepared);
        Ok(Arc::clone(self.prepared.insert(Arc::new(prepared))))
    }

    /// What a sample lacks may be among the rest, which is only known once they are placed.
    fn note_unmatched(&self, prepared: &Prepared) {
        if self.articles.is_whole() {
            self.session.note_unmatched(&prepared.unmatched);
        }
    }

    /// Tells the user that tokenizing begins, and gives the texts.
    fn begin<'t>(&'t self, examples: Option<&'t Examples>) -> Result<Vec<&'t str>, Error> {
        if !self.articles.is_whole() {
            self.session.note(Note::Sampled {
                fitted: self.articles.sample.len(),
                total: self.articles.total(),
            });
        }
        let texts = self.texts(examples);
        self.session.begin("tokenize", Some(texts.len())).map(|()| texts)
    }

    fn texts<'t>(&'t self, examples: Option<&'t Examples>) -> Vec<&'t str> {
        let extras =
            examples.iter().flat_map(|examples| &examples.extras).map(|extra| extra.article.news());
        texts(&self.articles.sample).into_iter().chain(extras).collect()
    }

    /// The embedding of each of those texts.
    fn given(
        &self,
        embeddings: Option<&Embeddings>,
        examples: Option<&Examples>,
    ) -> Result<Option<Given>, Error> {
        let Some(embeddings) = embeddings else { return Ok(None) };

        let mut positions = self.articles.positions.clone();
        for extra in examples.iter().flat_map(|examples| &examples.extras) {
            if let Origin::Corpus(position) = extra.origin {
                positions.push(position);
            }
        }
        embeddings.select(&self.articles, &positions).map(Some)
    }

    fn request<'r>(
        &self,
        texts: &'r [&'r str],
        options: &'r ClusterOptions,
        examples: Option<&'r Examples>,
    ) -> Result<Request<'r>, Error> {
        Ok(Request {
            texts,
            examples: examples.map(Examples::labels).unwrap_or_default(),
            is_k_given: options.settings.gives("clustering.k"),
            given: self.given(options.embeddings.as_ref(), examples)?,
            subtopics: options.subtopics,
            split: &options.split,
            is_trial: self.is_for_trials,
        })
    }

    pub fn fit(
        &mut self,
        config: &Config,
        options: &ClusterOptions,
        examples: Option<&Examples>,
    ) -> Result<Fit, Error> {
        let (session, embeddings) = (self.session, options.embeddings.as_ref());
        embeddings.map(|embeddings| embeddings.select(&self.articles, &[])).transpose()?;
        let fitted = match &options.previous {
            Some(previous) => {
                let texts = self.begin(examples)?;
                let request = self.request(&texts, options, examples)?;
                let fitted = Fitted::continuing(previous, config, &request, session)?;
                self.note_unmatched(fitted.prepared());
                fitted
            }
            None => {
                let (prepared, texts) = (self.prepare(config, examples)?, self.texts(examples));
                Fitted::new(prepared, config, &self.request(&texts, options, examples)?, session)?
            }
        };
        examples.inspect(|examples| self.note_learning(&fitted, examples));
        if fitted.prepared().lacks_vectors {
            session.note(Note::LacksVectors(config.embedding.vectors.display().to_string()));
        }
        let placements =
            Placements::new(session, &self.articles, &fitted, embeddings, options.points)?;
        if !self.articles.is_whole() {
            let mut unmatched =
                Tokenizer::new(&config.tokenizer)?.unmatched(&fitted.prepared().lexicon);
            unmatched.retain(|entry| placements.unmatched.contains(entry));
            session.note_unmatched(&unmatched);
        }
        let folder = examples.and_then(|examples| examples.folder.clone());
        let sources = Sources::of(&self.articles.corpus, config)
            .and_corpus(folder)
            .and_embeddings(embeddings);
        let mut fit = Fit::new(session, &self.articles, fitted, placements, sources);
        fit.taught_by = examples.and_then(|examples| Some(examples.column.as_ref()?.name.clone()));
        Ok(fit)
    }

    fn note_learning(&self, fitted: &Fitted, examples: &Examples) {
        let learning = fitted.learning();
        if !learning.conflicts.is_empty() {
            self.session
                .note(Note::Conflicts(examples.describe(&learning.conflicts, &self.articles)));
        }
        if !learning.renamed.is_empty() {
            self.session.note(Note::FormerNames(learning.renamed.clone()));
        }
        if learning.repeated > 0 {
            self.session.note(Note::TaughtBefore(learning.repeated));
        }
    }

    pub fn apply(&self, model: &Model, options: &AssignOptions) -> Result<Fit, Error> {
        let (session, embeddings) = (self.session, options.embeddings.as_ref());
        let (texts, given) = (self.texts(None), self.given(embeddings, None)?);
        model.as_ref().check_given(given.as_ref().map(|given| given.rows.view()), texts.len())?;
        session.begin("tokenize", Some(texts.len()))?;
        let prepared = Prepared::new(&texts, Purpose::Place(model), model.config(), session)?;
        let fitted = Fitted::of_model(Arc::new(prepared), model, given)?;
        let placements =
            Placements::new(session, &self.articles, &fitted, embeddings, options.points)?;
        let sources = Sources::of(&self.articles.corpus, model.config()).and_embeddings(embeddings);
        Ok(Fit::new(session, &self.articles, fitted, placements, sources))
    }
}
