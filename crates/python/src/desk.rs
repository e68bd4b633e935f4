//! A desk. Each call opens it, so that one object may be kept for days, and pickled.

use crate::outcome::json;
use crate::request::{Reading, Source};
use crate::running::Relay;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shiwake::export::describe;
use shiwake::{Error, Export, destination};
use std::path::PathBuf;

#[pyclass(frozen, module = "shiwake._native")]
pub struct Desk(PathBuf);

impl Desk {
    fn call<T: Send>(
        &self,
        py: Python,
        call: impl FnOnce(shiwake::Desk) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        Relay::new().run(py, false, |session| call(session.desk(&self.0)?))
    }
}

/// A decision as JSON, with a sentence that says what it did.
fn told(decision: shiwake::Decision) -> Result<(String, String), Error> {
    Ok((describe(&decision), json(&decision)?))
}

#[pymethods]
impl Desk {
    #[new]
    fn new(path: PathBuf) -> Self {
        Self(path)
    }

    fn init(&self, py: Python, stories: Option<PathBuf>) -> PyResult<()> {
        Relay::new()
            .run(py, false, |session| session.init_desk(&self.0, stories.as_deref()).map(drop))
    }

    fn update(&self, py: Python, source: Source) -> PyResult<String> {
        let input = source.input()?;
        self.call(py, |desk| json(&desk.update(input)?))
    }

    fn rows(&self, py: Python, reading: Reading) -> PyResult<Vec<String>> {
        let selection = reading.selection()?;
        self.call(py, |desk| {
            let mut rows = Vec::new();
            desk.list(selection)?.for_each_row(|row| json(&row).map(|row| rows.push(row)))?;
            Ok(rows)
        })
    }

    fn write(&self, py: Python, reading: Reading, path: PathBuf) -> PyResult<()> {
        let selection = reading.selection()?;
        self.call(py, |desk| desk.list(selection)?.write_file(&path))
    }

    fn rename(&self, py: Python, titles: Vec<(u64, String)>) -> PyResult<(String, String)> {
        let titles: Vec<_> =
            titles.iter().map(|(number, title)| (*number, title.as_str())).collect();
        self.call(py, |desk| told(desk.rename(&titles)?))
    }

    fn merge(&self, py: Python, numbers: Vec<u64>) -> PyResult<u64> {
        self.call(py, |desk| desk.merge(&numbers))
    }

    fn move_articles(&self, py: Python, moves: Vec<(u64, String)>) -> PyResult<(String, String)> {
        let moves = moves.iter().map(|(article, story)| Ok((*article, destination(story)?)));
        let moves = moves.collect::<Result<Vec<_>, String>>().map_err(PyValueError::new_err)?;
        self.call(py, |desk| told(desk.move_articles(&moves)?))
    }

    fn split(&self, py: Python, story: u64) -> PyResult<(String, String)> {
        self.call(py, |desk| told(desk.split(story)?))
    }

    fn mark(&self, py: Python, table: PathBuf, reading: Reading) -> PyResult<(String, String)> {
        let options = reading.options()?;
        self.call(py, |desk| told(desk.mark(&table, &options)?))
    }

    fn undo(&self, py: Python) -> PyResult<(String, String)> {
        self.call(py, |desk| told(desk.undo()?))
    }

    fn remove(&self, py: Python, reading: Reading) -> PyResult<usize> {
        let selection = reading.selection()?;
        self.call(py, |desk| desk.remove(&selection))
    }
}
