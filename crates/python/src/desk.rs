//! A desk. Each call opens it, so that one object may be kept for days, and pickled.

use crate::outcome::json;
use crate::request::{Reading, Source, language, parsed};
use crate::running::Relay;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shiwake::export::{BriefForm, Format, Output, describe, write_brief};
use shiwake::{BriefOptions, Error, EvaluateOptions, Export, Input, destination};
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
fn told(decision: shiwake::Correction) -> Result<(String, String), Error> {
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
        self.call(py, |desk| Ok(desk.merge(&numbers)?.0))
    }

    fn move_articles(
        &self,
        py: Python,
        articles: Vec<u64>,
        to: &str,
    ) -> PyResult<(String, String)> {
        let to = destination(to).map_err(PyValueError::new_err)?;
        self.call(py, |desk| told(desk.move_together(&articles, to)?))
    }

    fn split(&self, py: Python, story: u64) -> PyResult<(String, String)> {
        self.call(py, |desk| told(desk.split(story)?))
    }

    fn mark(&self, py: Python, table: PathBuf, reading: Reading) -> PyResult<(String, String)> {
        let options = reading.options()?;
        self.call(py, |desk| told(desk.mark(Input::paths([table]).with(options))?))
    }

    /// `rows` are a JSON array of objects.
    fn mark_rows(&self, py: Python, rows: String) -> PyResult<(String, String)> {
        self.call(py, |desk| {
            told(desk.mark(Input::bytes("the table", rows.into(), shiwake::Format::Json))?)
        })
    }

    fn brief(
        &self,
        py: Python,
        reading: Reading,
        outputs: (Vec<PathBuf>, String, Option<String>),
        sent: bool,
        again: bool,
    ) -> PyResult<String> {
        let (paths, form, lang) = outputs;
        let unknown =
            || PyValueError::new_err(format!("form must be md, html, text or json, not {form:?}"));
        let form = BriefForm::named(&form)
            .filter(|form| form.format() != Format::Xlsx)
            .ok_or_else(unknown)?;
        let (selection, lang) = (reading.selection()?, language(lang.as_deref())?);
        self.call(py, |desk| {
            let options = BriefOptions { selection, ..BriefOptions::default() };
            if again {
                desk.unsend(&options)?;
            }
            let brief = desk.brief(&options)?;
            for path in &paths {
                let form = BriefForm::of_path(path)?;
                let mut out = Output::create(path, form.format())?;
                desk.keep_unread_marks(path)?;
                out.lang = lang;
                write_brief(&brief, form, out)?;
            }
            let text = Output::capture(form.format(), lang, |out| write_brief(&brief, form, out))?;
            if sent {
                desk.record_sent(&brief)?;
            }
            Ok(String::from_utf8_lossy(&text).into_owned())
        })
    }

    /// `edit` is a `WatchEdit` as JSON.
    fn set_watch(
        &self,
        py: Python,
        name: String,
        edit: &str,
        clippings: Option<Source>,
    ) -> PyResult<String> {
        let edit =
            serde_json::from_str(edit).map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        let clippings = clippings.map(Source::input).transpose()?;
        self.call(py, |desk| match clippings {
            Some(clippings) => json(&desk.set_watch_with_clippings(&name, &edit, clippings)?.0),
            None => json(&desk.set_watch(&name, &edit)?),
        })
    }

    fn remove_watch(&self, py: Python, name: String) -> PyResult<()> {
        self.call(py, |desk| desk.remove_watch(&name))
    }

    fn watches(&self, py: Python) -> PyResult<String> {
        self.call(py, |desk| json(&desk.report_on_watches()?.watches))
    }

    fn sources(&self, py: Python, added: Vec<String>, removed: Vec<String>) -> PyResult<String> {
        self.call(py, |desk| {
            if added.len() + removed.len() > 0 {
                desk.edit_sources(&added, &removed)?;
            }
            json(&desk.overview()?.sources)
        })
    }

    fn evaluate(
        &self,
        py: Python,
        source: Source,
        labels: String,
        minimums: Vec<String>,
    ) -> PyResult<String> {
        let minimums = minimums.iter().map(|minimum| parsed(minimum)).collect::<PyResult<_>>()?;
        let (input, options) =
            (source.input()?, EvaluateOptions { minimums, ..EvaluateOptions::new(&labels) });
        Relay::new()
            .run(py, false, |session| json(&session.evaluate_watches(input, &self.0, &options)?))
    }

    fn undo(&self, py: Python) -> PyResult<(String, String)> {
        self.call(py, |desk| told(desk.undo(None)?))
    }

    fn remove(&self, py: Python, reading: Reading) -> PyResult<usize> {
        let selection = reading.selection()?;
        self.call(py, |desk| desk.remove(&selection))
    }
}
