//! Sorting articles as they arrive.

use super::TopicRow;
use super::placing::DUPLICATE_WINDOW;
use super::row::RowMaker;
use crate::articles::{Original, SeenIds, texts};
use crate::{Error, Input, Model, Progress, Session};
use shiwake_reprints::Finder;

impl Session {
    /// As [`Self::assign`], but it hands `visit` each batch of rows as soon as a pipe has brought
    /// them, and holds none.
    ///
    /// # Errors
    /// As [`Self::assign`], or as `visit`.
    pub fn assign_as_read(
        &self,
        mut input: Input,
        model: &Model,
        mut visit: impl FnMut(&[TopicRow]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.run(|| {
            let learned = model.as_ref();
            learned.check_given(None, 0)?;
            input.options.lines_on_pipes = true;
            let (corpus, maker, mut finder) = (
                input.under(model.config()).sparing_open_outputs().stream()?,
                RowMaker::new(learned, true),
                Finder::new(DUPLICATE_WINDOW),
            );
            let mut ids = SeenIds::default();
            self.begin("assign", None)?;
            for batch in corpus.batches() {
                let batch = batch?;
                let texts = texts(&batch);
                let counted = model.count(&texts)?;
                let assignments = learned.place(&texts, &counted, None)?.assignments;
                let original = |(print, article): (shiwake_reprints::Print, &crate::Article)| {
                    ids.add(article);
                    let print = print.about(article.subject.map_or(0, |subject| subject.likely));
                    learned
                        .config
                        .reprints
                        .duplicates
                        .then(|| finder.original_of(print, Original::of(article)))
                        .flatten()
                        .map(|original| ids.name(&original))
                };
                let originals: Vec<_> =
                    counted.prints.into_iter().zip(&batch).map(original).collect();
                let rows = batch.iter().zip(assignments).zip(&originals);
                visit(
                    &rows
                        .map(|((article, found), original)| {
                            maker.row(article, found, original.as_ref())
                        })
                        .collect::<Vec<_>>(),
                )?;
                self.progress(Progress::Advance(batch.len()))?;
            }
            self.note_reading(&corpus);
            Ok(())
        })
    }
}
