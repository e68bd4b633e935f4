//! What is kept between calls: a model, a stories file, a tokenizer. None is ever changed in place.

use crate::request::{Configured, Given, parsed};
use crate::running::{FEW, Relay, raised};
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use serde_json::json;
use shiwake::{Assignment, Error, Stored};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

/// Each text's cluster or -1, its fit and its confidence or NaN, and whether it is novel.
pub type Columns<'py> = (
    Bound<'py, PyArray1<i64>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
);
type Matrix<'py> = Bound<'py, PyArray2<f32>>;

pub fn columns<'py>(py: Python<'py>, found: &[Assignment]) -> Columns<'py> {
    let figures = |of: fn(&Assignment) -> Option<f32>| {
        PyArray1::from_iter(py, found.iter().map(|one| of(one).unwrap_or(f32::NAN)))
    };
    let labels =
        PyArray1::from_iter(py, found.iter().map(|one| one.cluster.map_or(-1, |id| id as i64)));
    (
        labels,
        figures(|one| one.fit),
        figures(|one| one.confidence),
        PyArray1::from_iter(py, found.iter().map(|one| one.novel)),
    )
}

fn strings<'s>(texts: &'s [Bound<PyString>]) -> Vec<Cow<'s, str>> {
    texts.iter().map(|text| text.to_string_lossy()).collect()
}

#[pyclass(frozen, module = "shiwake._native")]
pub struct Model {
    /// Completing a fit's model takes trial fits, so it waits until the model is used.
    fit: Option<Arc<shiwake::Fit>>,
    model: OnceLock<shiwake::Model>,
}

impl Model {
    pub fn of_fit(fit: Arc<shiwake::Fit>) -> Self {
        Self { fit: Some(fit), model: OnceLock::new() }
    }

    pub fn get(&self) -> &shiwake::Model {
        // Made outside the cell: a thread that waits for parallel work takes on other work, and
        // could come to wait for itself.
        self.model.get().unwrap_or_else(|| {
            let made =
                self.fit.as_ref().expect("a model that is not there yet has its fit").model();
            self.model.get_or_init(|| made)
        })
    }

    fn edited(
        &self,
        py: Python,
        edit: impl FnOnce(&mut shiwake::Model) -> Result<(), Error> + Send,
    ) -> PyResult<Self> {
        Relay::new().run(py, false, |_| {
            let mut model = self.get().clone();
            edit(&mut model).map(|()| Self { fit: None, model: model.into() })
        })
    }
}

#[pymethods]
impl Model {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        Ok(Self { fit: None, model: shiwake::Model::from_bytes(bytes).map_err(raised)?.into() })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyBytes>,)> {
        Ok((PyBytes::new(py, &Relay::new().run(py, false, |_| Ok(self.get().to_bytes()))?),))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Relay::new().run(py, false, |_| self.get().save(path))
    }

    fn clusters(&self) -> String {
        let clusters =
            self.fit.as_ref().map_or_else(|| self.get().clusters(), |fit| fit.clusters());
        let describe = |c: &shiwake::Cluster| json!({ "id": c.id, "name": c.name, "keywords": c.terms(), "subject": c.subject.as_ref().map(|s| &s.ja) });
        serde_json::Value::from_iter(clusters.iter().map(describe)).to_string()
    }

    fn place<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<Bound<PyString>>,
        given: Given,
    ) -> PyResult<(Columns<'py>, Option<Matrix<'py>>, Matrix<'py>)> {
        let (texts, embeddings) = (strings(&texts), given.embeddings()?);
        let placed =
            Relay::new().run(py, texts.len() <= FEW && self.model.get().is_some(), |session| {
                session.place(
                    self.get(),
                    &texts.iter().map(|text| &**text).collect::<Vec<_>>(),
                    embeddings.as_ref(),
                )
            })?;
        Ok((
            columns(py, &placed.assignments),
            placed.points.map(|points| points.into_pyarray(py)),
            placed.shares.into_pyarray(py),
        ))
    }

    fn renamed(&self, py: Python, names: Vec<(String, String)>) -> PyResult<Self> {
        let names = names
            .iter()
            .map(|(target, name)| Ok((parsed(target)?, name.as_str())))
            .collect::<PyResult<Vec<_>>>()?;
        self.edited(py, |model| model.rename_targets(&names))
    }

    fn merged(&self, py: Python, numbers: Vec<usize>) -> PyResult<Self> {
        self.edited(py, |model| model.merge(&numbers).map(drop))
    }

    /// The same with other numbers for the clusters that a fit has just made.
    fn renumbered(&self, py: Python, numbers: BTreeMap<usize, usize>) -> PyResult<Self> {
        self.edited(py, |model| {
            let mut learned = model.as_ref().clone();
            learned.renumber(&numbers);
            *model = learned.into();
            Ok(())
        })
    }

    fn without(&self, py: Python, numbers: Vec<usize>) -> PyResult<Self> {
        self.edited(py, |model| model.drop_clusters(&numbers))
    }

    fn without_keyword(&self, py: Python, word: &str, number: Option<usize>) -> PyResult<Self> {
        self.edited(py, |model| model.drop_keyword(number, word))
    }
}

