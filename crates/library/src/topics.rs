//! Sorting articles into topics: by a fit, or by a model.

mod fit;
mod fitter;
mod placing;
mod row;
mod stream;
mod summary;
mod teaching;

pub use fit::Fit;
pub(crate) use fitter::Fitter;
pub use row::TopicRow;
pub use summary::{ClusterSummary, Gone, SubtopicSummary, TopicSummary, Typical};
pub(crate) use teaching::Examples;

use crate::articles::Articles;
use crate::column::Column;
use crate::{Embeddings, Error, Input, Model, Note, Session, Settings};
use std::sync::Arc;

/// What [`Session::cluster`] is asked for.
#[derive(Clone, Debug, Default)]
pub struct ClusterOptions {
    /// The config.
    pub settings: Settings,
    /// A model to carry on. With `teach` or `split` it is corrected, in its own space. Otherwise it
    /// is fitted again, if the articles are enough for that. Its topics stay, under their numbers.
    pub previous: Option<Model>,
    /// A column whose filled cells are examples, or a folder with one sub-folder of them per category.
    pub teach: Option<String>,
    /// The numbers of clusters to divide in two.
    pub split: Vec<usize>,
    /// Whether to split large clusters into named sub-topics.
    pub subtopics: bool,
    /// A column to count the clusters against; or `folder`, `prefix`, `date`, `week`, `month` or `year`.
    pub by: Option<String>,
    /// The user's own embeddings, to cluster on.
    pub embeddings: Option<Embeddings>,
    /// Whether to keep every article's point, for [`Fit::points`].
    pub points: bool,
}

/// What [`Session::assign`] is asked for. The fields are those of [`ClusterOptions`].
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "see above")]
pub struct AssignOptions {
    pub by: Option<String>,
    pub embeddings: Option<Embeddings>,
    pub points: bool,
}

impl Session {
    /// Sorts articles into topics. The same texts and settings give the same result, in any order.
    ///
    /// # Errors
    /// If the input cannot be read, the settings are wrong, or they cannot be met by these articles.
    pub fn cluster(&self, input: Input, options: &ClusterOptions) -> Result<Fit, Error> {
        self.run(|| {
            let config = match &options.previous {
                Some(previous) => options.settings.resolve_continuing(Some(previous))?,
                None => input.settings(&options.settings)?.resolve_continuing(None)?,
            };
            let outputs = input.options.outputs.clone();
            let corpus =
                input.under(&config).reserving(options.teach.iter().chain(&options.by)).open()?;
            let articles = Arc::new(Articles::read(self, Arc::new(corpus), config.sampling)?);
            let by = options.by.as_ref().map(|by| Column::read("by", by, &articles)).transpose()?;
            let examples = Examples::find(self, &articles, options, &outputs)?;
            if let ([only], true) = (&articles.sample[..], articles.is_whole())
                && only.row.is_none()
                && only.text.contains('\n')
            {
                self.note(Note::OneArticle);
            }
            let mut fit = Fitter::new(self, articles).fit(&config, options, examples.as_ref())?;
            fit.by = by;
            fit.note_findings();
            Ok(fit)
        })
    }

    /// Sorts articles into the clusters of a model. Plain text on a pipe is one article per line.
    ///
    /// # Errors
    /// If the input cannot be read, or the model needs other embeddings.
    pub fn assign(
        &self,
        mut input: Input,
        model: &Model,
        options: &AssignOptions,
    ) -> Result<Fit, Error> {
        self.run(|| {
            input.options.lines_on_pipes = true;
            let corpus = input.under(model.config()).reserving(&options.by).stream()?.spooled()?;
            let articles =
                Arc::new(Articles::read(self, Arc::new(corpus), model.config().sampling)?);
            let by = options.by.as_ref().map(|by| Column::read("by", by, &articles)).transpose()?;
            let mut fit = Fitter::new(self, articles).apply(model, options)?;
            fit.by = by;
            Ok(fit)
        })
    }
}
