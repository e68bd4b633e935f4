//! A corpus that has been fitted, whole or on a sample, and the pass that gives every article
//! its cluster.

use crate::Context;
use crate::flags::texts;
use crate::output::text::counted;
use anyhow::{Result, ensure};
use serde_json::Value;
use shiwake_corpus::{Article, Corpus, Sample};
use shiwake_pipeline::{Assignment, Config, Fit, Model, Subtopics};

/// One article's result.
pub struct Placed<'a> {
    pub article: &'a Article,
    pub assignment: Assignment,
    /// The id of the article that it repeats.
    pub duplicate_of: Option<&'a Value>,
}

pub struct Clustered {
    pub corpus: Corpus,
    pub sample: Sample,
    pub fit: Fit,
    pub subtopics: Option<Subtopics>,
    assignments: Vec<Assignment>,
}

impl Clustered {
    /// Reads `corpus`, showing `visit` every article, and fits.
    pub fn new(
        corpus: Corpus,
        config: &Config,
        previous: Option<&Model>,
        context: &Context,
        mut visit: impl FnMut(&Article),
    ) -> Result<Self> {
        let status = &context.status;
        let mut read = 0;
        let sample = Sample::draw(&corpus, config.sampling, config.clustering.seed, |article| {
            visit(article);
            read += 1;
            if read % 1024 == 0 {
                status.count(read);
            }
        })?;
        status.note_skipped(&corpus.skipped());
        if !sample.is_whole() {
            status.note(format!(
                "fitting on a sample of {} out of {}, and streaming the rest; duplicates and word lists are checked in the sample only",
                counted(sample.articles.len(), "article"),
                sample.total
            ));
        }
        status.expect(sample.articles.len());
        let fit = Fit::new(&texts(&sample.articles), config, previous, &|progress| {
            status.progress(progress)
        })?;
        status.note_prepared(fit.prepared());
        status.note_choice(fit.choice());
        if let absent @ [_, ..] = &fit.absent_topics()[..] {
            status.note(format!("[topics]: no article is about {}", absent.join(", ")));
        }
        if let ([only], true) = (&sample.articles[..], sample.is_whole())
            && only.row.is_none()
            && only.text.contains('\n')
        {
            status.note("the input is one article; if each line is one, add --input-format lines");
        }
        Ok(Self { assignments: fit.assignments(), corpus, sample, fit, subtopics: None })
    }

    pub fn split_into_subtopics(&mut self) -> Result<()> {
        let subtopics = self.fit.subtopics(&texts(&self.sample.articles))?;
        self.assignments = self.fit.assignments_within(&subtopics);
        self.subtopics = Some(subtopics);
        Ok(())
    }

    /// The result of the article at `index` in the sample.
    pub fn sampled(&self, index: usize) -> Placed<'_> {
        let articles = &self.sample.articles;
        let duplicate_of = self.fit.duplicate_of()[index].map(|original| &articles[original].id);
        Placed { article: &articles[index], assignment: self.assignments[index], duplicate_of }
    }

    /// Shows `visit` every article of the corpus, in order, a batch at a time.
    pub fn for_each_batch(
        &self,
        context: &Context,
        mut visit: impl FnMut(&[Placed]) -> Result<()>,
    ) -> Result<()> {
        if self.sample.is_whole() {
            return visit(
                &(0..self.sample.total).map(|index| self.sampled(index)).collect::<Vec<_>>(),
            );
        }
        context.status.stage("assign");
        context.status.expect(self.sample.total);
        let model = self.fit.model_without_novelty();
        let mut start = 0;
        for batch in self.corpus.batches() {
            let batch = batch?;
            let in_sample =
                |offset: usize| self.sample.positions.binary_search(&(start + offset)).ok();
            let others = (0..batch.len()).filter(|&offset| in_sample(offset).is_none());
            let others: Vec<&str> = others.map(|offset| batch[offset].text.as_str()).collect();
            let mut assignments =
                model.assign_within(&others, self.subtopics.as_ref())?.into_iter();
            let place = |(offset, article)| match in_sample(offset) {
                Some(index) => self.sampled(index),
                None => Placed {
                    article,
                    assignment: assignments.next().unwrap_or_default(),
                    duplicate_of: None,
                },
            };
            visit(&batch.iter().enumerate().map(place).collect::<Vec<_>>())?;
            context.status.advance(batch.len());
            start += batch.len();
        }
        ensure!(
            start == self.sample.total,
            "the input changed while it was read: {} articles, then {start}",
            self.sample.total
        );
        Ok(())
    }
}
