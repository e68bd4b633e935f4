//! The terms of articles, and the vocabulary that a fit would use.

use crate::Sources;
use crate::articles::{Articles, texts};
use crate::topics::Fitter;
use crate::{Cell, Config, Error, Input, Progress, Session, Tokenizer};
use serde::Serialize;
use shiwake_corpus::Sampling;
use shiwake_fitting::{Prepared, TermChoice};
use shiwake_tokenizer::TermId;
use std::io::Write;
use std::sync::Arc;

/// One article's terms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TermRow<'a> {
    /// Its id.
    pub id: &'a Cell,
    /// In text order. A compound follows its parts.
    pub terms: Vec<&'a str>,
}

/// A term that a fit uses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct KeptTerm<'a> {
    /// Its column in the matrix, from 0.
    pub index: usize,
    /// The term, as the corpus mostly spells it.
    pub term: &'a str,
    /// The number of articles that have it.
    pub df: u32,
    /// ln(N/df).
    pub idf: f64,
}

/// A term that a fit does not use.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DroppedTerm<'a> {
    /// The term, as the corpus mostly spells it.
    pub term: &'a str,
    /// The number of articles that have it.
    pub df: u32,
    /// ln(N/df).
    pub idf: f64,
    /// The config key that removed it, or `too rare`.
    pub dropped_by: &'static str,
}

/// The result of [`Session::vocabulary`].
#[derive(Debug)]
pub struct Vocabulary {
    session: Session,
    prepared: Arc<Prepared>,
    choice: TermChoice,
    config: Config,
    pub(crate) sources: Sources,
}

impl Session {
    /// Shows `visit` each article's terms, in input order.
    ///
    /// # Errors
    /// If the input cannot be read or the config is wrong, or as `visit`.
    pub fn tokenize(
        &self,
        input: Input,
        config: &Config,
        mut visit: impl FnMut(TermRow) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.run(|| {
            let (tokenizer, corpus) =
                (Tokenizer::new(&config.tokenizer)?, input.sparing_open_outputs().open()?);
            let mut unmatched = tokenizer.unmatched(&Default::default());
            self.begin("tokenize", None)?;
            for batch in corpus.batches() {
                let batch = batch?;
                let tokenized = tokenizer.tokenize(&texts(&batch))?;
                unmatched.retain(|(_, word)| tokenized.lexicon.find(word).is_none());
                batch.iter().enumerate().try_for_each(|(at, article)| {
                    visit(TermRow { id: &article.id, terms: tokenized.terms_of(at).collect() })
                })?;
                self.progress(Progress::Advance(batch.len()))?;
            }
            self.note_reading(&corpus);
            self.note_unmatched(&unmatched);
            Ok(())
        })
    }

    /// The terms that a fit on all of the articles would keep and drop.
    ///
    /// # Errors
    /// If the input cannot be read, or the config is wrong.
    pub fn vocabulary(&self, input: Input, config: &Config) -> Result<Vocabulary, Error> {
        self.run(|| {
            let mut config = config.clone();
            config.sampling = Sampling { max_articles: usize::MAX, max_megabytes: usize::MAX };
            let articles = Articles::read(self, Arc::new(input.open()?), config.sampling)?;
            let sources = Sources::of(&articles.corpus, &config);
            let prepared = Fitter::new(self, Arc::new(articles)).prepare(&config, None)?;
            let choice = TermChoice::new(&prepared, &prepared.frequencies, &config)?;
            Ok(Vocabulary { session: self.clone(), prepared, choice, config, sources })
        })
    }
}

impl Vocabulary {
    /// The number of articles counted: those with a term, less duplicates.
    pub fn articles(&self) -> usize {
        self.prepared.frequencies.articles
    }

    fn kept_terms(&self) -> Result<&[TermId], Error> {
        self.choice.failure.clone().map_or(Ok(&self.choice.kept), |failure| Err(failure.into()))
    }

    /// The kept terms, in the order of the matrix's columns.
    ///
    /// # Errors
    /// If the filters leave none.
    pub fn kept(&self) -> Result<Vec<KeptTerm<'_>>, Error> {
        let Prepared { lexicon, frequencies, .. } = &*self.prepared;
        let describe = |(index, &term)| KeptTerm {
            index,
            term: lexicon.shown(term),
            df: frequencies.df(term),
            idf: frequencies.idf(term),
        };
        Ok(self.kept_terms()?.iter().enumerate().map(describe).collect())
    }

    /// The others, by code point.
    pub fn dropped(&self) -> Vec<DroppedTerm<'_>> {
        let Prepared { lexicon, frequencies, stopped, .. } = &*self.prepared;
        let unused =
            frequencies.terms().filter(|term| self.choice.kept.binary_search(term).is_err());
        let unused =
            unused.map(|term| (term, frequencies.df(term), self.choice.reason(Some(term))));
        let mut dropped: Vec<_> = unused
            .chain(stopped.iter().map(|(&term, &df)| (term, df, "tokenizer.stop_words")))
            .collect();
        dropped.sort_unstable();
        dropped
            .into_iter()
            .map(|(term, df, dropped_by)| DroppedTerm {
                term: lexicon.shown(term),
                df,
                idf: frequencies.idf_at(df),
                dropped_by,
            })
            .collect()
    }

    /// Writes the document-term matrix in Matrix Market format. Its rows are the articles in input order.
    ///
    /// # Errors
    /// If the filters leave no term, or writing fails.
    pub fn write_matrix(&self, out: &mut impl Write) -> Result<(), Error> {
        let (prepared, kept) = (&self.prepared, self.kept_terms()?);
        let matrix = self.session.run(|| {
            let (vocabulary, columns) = shiwake_vocabulary::Vocabulary::new(
                &prepared.lexicon,
                kept,
                &prepared.frequencies,
                &self.config.vocabulary,
            );
            Ok(vocabulary.matrix(
                &prepared.counts_of(&prepared.texts().collect::<Vec<_>>()),
                &columns,
                shiwake_embedding::USAGE_DAMPING,
            ))
        })?;
        Ok(matrix.write_matrix_market(out)?)
    }
}

impl crate::Sourced for Vocabulary {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}
