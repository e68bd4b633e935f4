//! Progress, notes and timings, all on standard error.

use crate::wording::with_flags;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use shiwake_export::printable;
use shiwake_library::{Note, Observer, Progress};
use std::collections::HashSet;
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
    /// Runs of a comparison would each repeat a note.
    said: Mutex<HashSet<String>>,
}

impl Observer for Status {
    fn progress(&self, progress: Progress) {
        match progress {
            Progress::Stage(name) => {
                self.stages
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push((name, Instant::now()));
                self.bar.set_message(name);
            }
            Progress::Expect(articles) => {
                self.bar.set_position(0);
                articles.map_or_else(
                    || self.bar.unset_length(),
                    |count| self.bar.set_length(count as u64),
                );
            }
            Progress::Advance(articles) => self.bar.inc(articles as u64),
            _ => {}
        }
        if !self.quiet && self.shown.get().is_none() && self.started.elapsed() > PATIENCE {
            self.shown.get_or_init(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
    }

    fn note(&self, note: &Note) {
        if (!self.quiet || note.is_warning())
            && self.said.lock().unwrap_or_else(PoisonError::into_inner).insert(note.to_string())
        {
            self.warn(&with_flags(&note.to_string()));
        }
    }
}

impl Status {
    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{msg:10} {bar:30} {human_pos} {elapsed}");
        let (bar, started) = (
            ProgressBar::hidden().with_style(style.expect("the template is fixed")),
            Instant::now(),
        );
        Self {
            quiet,
            started,
            bar,
            shown: OnceLock::new(),
            stages: Mutex::new(vec![("start", started)]),
            said: Mutex::default(),
        }
    }

    /// Takes the bar off the terminal for good, before results are printed there.
    pub fn clear(&self) {
        self.shown.get_or_init(|| ());
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }

    pub fn say(&self, text: &str) {
        if !self.quiet {
            self.warn(text);
        }
    }

    /// A note that `--quiet` does not hold back.
    pub fn warn(&self, text: &str) {
        // A note that cannot be shown is no reason to lose the result.
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "shiwake: {}", printable(text)));
    }

    pub fn finish(&self, timings: bool) {
        self.clear();
        self.progress(Progress::Stage("end"));
        let mut totals: Vec<(&str, Duration)> = Vec::new();
        for pair in self.stages.lock().unwrap_or_else(PoisonError::into_inner).windows(2) {
            let (name, taken) = (pair[0].0, pair[1].1 - pair[0].1);
            match totals.iter_mut().find(|(other, _)| *other == name) {
                Some((_, total)) => *total += taken,
                None => totals.push((name, taken)),
            }
        }
        for (name, total) in totals.iter().filter(|_| timings) {
            self.warn(&format!("stage {name:10} {:8.3} s", total.as_secs_f64()));
        }
    }
}
