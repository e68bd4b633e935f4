//! One pass over a corpus: gathers articles into batches, and decides what bad input does.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::reader::{Reader, read_text_file};
use super::{Corpus, Outcome, Room};
use crate::{Article, Error, Format, Skipped, input::Input};

/// The articles of a [`Corpus`], in order and in batches that are never empty.
///
/// An error comes after the articles that precede it, and ends the pass.
pub struct Batches<'a> {
    corpus: &'a Corpus,
    unopened: &'a [Input],
    current: Option<(&'a Input, Reader<'a>)>,
    batch: Vec<Article>,
    room: Room,
    good: u64,
    bad: u64,
    left_out: usize,
    failure: Option<Error>,
    ended: bool,
}

impl<'a> Batches<'a> {
    pub(super) fn new(corpus: &'a Corpus) -> Self {
        Self {
            corpus,
            unopened: &corpus.listing.inputs,
            current: None,
            batch: Vec::new(),
            room: Room::BATCH,
            good: 0,
            bad: 0,
            left_out: 0,
            failure: None,
            ended: false,
        }
    }

    fn fill(&mut self) -> Result<(), Error> {
        while self.room.is_left() {
            let input = self.current.as_ref().map(|(input, _)| *input).or(self.unopened.first());
            let Some(input) = input else {
                self.ended = true;
                return self.check_totals();
            };
            if input.is_live() && !self.batch.is_empty() {
                return Ok(());
            }
            if let Some((_, mut reader)) = self.current.take() {
                match reader.read(self.room) {
                    Ok(None) => {}
                    Ok(Some(outcomes)) => {
                        self.current = Some((input, reader));
                        outcomes.into_iter().try_for_each(|outcome| self.accept(input, outcome))?;
                    }
                    Err(error) if self.corpus.options.skip_bad && error.is_bad_data() => {
                        self.leave_out(input, format!("{error} (nothing after it was read)"), true);
                    }
                    Err(error) => self.accept(input, Outcome::Bad(error))?,
                }
            } else if is_text_file(input) {
                self.read_text_files()?;
            } else {
                self.unopened = &self.unopened[1..];
                match Reader::open(input, &self.corpus.options) {
                    Ok(reader) => self.current = Some((input, reader)),
                    Err(error) => self.accept(input, Outcome::Bad(error))?,
                }
            }
        }
        Ok(())
    }

    fn read_text_files(&mut self) -> Result<(), Error> {
        let (inputs, room, options) = (self.unopened, self.room, &self.corpus.options);
        // Threads claim files in order and stop when the batch is full, so no size is asked for.
        let bytes = AtomicUsize::new(0);
        let mut outcomes: Vec<_> = (inputs.iter().take(room.articles).enumerate())
            .take_while(|(_, input)| is_text_file(input) && bytes.load(Relaxed) < room.bytes)
            .fuse()
            .par_bridge()
            .map_init(Vec::new, |buffer, (at, input)| {
                let outcome = read_text_file(input, options, buffer).unwrap_or_else(Outcome::Bad);
                if let Outcome::Article(article) = &outcome {
                    bytes.fetch_add(article.text.len(), Relaxed);
                }
                (at, outcome)
            })
            .collect();
        outcomes.sort_unstable_by_key(|(at, _)| *at);
        self.unopened = &inputs[outcomes.len()..];
        outcomes.into_iter().try_for_each(|(at, outcome)| self.accept(&inputs[at], outcome))
    }

    fn accept(&mut self, input: &Input, outcome: Outcome) -> Result<(), Error> {
        let (reason, bad) = match outcome {
            Outcome::Article(article) => {
                self.good += 1;
                self.room.take(article.text.len());
                self.batch.push(article);
                return Ok(());
            }
            Outcome::NotAnArticle(reason) => (reason, false),
            // A stray spreadsheet in a folder is bad input; one that was named lacks a flag.
            Outcome::Bad(error)
                if !error.is_bad_data()
                    && (input.named || !matches!(error, Error::NoTextColumn { .. })) =>
            {
                return Err(error);
            }
            Outcome::Bad(error) if self.corpus.options.skip_bad => (error.to_string(), true),
            Outcome::Bad(error) => return Err(Error::Skippable(Box::new(error))),
        };
        self.leave_out(input, reason, bad);
        Ok(())
    }

    fn leave_out(&mut self, input: &Input, reason: String, bad: bool) {
        self.bad += u64::from(bad);
        self.left_out += 1;
        // Every pass leaves out the same things in the same order, so a count tells what is new.
        let mut listed = self.corpus.left_out();
        if listed.len() < self.left_out {
            listed.push(Skipped { path: input.place.source.to_string(), reason, bad });
        }
    }

    fn check_totals(&self) -> Result<(), Error> {
        if self.bad > self.good {
            let first = self.corpus.left_out().iter().find(|skipped| skipped.bad).cloned();
            let first = first.map(|skipped| skipped.reason).unwrap_or_default();
            return Err(Error::MostlyBad { bad: self.bad, good: self.good, first });
        }
        if self.good == 0 && self.corpus.needs_articles {
            let inputs = self.corpus.listing.inputs.iter().take(3);
            let paths: Vec<_> = inputs.map(|input| input.place.to_string()).collect();
            return Err(Error::NoArticles { path: paths.join(", ") });
        }
        Ok(())
    }
}

fn is_text_file(input: &Input) -> bool {
    input.format == Some(Format::Text)
}

impl Iterator for Batches<'_> {
    type Item = Result<Vec<Article>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.room = Room::BATCH;
        if !self.ended
            && let Err(error) = self.fill()
        {
            self.failure = Some(error);
            self.ended = true;
        }
        if self.batch.is_empty() {
            return self.failure.take().map(Err);
        }
        Some(Ok(std::mem::take(&mut self.batch)))
    }
}
