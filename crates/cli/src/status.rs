//! Progress, notes and timings, all on standard error.

use crate::output::text::{counted, printable};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use shiwake_corpus::Skipped;
use shiwake_pipeline::{Prepared, Progress};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// A run that is over sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Status {
    quiet: bool,
    started: Instant,
    bar: ProgressBar,
    shown: OnceLock<()>,
    stages: Mutex<Vec<(&'static str, Instant)>>,
}

impl Status {
    pub fn new(quiet: bool) -> Self {
        let style =
            ProgressStyle::with_template("{msg:10} {bar:30} {human_pos}/{human_len} {elapsed}");
        let bar = ProgressBar::hidden().with_style(style.expect("the template is fixed"));
        let started = Instant::now();
        Self {
            quiet,
            started,
            bar,
            shown: OnceLock::new(),
            stages: Mutex::new(vec![("start", started)]),
        }
    }

    pub fn stage(&self, name: &'static str) {
        self.stages.lock().unwrap_or_else(PoisonError::into_inner).push((name, Instant::now()));
        self.bar.set_message(name);
    }

    /// Starts the bar again, for this many articles.
    pub fn expect(&self, articles: usize) {
        self.bar.set_position(0);
        self.bar.set_length(articles as u64);
    }

    /// Shows a running count, where the total is not known.
    pub fn count(&self, articles: usize) {
        self.bar.set_length(articles as u64);
        self.advance(articles.saturating_sub(self.bar.position() as usize));
    }

    pub fn advance(&self, articles: usize) {
        self.bar.inc(articles as u64);
        if !self.quiet && self.shown.get().is_none() && self.started.elapsed() > PATIENCE {
            self.shown.get_or_init(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }

    pub fn progress(&self, progress: Progress) {
        match progress {
            Progress::Stage(name) => {
                if name == "tokenize" {
                    self.bar.set_position(0);
                }
                self.stage(name);
            }
            Progress::Text => self.advance(1),
        }
    }

    /// Takes the bar off the terminal for good, before results are printed there.
    pub fn clear(&self) {
        self.shown.get_or_init(|| ());
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    pub fn note(&self, text: impl AsRef<str>) {
        if !self.quiet {
            self.warn(text);
        }
    }

    /// A note that `--quiet` does not hold back.
    pub fn warn(&self, text: impl AsRef<str>) {
        // A note that cannot be shown is no reason to lose the result.
        let _ =
            self.bar.suspend(|| writeln!(io::stderr(), "shiwake: {}", printable(text.as_ref())));
    }

    pub fn note_skipped(&self, skipped: &[Skipped]) {
        let (bad, other): (Vec<_>, Vec<_>) = skipped.iter().partition(|skipped| skipped.bad);
        bad.iter().for_each(|skipped| self.warn(format!("left out {}", skipped.reason)));
        let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
        other
            .iter()
            .for_each(|skipped| by_reason.entry(&skipped.reason).or_default().push(&skipped.path));
        let describe = |(reason, paths): (&str, Vec<&str>)| {
            format!("{} ({reason})", first_few(paths.into_iter()))
        };
        let groups: Vec<String> = by_reason.into_iter().map(describe).collect();
        if !groups.is_empty() {
            self.note(format!("skipped {}", first_few(groups.iter().map(String::as_str))));
        }
    }

    pub fn note_unmatched(&self, unmatched: &[(&str, String)]) {
        for entries in unmatched.chunk_by(|a, b| a.0 == b.0) {
            let words = first_few(entries.iter().map(|(_, word)| word.as_str()));
            self.note(format!("tokenizer.{}: never matched: {words}", entries[0].0));
        }
    }

    /// What a user who set no filter might still miss.
    pub fn note_omissions(&self, prepared: &Prepared) {
        self.note_unmatched(&prepared.unmatched);
        if prepared.is_sampled {
            self.note(format!(
                "fitting on a sample of {}",
                counted(prepared.originals.len(), "article")
            ));
        }
    }

    pub fn note_prepared(&self, prepared: &Prepared) {
        self.note_omissions(prepared);
        let duplicates = prepared.reprints.duplicate_of.iter().flatten().count();
        if duplicates > 0 {
            self.note(format!(
                "found {}, each counted once with its original",
                counted(duplicates, "near-duplicate")
            ));
        }
        let footers = prepared.reprints.boilerplate.sentences();
        if footers > 0 {
            self.note(format!(
                "ignored {} that many articles share",
                counted(footers, "footer line")
            ));
        }
    }

    pub fn note_choice(&self, choice: &shiwake_clustering::Choice) {
        let close: Vec<String> = choice.close.iter().map(usize::to_string).collect();
        let rivals = match (&choice.candidates[..], close.is_empty()) {
            ([], _) => String::new(),
            (_, true) => " (no other came close)".to_owned(),
            (_, false) => format!(" ({} came close)", close.join(", ")),
        };
        if choice.automatic {
            self.note(format!("chose k = {}{rivals}; -k sets it", choice.chosen));
        }
    }

    pub fn finish(&self, timings: bool) {
        self.clear();
        self.stage("end");
        let mut totals: Vec<(&str, Duration)> = Vec::new();
        for pair in self.stages.lock().unwrap_or_else(PoisonError::into_inner).windows(2) {
            let (name, taken) = (pair[0].0, pair[1].1 - pair[0].1);
            match totals.iter_mut().find(|(other, _)| *other == name) {
                Some((_, total)) => *total += taken,
                None => totals.push((name, taken)),
            }
        }
        for (name, total) in totals.iter().filter(|_| timings) {
            self.warn(format!("stage {name:10} {:8.3} s", total.as_secs_f64()));
        }
    }
}

/// The first items, and how many more there are.
pub fn first_few<'a>(items: impl ExactSizeIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 12;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