#[pyclass(frozen, module = "shiwake._native")]
pub struct StoryFile(pub shiwake::StoryFile);

#[pymethods]
impl StoryFile {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        shiwake::StoryFile::from_bytes(bytes).map(Self).map_err(raised)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyBytes>,) {
        (PyBytes::new(py, &self.0.to_bytes()),)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        Relay::new().run(py, false, |_| self.0.save(path))
    }

    fn stories(&self) -> Vec<(u64, u32, &str)> {
        self.0.stories().collect()
    }

    fn renamed(&self, titles: Vec<(u64, String)>) -> PyResult<Self> {
        let mut file = self.0.clone();
        file.rename(
            &titles.iter().map(|(number, title)| (*number, title.as_str())).collect::<Vec<_>>(),
        )
        .map_err(raised)?;
        Ok(Self(file))
    }

    fn merged(&self, numbers: Vec<u64>) -> PyResult<Self> {
        let mut file = self.0.clone();
        file.merge(&numbers).map_err(raised)?;
        Ok(Self(file))
    }
}

/// A model or a stories file, whichever is at `path`.
#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<(Option<Model>, Option<StoryFile>)> {
    Relay::new().run(py, false, |_| match Stored::of_file(&path) {
        Some(Stored::Stories) => Ok((None, Some(StoryFile(shiwake::StoryFile::load(&path)?)))),
        _ => Ok((Some(Model { fit: None, model: shiwake::Model::load(&path)?.into() }), None)),
    })
}

#[pyclass(frozen, module = "shiwake._native")]
pub struct Tokenizer(shiwake::Tokenizer);

#[pymethods]
impl Tokenizer {
    #[new]
    fn new(config: Configured) -> PyResult<Self> {
        let config = config.settings()?.resolve().map_err(raised)?;
        shiwake::Tokenizer::new(&config.tokenizer).map(Self).map_err(|cause| raised(cause.into()))
    }

    fn terms<'py>(
        &self,
        py: Python<'py>,
        texts: Vec<Bound<PyString>>,
    ) -> PyResult<Vec<Vec<Bound<'py, PyString>>>> {
        let (texts, relay) = (strings(&texts), Relay::new());
        let news: Vec<String> = texts.iter().map(|text| shiwake::news_of(text)).collect();
        let texts: Vec<&str> = news.iter().map(String::as_str).collect();
        let go_on = || !shiwake::Observer::is_cancelled(&*relay);
        let tokenized = relay
            .run(py, texts.len() <= FEW, |_| Ok(self.0.tokenize_with(&texts, &[], &go_on)?))?;
        // One string for each term, however often it is used.
        let terms: Vec<_> = tokenized
            .lexicon
            .ids()
            .map(|id| PyString::new(py, tokenized.lexicon.get(id)))
            .collect();
        Ok(tokenized
            .documents
            .iter()
            .map(|document| {
                document.terms.iter().map(|word| terms[word.term().index()].clone()).collect()
            })
            .collect())
    }
}
