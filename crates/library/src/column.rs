//! Each article's label, or its value in a cross-table. Clustering sees these only as examples.

use crate::articles::Articles;
use crate::{Article, Error, Unit, first_few};
use shiwake_corpus::Values;
use std::path::{Component, Path};

/// Where an article's value is found.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Field(String),
    /// The folder at this depth of the path: the first at which the paths differ.
    Folder(usize),
    Prefix,
    Period(Unit),
    Outlet,
}

fn folders(article: &Article) -> impl Iterator<Item = Component<'_>> {
    let parent = Path::new(&*article.source).parent().unwrap_or(Path::new(""));
    parent.components().filter(|component| *component != Component::CurDir)
}

impl Source {
    /// What `name` means for these articles. A column of that name comes first, but dates are days.
    pub fn new(setting: &str, name: &str, articles: &Articles) -> Result<Self, Error> {
        let (sample, has_dates) = (&articles.sample, articles.dates.iter().any(Option::is_some));
        let unit = Unit::ALL.into_iter().find(|unit| unit.name() == name).filter(|_| has_dates);
        Ok(match (name, unit, sample.first()) {
            ("date", ..) if has_dates => Self::Period(Unit::Day),
            _ if articles.shapes.iter().any(|article| article.fields.get(name).is_some()) => {
                Self::Field(name.to_owned())
            }
            (_, Some(unit), _) => Self::Period(unit),
            ("outlet", ..) if sample.iter().any(|article| article.outlet.is_some()) => Self::Outlet,
            ("folder", _, Some(first)) => {
                let shared =
                    |other| folders(first).zip(folders(other)).take_while(|(a, b)| a == b).count();
                Self::Folder(sample.iter().map(shared).min().unwrap_or(0))
            }
            ("prefix", ..) | (_, _, None) => Self::Prefix,
            _ => {
                let columns = articles
                    .shapes
                    .iter()
                    .take(1)
                    .flat_map(|article| article.fields.names())
                    .map(|name| &**name);
                let periods = ["date", "month"].into_iter().filter(|_| has_dates);
                let choices: Vec<&str> =
                    ["folder", "prefix"].into_iter().chain(columns).chain(periods).collect();
                return Err(Error::Labels(format!(
                    "`{setting}` {name}: no article has such a column; use one of {}",
                    first_few(&choices)
                )));
            }
        })
    }

    /// The value as it is written.
    pub fn of(&self, article: &Article) -> Option<String> {
        let value = match self {
            Self::Field(name) => article.fields.get(name)?.text().to_owned(),
            Self::Folder(depth) => {
                let folder = folders(article).take(depth + 1).last().unwrap_or(Component::CurDir);
                folder.as_os_str().to_string_lossy().into_owned()
            }
            Self::Prefix => {
                prefix(&Path::new(article.id.text()).file_stem()?.to_string_lossy()).to_owned()
            }
            Self::Period(unit) => unit.period(article.date?),
            Self::Outlet => article.outlet.clone()?,
        };
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    }
}

/// A file's name up to its number, or else up to its last `_` or `-`.
fn prefix(stem: &str) -> &str {
    const SEPARATORS: [char; 3] = ['_', '-', ' '];
    let numbered = stem
        .match_indices(SEPARATORS)
        .find(|&(at, _)| stem[at + 1..].starts_with(char::is_numeric));
    let end = numbered.map(|(at, _)| at).or(stem.rfind(SEPARATORS));
    end.map_or(stem.trim_end_matches(char::is_numeric), |end| &stem[..end])
}

/// The value of every article. Values that differ only in width, case or spaces are one.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    pub source: Source,
    /// Sorted.
    pub values: Vec<String>,
    places: Vec<Option<u32>>,
}

impl Column {
    pub fn read(setting: &str, name: &str, articles: &Articles) -> Result<Self, Error> {
        let source = Source::new(setting, name, articles)?;
        let (mut values, mut places) = (Values::default(), Vec::new());
        articles.for_each(|_, article| {
            places.push(source.of(article).map(|value| values.add(&value)));
            Ok(())
        })?;
        let names = values.names();
        let mut values = names.clone();
        values.sort_unstable();
        let sorted: Vec<u32> =
            names.iter().map(|name| values.partition_point(|other| other < name) as u32).collect();
        places.iter_mut().flatten().for_each(|place| *place = sorted[*place as usize]);
        Ok(Self { name: name.to_owned(), source, values, places })
    }

    /// The place in `values` of the value of the article at `position`.
    pub fn place(&self, position: usize) -> Option<usize> {
        self.places[position].map(|place| place as usize)
    }

    pub fn value(&self, position: usize) -> Option<&str> {
        self.place(position).map(|place| self.values[place].as_str())
    }

    /// The same with no value for the articles that `is_hidden`.
    pub fn hiding(&self, is_hidden: impl Fn(usize) -> bool) -> Self {
        let places = self
            .places
            .iter()
            .enumerate()
            .map(|(position, place)| place.filter(|_| !is_hidden(position)));
        Self { places: places.collect(), ..self.clone() }
    }

    /// Refuses a column that has fewer than `least` different values.
    pub fn require_values(&self, setting: &str, least: usize) -> Result<(), Error> {
        let name = &self.name;
        match &self.values[..] {
            [] => Err(Error::Labels(format!("`{setting}` {name}: no article has a value there"))),
            [only] if least > 1 => Err(Error::Labels(format!(
                "`{setting}` {name} has one value only, {only}; it takes two or more that tell articles apart"
            ))),
            _ => Ok(()),
        }
    }
}
