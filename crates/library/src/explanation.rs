//! Why one article is where it is.

use crate::Sources;
use crate::{Article, Cell, Error, Fit, Model, rounded};
use ndarray::Array2;
use serde::Serialize;
use shiwake_fitting::TermChoice;
use shiwake_model::{Batch, Coordinates, Learned};
use shiwake_vocabulary::{Count, Counts};
use std::collections::HashMap;

/// Each pull costs a pass over the article, so only its heaviest terms get one.
const MAX_PULLS: usize = 300;

/// One term of an article.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TermReport {
    /// The term.
    pub term: String,
    /// How often the article has it.
    pub count: u32,
    /// How many fitted articles have it, where that is known.
    pub df: Option<u32>,
    /// Its value in the article's row.
    pub weight: f64,
    /// How much of the article's lead over the runner-up goes if the term is left out.
    pub pull: Option<f64>,
    /// Why it plays no part, if it does not.
    pub dropped_by: Option<&'static str>,
}

/// An article's way to its cluster.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Its id.
    pub id: Cell,
    /// Its cluster's number.
    pub cluster: Option<usize>,
    /// That cluster's name.
    pub cluster_name: Option<String>,
    /// The cosine to the cluster's centre.
    pub fit: Option<f64>,
    /// The runner-up.
    pub second: Option<usize>,
    /// Its name.
    pub second_name: Option<String>,
    /// The article's title.
    pub title: String,
    /// Its distinct terms, strongest pull first.
    pub terms: Vec<TermReport>,
    /// Its point. Without an embedding it is empty, and the terms' weights are the vector.
    pub vector: Vec<f64>,
    /// The sentences that were removed as footers.
    pub footers: Vec<String>,
    /// The probability that the cluster is right, where the model was taught.
    pub confidence: Option<f64>,
    /// Whether it fits no cluster.
    pub novel: bool,
    /// Whether it is there because the user said so.
    pub is_example: bool,
    #[serde(skip)]
    pub(crate) sources: Sources,
}

impl Fit {
    /// Explains where an article is. `id` is its id, the end of its path, or its file and row.
    ///
    /// # Errors
    /// If no article has that id, or several have, or the clusters rest on the user's embeddings.
    pub fn explain(&self, id: &str) -> Result<Explanation, Error> {
        self.session.run(|| {
            let (_, article) =
                self.articles.find(id)?.ok_or_else(|| Error::Request(self.articles.lacks(id)))?;
            let model = Model::from(self.fitted.learned().clone());
            let mut explanation =
                Explanation { sources: self.sources.clone(), ..explain(&model, &article)? };
            if !self.is_assigned() {
                let prepared = self.fitted.prepared();
                let choice = TermChoice::new(prepared, &prepared.frequencies, model.config())?;
                for report in
                    explanation.terms.iter_mut().filter(|report| report.dropped_by == Some(UNKNOWN))
                {
                    let term = prepared.find(&report.term);
                    (report.df, report.dropped_by) = (
                        Some(term.map_or(0, |term| prepared.frequencies.df(term))),
                        Some(choice.reason(term)),
                    );
                }
            }
            Ok(explanation)
        })
    }
}

const UNKNOWN: &str = "not in the model";

fn explain(model: &Model, article: &Article) -> Result<Explanation, Error> {
    let (learned, texts) = (model.as_ref(), [article.news()]);
    let (counted, whole) = (model.count(&texts)?, model.tokenizer()?.tokenize(&texts)?);
    let placed = learned.place(&texts, &counted, None)?;
    let (found, counts, vocabulary) =
        (placed.assignments[0], &counted.counts[0], &learned.space.vocabulary);
    let columns = vocabulary.columns(&counted.lexicon);
    let weights: HashMap<u32, f32> =
        learned.space.matrix(&[counts], &columns).row(0).iter().copied().collect();
    let weight = |count: &Count| columns.of(count.term).map(|column| weights[&column]);

    let mut heaviest: Vec<Count> =
        counts.iter().copied().filter(|count| weight(count).is_some()).collect();
    heaviest.sort_by(|a, b| weight(b).unwrap_or(0.0).total_cmp(&weight(a).unwrap_or(0.0)));
    heaviest.truncate(MAX_PULLS);
    let variants: Vec<Counts> = heaviest
        .iter()
        .map(|left_out| counts.iter().copied().filter(|c| c != left_out).collect())
        .collect();
    let scores = unsmoothed_scores(
        learned,
        Batch {
            counts: &[counts].into_iter().chain(&variants).collect::<Vec<_>>(),
            lexicon: &counted.lexicon,
            columns: &columns,
        },
    );
    let ids = learned.sorter.clusters();
    let pull = |count: &Count| {
        let (first, second) =
            (ids.binary_search(&found.cluster?).ok()?, ids.binary_search(&found.second?).ok()?);
        let lead = |row: usize| scores[[row, first]] - scores[[row, second]];
        Some(rounded(lead(0) - lead(1 + heaviest.iter().position(|other| other == count)?)))
    };
    let report = |count: &Count| {
        let is_footer = !shiwake_vocabulary::holds(counts, count.term);
        let count = counts.iter().find(|own| own.term == count.term).unwrap_or(count);
        let weight = (!is_footer).then(|| weight(count)).flatten();
        TermReport {
            term: counted.lexicon.shown(count.term).to_owned(),
            count: count.times,
            df: columns
                .of(count.term)
                .and_then(|column| vocabulary.frequencies.get(column as usize).copied()),
            weight: rounded(weight.unwrap_or(0.0)),
            pull: pull(count),
            dropped_by: weight.is_none().then_some(if is_footer {
                "reprints.footers"
            } else {
                UNKNOWN
            }),
        }
    };
    let mut terms: Vec<TermReport> = Count::all(whole.documents)[0].iter().map(report).collect();
    terms.sort_by(|a, b| b.pull.unwrap_or(f64::MIN).total_cmp(&a.pull.unwrap_or(f64::MIN)));

    let sentences: Vec<&str> =
        article.news().split_inclusive(['\n', '。', '!', '?', '！', '？']).map(str::trim).collect();
    let are_footers = learned.boilerplate.covers(&model.tokenizer()?.tokenize(&sentences)?);
    let is_all_footer = !counted.counts[0].is_empty()
        && learned.boilerplate.covers(&model.tokenizer()?.tokenize(&texts)?)[0];
    let name = |id: Option<usize>| Some(model.cluster(id?)?.name.clone());
    Ok(Explanation {
        id: article.handle(),
        cluster: found.cluster,
        cluster_name: name(found.cluster),
        fit: found.fit.map(rounded),
        second: found.second,
        second_name: name(found.second),
        title: article.title().into_owned(),
        terms,
        vector: match &placed.located.rows {
            Coordinates::Dense(points) => points.iter().copied().map(rounded).collect(),
            Coordinates::Sparse(_) => Vec::new(),
        },
        footers: sentences
            .iter()
            .zip(are_footers)
            .filter(|&(_, is)| is && !is_all_footer)
            .map(|(text, _)| text.to_string())
            .collect(),
        confidence: found.confidence.map(rounded),
        novel: found.novel,
        is_example: learned.catalogue.lesson(shiwake_model::text_key(article.news())).is_some(),
        sources: Sources::default(),
    })
}

/// Smoothing jumps when a neighbour changes, which would blur small pulls.
fn unsmoothed_scores(learned: &Learned, batch: Batch) -> Array2<f32> {
    learned
        .decide(&learned.space.locate_unsmoothed(batch.counts, batch.columns, None), batch)
        .scores
}
impl crate::Sourced for Explanation {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}
