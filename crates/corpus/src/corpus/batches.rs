//! One pass over a corpus: gathers articles into batches, and decides what bad input does.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::outcome::{Outcome, Room};
use super::reader::{Reader, is_small, read_small};
use crate::{Article, Error, Note, Place, ReadOptions, Skipped, input::Input};
use std::sync::{Mutex, PoisonError};

/// What a pass has found beside its articles.
#[derive(Default)]
pub(super) struct Findings {
    pub left_out: Vec<Skipped>,
    pub notes: Vec<Note>,
    /// The number of outcomes that it has come through.
    progress: u64,
}

pub(super) struct Batches<'a> {
    inputs: &'a [Input],
    options: &'a ReadOptions,
    findings: &'a Mutex<Findings>,
    needs_articles: bool,
    unopened: &'a [Input],
    current: Option<(&'a Input, Reader<'a>)>,
    batch: Vec<Article>,
    room: Room,
    good: u64,
    bad: u64,
    progress: u64,
    failure: Option<Error>,
    ended: bool,
}

impl<'a> Batches<'a> {
    pub(super) fn new(
        inputs: &'a [Input],
        options: &'a ReadOptions,
        findings: &'a Mutex<Findings>,
        needs_articles: bool,
    ) -> Self {
        Self {
            inputs,
            options,
            findings,
            needs_articles,
            unopened: inputs,
            current: None,
            batch: Vec::new(),
            room: Room::BATCH,
            good: 0,
            bad: 0,
            progress: 0,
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
                    Err(error) if self.options.skip_bad && error.is_bad_data() => {
                        self.leave_out(input, format!("{error} (nothing after it was read)"), true);
                    }
                    Err(error) => self.accept(input, Outcome::Bad(error))?,
                }
            } else if is_small(input) {
                self.read_small_files()?;
            } else {
                self.unopened = &self.unopened[1..];
                match Reader::open(input, self.options) {
                    Ok(reader) => self.current = Some((input, reader)),
                    Err(error) => self.accept(input, Outcome::Bad(error))?,
                }
            }
        }
        Ok(())
    }

    fn read_small_files(&mut self) -> Result<(), Error> {
        let (inputs, room, options) = (self.unopened, self.room, self.options);
        // Threads claim files in order and stop when the batch is full, so no size is asked for.
        let bytes = AtomicUsize::new(0);
        let mut outcomes: Vec<_> = (inputs.iter().take(room.articles).enumerate())
            .take_while(|(_, input)| is_small(input) && bytes.load(Relaxed) < room.bytes)
            .fuse()
            .par_bridge()
            .map_init(Vec::new, |buffer, (at, input)| {
                let read =
                    read_small(input, options, buffer).unwrap_or_else(|e| vec![Outcome::Bad(e)]);
                bytes.fetch_add(read.iter().map(Outcome::size).sum(), Relaxed);
                (at, read)
            })
            .collect();
        outcomes.sort_unstable_by_key(|(at, _)| *at);
        self.unopened = &inputs[outcomes.len()..];
        let mut each =
            outcomes.into_iter().flat_map(|(at, read)| read.into_iter().map(move |one| (at, one)));
        each.try_for_each(|(at, outcome)| self.accept(&inputs[at], outcome))
    }

    fn accept(&mut self, input: &Input, outcome: Outcome) -> Result<(), Error> {
        let (reason, bad) = match outcome {
            Outcome::Article(article) => {
                self.add(article);
                return Ok(());
            }
            Outcome::Note(note) => {
                self.note(note);
                return Ok(());
            }
            Outcome::NotAnArticle(reason) => (reason, false),
            // A stray spreadsheet in a folder is bad input; one that was named lacks a setting.
            Outcome::Bad(error)
                if !error.is_bad_data()
                    && (input.named
                        || !matches!(
                            error,
                            Error::NoTextColumn { .. } | Error::NoHeader { .. }
                        )) =>
            {
                return Err(error);
            }
            Outcome::Bad(error) if self.options.skip_bad => (error.to_string(), true),
            Outcome::Bad(error) => return Err(Error::Skippable(Box::new(error))),
        };
        self.leave_out(input, reason, bad);
        Ok(())
    }

    fn add(&mut self, mut article: Article) {
        if article.id.is_blank() {
            article.id = match article.row {
                Some(row) if self.inputs.len() == 1 => row.into(),
                _ => article.locator().into(),
            };
        }
        self.options.zone.iter().for_each(|zone| article.move_to(zone));
        if let Some(example) = article.unread_date.clone() {
            let place = Place {
                source: article.source.clone(),
                sheet: article.sheet.clone(),
                line: article.row,
            };
            self.note(Note::UnreadDates { place, count: 1, example });
        }
        self.good += 1;
        self.room.take(article.size());
        self.batch.push(article);
    }

    /// Every pass finds the same things in the same order, so a count tells what is new.
    fn record(&mut self, add: impl FnOnce(&mut Findings)) {
        self.progress += 1;
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        if findings.progress < self.progress {
            findings.progress = self.progress;
            add(&mut findings);
        }
    }

    fn note(&mut self, note: Note) {
        self.record(|findings| {
            if !findings.notes.iter_mut().any(|earlier| earlier.absorb(&note)) {
                findings.notes.push(note);
            }
        });
    }

    fn leave_out(&mut self, input: &Input, reason: String, bad: bool) {
        self.bad += u64::from(bad);
        let skipped = Skipped { path: input.place.source.to_string(), reason, bad };
        self.record(|findings| findings.left_out.push(skipped));
    }

    fn check_totals(&self) -> Result<(), Error> {
        if self.bad > self.good {
            let findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
            let first = findings.left_out.iter().find(|skipped| skipped.bad).cloned();
            let first = first.map(|skipped| skipped.reason).unwrap_or_default();
            return Err(Error::MostlyBad { bad: self.bad, good: self.good, first });
        }
        if self.good == 0 && self.needs_articles {
            let inputs = self.inputs.iter().take(3);
            let paths: Vec<_> = inputs.map(|input| input.place.to_string()).collect();
            return Err(Error::NoArticles { path: paths.join(", ") });
        }
        Ok(())
    }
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
