//! Python's arguments as the library's inputs and options.

use crate::running::raised;
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use shiwake::export::{Lang, locale_lang};
use shiwake::{
    Article, Config, Embeddings, Fields, Format, Input, PRESETS, ReadOptions, Selection, Settings,
};
use std::path::PathBuf;

/// The column that an estimator's examples are taught from.
const TEACH: &str = "teach";

/// A config file or preset, and the keys that are set over it.
#[derive(FromPyObject)]
pub struct Configured(Option<PathBuf>, Vec<(String, String)>);

impl Configured {
    pub fn settings(self) -> PyResult<Settings> {
        Ok(Settings {
            config: self.0.map(|name| Config::named(&name, PRESETS)).transpose().map_err(raised)?,
            set: self.1,
        })
    }
}

/// The user's embeddings, and whether they are blended.
#[derive(FromPyObject)]
pub struct Given<'py>(Option<PyReadonlyArray2<'py, f32>>, bool);

impl Given<'_> {
    pub fn embeddings(self) -> PyResult<Option<Embeddings>> {
        self.0
            .map(|rows| {
                Ok(Embeddings::new(rows.as_array().to_owned()).map_err(raised)?.blended(self.1))
            })
            .transpose()
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    text_column: Option<String>,
    title_column: Option<String>,
    id_column: Option<String>,
    date_column: Option<String>,
    url_column: Option<String>,
    outlet_column: Option<String>,
    sheet: Option<String>,
    encoding: Option<String>,
    input_format: Option<String>,
    zone: Option<String>,
    separator: Option<String>,
    skip_bad: Option<bool>,
    #[pyo3(item("match"))]
    queries: Vec<String>,
    since: Option<String>,
    until: Option<String>,
    #[pyo3(item("where"))]
    values: Vec<(String, String)>,
}

impl Reading {
    pub fn selection(&self) -> PyResult<Selection> {
        Selection::of(&self.queries, self.since.as_deref(), self.until.as_deref(), &self.values)
            .map_err(raised)
    }

    fn apply(self, input: Input) -> PyResult<Input> {
        Ok(input.select(self.selection()?).with(self.options()?))
    }

    pub fn options(self) -> PyResult<ReadOptions> {
        let Self {
            text_column,
            title_column,
            id_column,
            date_column,
            url_column,
            outlet_column,
            sheet,
            ..
        } = self;
        Ok(ReadOptions {
            encoding: self.encoding.as_deref().map(parsed).transpose()?,
            format: self.input_format.as_deref().map(parsed).transpose()?,
            zone: self.zone.as_deref().map(parsed).transpose()?,
            separator: self.separator.as_deref().map(parsed).transpose()?,
            skip_bad: self.skip_bad.unwrap_or_default(),
            text_column,
            title_column,
            id_column,
            date_column,
            url_column,
            outlet_column,
            sheet,
            ..ReadOptions::default()
        })
    }
}

pub fn parsed<T: std::str::FromStr<Err: ToString>>(text: &str) -> PyResult<T> {
    text.parse().map_err(|cause: T::Err| PyValueError::new_err(cause.to_string()))
}

pub fn language(name: Option<&str>) -> PyResult<Lang> {
    let unknown = |other| PyValueError::new_err(format!("lang is {other:?}; give ja or en"));
    name.map_or(Ok(locale_lang()), |name| Lang::named(name).ok_or_else(|| unknown(name)))
}

type Column = Option<Vec<Option<String>>>;

#[derive(FromPyObject)]
pub enum Source<'py> {
    #[pyo3(from_item_all)]
    Texts {
        texts: Vec<Bound<'py, pyo3::types::PyString>>,
        teach: Column,
        dates: Column,
        #[pyo3(default)]
        reading: Option<Reading>,
    },
    #[pyo3(from_item_all)]
    Paths { paths: Vec<PathBuf>, reading: Reading },
    /// A data frame, as JSON Lines.
    #[pyo3(from_item_all)]
    Table { jsonl: Vec<u8>, reading: Reading },
}

impl Source<'_> {
    pub fn input(self) -> PyResult<Input> {
        Ok(match self {
            Self::Paths { paths, reading } => reading.apply(Input::paths(paths))?,
            Self::Table { jsonl, reading } => {
                reading.apply(Input::bytes("the table", jsonl, Format::Jsonl))?
            }
            Self::Texts { texts, teach, dates, reading } => {
                let mut articles: Vec<Article> = (0u64..)
                    .zip(&texts)
                    .map(|(id, text)| Article::from_text(id, &text.to_string_lossy()))
                    .collect();
                for (article, label) in articles.iter_mut().zip(teach.into_iter().flatten()) {
                    article.fields =
                        Fields(vec![(TEACH.into(), label.map(Into::into).unwrap_or_default())]);
                }
                for (row, date) in dates
                    .iter()
                    .flatten()
                    .enumerate()
                    .filter_map(|(row, date)| Some((row, date.as_ref()?)))
                {
                    articles[row].date_by(date);
                    if articles[row].unread_date.is_some() {
                        return Err(PyValueError::new_err(format!(
                            "dates: row {row} is {date:?}, which is no date"
                        )));
                    }
                }
                let selection = reading.map(|reading| reading.selection()).transpose()?;
                Input::articles(articles).select(selection.unwrap_or_default())
            }
        })
    }
}
