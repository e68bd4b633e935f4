//! The library's calls, and their results as JSON, arrays and files.

use crate::model::{Columns, Model, StoryFile, columns};
use crate::request::{Configured, Given, Source, language, parsed};
use crate::running::{Relay, raised};
use numpy::{PyArray2, ToPyArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use serde::Serialize;
use shiwake::export::{Format, Output};
use shiwake::{
    AssignOptions, ClusterOptions, CompareOptions, Embeddings, Error, EvaluateOptions, Export, Fit,
    PRESETS, Query, Report, ReportOptions, Session, StoryOptions, Task,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

enum Found {
    Topics(Arc<Fit>, Option<Embeddings>),
    Stories(Box<shiwake::Stories>),
    Evaluation(Box<shiwake::Evaluation>),
    Comparison(Box<shiwake::Comparison>),
}

#[pyclass(frozen, module = "shiwake._native")]
pub struct Outcome {
    found: Found,
    relay: Arc<Relay>,
}

fn outcome(
    py: Python,
    call: impl FnOnce(&Session) -> Result<Found, Error> + Send,
) -> PyResult<Outcome> {
    let relay = Relay::new();
    Ok(Outcome { found: relay.run(py, false, call)?, relay })
}

pub fn json(value: &impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(value).map_err(std::io::Error::from)?)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Clustering<'py> {
    previous: Option<Bound<'py, Model>>,
    teach: Option<String>,
    split: Vec<usize>,
    subtopics: bool,
    by: Option<String>,
    points: bool,
}

#[pyfunction]
pub fn cluster(
    py: Python,
    source: Source,
    config: Configured,
    given: Given,
    asked: Clustering,
) -> PyResult<Outcome> {
    let Clustering { previous, teach, split, subtopics, by, points } = asked;
    let (input, settings, embeddings, previous) = (
        source.input()?,
        config.settings()?,
        given.embeddings()?,
        previous.as_ref().map(Bound::get),
    );
    outcome(py, |session| {
        let options = ClusterOptions {
            previous: previous.map(|model| model.get().clone()),
            settings,
            teach,
            split,
            subtopics,
            by,
            embeddings,
            points,
        };
        Ok(Found::Topics(session.cluster(input, &options)?.into(), options.embeddings))
    })
}

#[pyfunction]
pub fn assign(
    py: Python,
    source: Source,
    model: &Model,
    given: Given,
    by: Option<String>,
) -> PyResult<Outcome> {
    let (input, options) =
        (source.input()?, AssignOptions { by, embeddings: given.embeddings()?, points: false });
    outcome(py, |session| {
        Ok(Found::Topics(session.assign(input, model.get(), &options)?.into(), options.embeddings))
    })
}

#[pyfunction]
pub fn stories(
    py: Python,
    source: Source,
    config: Configured,
    previous: Option<&StoryFile>,
    model: Option<&Model>,
) -> PyResult<Outcome> {
    let (input, settings) = (source.input()?, config.settings()?);
    outcome(py, |session| {
        let options = StoryOptions {
            settings,
            previous: previous.map(|file| file.0.clone()),
            model: model.map(|model| model.get().clone()),
        };
        Ok(Found::Stories(session.stories(input, options)?.into()))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Scoring {
    labels: Option<String>,
    task: String,
    seeds: Option<u32>,
}

impl Scoring {
    fn task(&self) -> PyResult<Task> {
        let tasks = [("topics", Task::Topics), ("teach", Task::Teach), ("stories", Task::Stories)];
        let task = tasks.into_iter().find(|(name, _)| *name == self.task).map(|(_, task)| task);
        task.ok_or_else(|| {
            PyValueError::new_err(format!("task is {:?}; give topics, teach or stories", self.task))
        })
    }
}

#[pyfunction]
pub fn evaluate(
    py: Python,
    source: Source,
    config: Configured,
    given: Given,
    scoring: Scoring,
    gate: (Vec<String>, Option<PathBuf>, f64),
) -> PyResult<Outcome> {
    let (minimums, baseline, tolerance) =
        (gate.0.iter().map(|minimum| parsed(minimum)).collect::<PyResult<_>>()?, gate.1, gate.2);
    let (input, settings, embeddings, task) =
        (source.input()?, config.settings()?, given.embeddings()?, scoring.task()?);
    let options = EvaluateOptions {
        labels: scoring.labels.unwrap_or_default(),
        seeds: scoring.seeds,
        settings,
        task,
        minimums,
        baseline,
        tolerance,
        embeddings,
    };
    outcome(py, |session| Ok(Found::Evaluation(session.evaluate(input, &options)?.into())))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Grid {
    configs: Vec<PathBuf>,
    set: Vec<(String, String)>,
    vary: Vec<(String, Vec<String>)>,
    rank_by: Option<String>,
}

#[pyfunction]
pub fn compare(
    py: Python,
    source: Source,
    grid: Grid,
    given: Given,
    scoring: Scoring,
) -> PyResult<Outcome> {
    let (input, configs, task) = (
        source.input()?,
        CompareOptions::named_configs(&grid.configs, PRESETS).map_err(raised)?,
        scoring.task()?,
    );
    let (rank_by, embeddings) =
        (grid.rank_by.as_deref().map(parsed).transpose()?, given.embeddings()?);
    let options = CompareOptions {
        set: grid.set,
        vary: grid.vary,
        labels: scoring.labels,
        seeds: scoring.seeds,
        configs,
        task,
        rank_by,
        embeddings,
    };
    outcome(py, |session| Ok(Found::Comparison(session.compare(input, &options)?.into())))
}

#[pyfunction]
pub fn html_table(caption: &str, header: Vec<String>, rows: Vec<Vec<String>>) -> PyResult<String> {
    shiwake::export::html_table(caption, header, rows)
        .map_err(|cause| PyValueError::new_err(cause.to_string()))
}

fn write(
    result: &(impl Export + Report),
    path: &Path,
    options: &ReportOptions,
) -> Result<(), Error> {
    if path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
    {
        return result.write_report(path, options);
    }
    let mut out = Output::create(path, Format::of_path(path)?)?;
    out.lang = options.lang;
    result.write(out)
}

impl Outcome {
    fn fit(&self) -> PyResult<(&Arc<Fit>, Option<&Embeddings>)> {
        match &self.found {
            Found::Topics(fit, embeddings) => Ok((fit, embeddings.as_ref())),
            _ => Err(PyTypeError::new_err("this is no result of topics")),
        }
    }

    fn of_stories(&self) -> PyResult<&shiwake::Stories> {
        match &self.found {
            Found::Stories(stories) => Ok(stories),
            _ => Err(PyTypeError::new_err("this is no result of stories")),
        }
    }
}

#[pymethods]
impl Outcome {
    fn summary(&self, py: Python) -> PyResult<String> {
        self.relay.run(py, false, |_| match &self.found {
            Found::Topics(fit, _) => json(&fit.summary()),
            Found::Stories(stories) => json(&stories.summary()),
            Found::Evaluation(evaluation) => json(&evaluation.summary),
            Found::Comparison(comparison) => json(comparison),
        })
    }

    fn rows(&self, py: Python) -> PyResult<Vec<String>> {
        self.relay.run(py, false, |_| {
            let mut rows = Vec::new();
            match &self.found {
                Found::Topics(fit, _) => {
                    fit.for_each_row(|row| json(&row).map(|row| rows.push(row)))
                }
                Found::Stories(stories) => {
                    stories.for_each_row(|row| json(&row).map(|row| rows.push(row)))
                }
                Found::Evaluation(evaluation) => {
                    evaluation.for_each_row(|row| json(&row).map(|row| rows.push(row)))
                }
                Found::Comparison(comparison) => {
                    comparison.rows().iter().try_for_each(|row| json(row).map(|row| rows.push(row)))
                }
            }?;
            Ok(rows)
        })
    }

    fn write(
        &self,
        py: Python,
        path: PathBuf,
        lang: Option<String>,
        full_text: bool,
        columns: Vec<String>,
    ) -> PyResult<()> {
        let lang = language(lang.as_deref())?;
        let options = ReportOptions { lang, full_text, columns, replaced_input: false };
        self.relay.run(py, false, |_| match &self.found {
            Found::Topics(fit, _) => write(&**fit, &path, &options),
            Found::Stories(stories) => write(&**stories, &path, &options),
            Found::Evaluation(evaluation) => write(&**evaluation, &path, &options),
            Found::Comparison(comparison) => write(&**comparison, &path, &options),
        })
    }

    /// Writes what later runs build on: a model, a stories file, a baseline, or the best config.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.relay.run(py, false, |_| match &self.found {
            Found::Topics(fit, _) => fit.model().save(path),
            Found::Stories(stories) => stories.file().save(path),
            Found::Evaluation(evaluation) => evaluation.save_baseline(&path),
            Found::Comparison(comparison) => comparison.write_best(&path),
        })
    }

    fn model(&self) -> PyResult<Model> {
        Ok(Model::of_fit(self.fit()?.0.clone()))
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Columns<'py>> {
        Ok(columns(py, &self.fit()?.0.assignments()))
    }

    fn points<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<f32>>>> {
        Ok(self.fit()?.0.points().map(|points| points.to_pyarray(py)))
    }

    fn explain(&self, py: Python, id: &str) -> PyResult<String> {
        let (fit, _) = self.fit()?;
        self.relay.run(py, false, |_| json(&fit.explain(id)?))
    }

    fn similar(
        &self,
        py: Python,
        position: Option<usize>,
        words: &str,
        is_text: bool,
        count: usize,
    ) -> PyResult<String> {
        let (fit, embeddings) = self.fit()?;
        let query = position
            .map_or(if is_text { Query::Text(words) } else { Query::Id(words) }, Query::Position);
        self.relay.run(py, false, |_| json(&fit.similar(query, count, embeddings)?.neighbours))
    }

    fn story_file(&self) -> PyResult<StoryFile> {
        let file = self.of_stories()?.file();
        file.require_own().map(|()| StoryFile(file.clone())).map_err(raised)
    }

    fn story_numbers(&self) -> PyResult<Vec<u64>> {
        Ok(self.of_stories()?.numbers().to_vec())
    }
}
