//! From articles to the sketches that stories are found by.

use super::reprints::{Mark, mark};
use crate::articles::Articles;
use crate::{Article, Config, Error, Progress, Session, Tokenizer};
use shiwake_reprints::Boilerplate;
use shiwake_stories::{Sketch, Words, opening};
use shiwake_tokenizer::Tokenized;

/// One of each for every article.
pub(crate) struct Sketched {
    pub sketches: Vec<Sketch>,
    pub marks: Vec<Mark>,
}

pub(crate) struct Sketcher<'s> {
    session: &'s Session,
    tokenizer: Tokenizer,
    removes_footers: bool,
    /// The nouns of all that it has sketched.
    pub words: Words,
}

impl<'s> Sketcher<'s> {
    pub fn new(session: &'s Session, config: &Config) -> Result<Self, Error> {
        let tokenizer = Tokenizer::new(&config.tokenizer)?;
        Ok(Self {
            session,
            tokenizer,
            removes_footers: config.reprints.footers,
            words: Words::default(),
        })
    }

    /// Sketches articles without the footers that they share.
    pub fn sketch_alone(&mut self, articles: &[&Article]) -> Result<Sketched, Error> {
        let (openings, mut tokenized) = self.tokenize(articles)?;
        self.remove_footers(&mut tokenized);
        Ok(self.sketched(&openings, &tokenized))
    }

    /// Goes through a source a batch at a time. `choose` gives the places in each of the articles
    /// to sketch, and `take` is handed those with their sketches.
    pub fn sketch_source<S>(
        &mut self,
        source: &Articles,
        state: &mut S,
        choose: impl Fn(&mut S, &[Article]) -> Result<Vec<usize>, Error>,
        take: impl Fn(&mut S, &[Article], Sketched),
    ) -> Result<(), Error> {
        fn chosen<'a>(batch: &'a [Article], places: &[usize]) -> Vec<&'a Article> {
            places.iter().map(|&at| &batch[at]).collect()
        }
        if source.is_whole() {
            let places = choose(state, &source.sample)?;
            take(state, &source.sample, self.sketch_alone(&chosen(&source.sample, &places))?);
            return Ok(());
        }
        let mut footers = None;
        source.for_each_batch(|_, batch| {
            let articles = chosen(batch, &choose(state, batch)?);
            if footers.is_none() && !articles.is_empty() {
                let (_, mut sample) = self.tokenize(&source.sample.iter().collect::<Vec<_>>())?;
                footers = Some(self.remove_footers(&mut sample));
                self.session.progress(Progress::Expect(Some(source.total())))?;
            }
            let (openings, mut tokenized) = self.tokenize(&articles)?;
            footers.iter().for_each(|footers| drop(footers.strip(&mut tokenized)));
            take(state, batch, self.sketched(&openings, &tokenized));
            Ok(())
        })
    }

    fn tokenize<'a>(&self, articles: &[&'a Article]) -> Result<(Vec<&'a str>, Tokenized), Error> {
        let (session, openings): (_, Vec<&str>) =
            (self.session, articles.iter().map(|article| opening(article.news())).collect());
        let go_on = || session.progress(Progress::Advance(1)).is_ok();
        let tokenized = self.tokenizer.tokenize_with(&openings, &[], &go_on);
        session.progress(Progress::Advance(0))?;
        Ok((openings, tokenized?))
    }

    fn remove_footers(&self, tokenized: &mut Tokenized) -> Boilerplate {
        if self.removes_footers { Boilerplate::remove(tokenized) } else { Boilerplate::default() }
    }

    fn sketched(&mut self, openings: &[&str], tokenized: &Tokenized) -> Sketched {
        Sketched {
            sketches: Sketch::all(openings, tokenized, &mut self.words),
            marks: tokenized.documents.iter().map(mark).collect(),
        }
    }
}
