//! A value as the user gave it.

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use std::{borrow::Cow, fmt, sync::Arc};
use unicode_normalization::UnicodeNormalization;

/// One cell of a table, or one value of a JSON object.
#[derive(Clone, Debug, Default)]
pub enum Cell {
    /// Nothing, or `null`.
    #[default]
    Empty,
    /// A string.
    Text(String),
    /// A number, a truth value or a structure, unparsed: a long id keeps every digit, and a list
    /// of numbers takes no more memory than its text.
    Json(Box<RawValue>),
}

impl Cell {
    /// A number, a boolean or any other JSON value.
    pub fn json(value: impl Serialize) -> Self {
        to_raw_value(&value).map_or(Self::Empty, Self::Json)
    }

    pub(crate) fn from_raw(raw: &RawValue) -> serde_json::Result<Self> {
        Ok(match raw.get() {
            "null" => Self::Empty,
            json if json.starts_with('"') => Self::Text(serde_json::from_str(json)?),
            // A row of JSONL must stay on one line, and no JSON string holds a line end.
            json if json.contains(['\n', '\r']) => Self::Json(RawValue::from_string(
                json.split(['\n', '\r']).map(str::trim).collect(),
            )?),
            _ => Self::Json(raw.to_owned()),
        })
    }

    /// The cell as text; nothing for an empty one.
    pub fn text(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Text(text) => text,
            Self::Json(raw) => raw.get(),
        }
    }

    /// The string, if it is one.
    pub fn as_str(&self) -> Option<&str> {
        matches!(self, Self::Text(_)).then(|| self.text())
    }

    /// The number, if it was stored as one.
    pub fn as_f64(&self) -> Option<f64> {
        matches!(self, Self::Json(_)).then(|| self.text().parse().ok()).flatten()
    }

    /// Whether it holds nothing but space.
    pub fn is_blank(&self) -> bool {
        self.text().trim_start().is_empty()
    }

    /// The string, or a list of strings as lines; `None` for any other structure.
    pub(crate) fn words(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Json(raw) if raw.get().starts_with(['[', '{']) => {
                Some(serde_json::from_str::<Vec<String>>(raw.get()).ok()?.join("\n").into())
            }
            _ => Some(self.text().into()),
        }
    }

    pub(crate) fn object(&self) -> Option<Fields> {
        matches!(self, Self::Json(_)).then(|| serde_json::from_str(self.text()).ok()).flatten()
    }

    pub(crate) fn list(&self) -> Option<Vec<Self>> {
        matches!(self, Self::Json(_)).then(|| serde_json::from_str(self.text()).ok()).flatten()
    }
}

/// A name or a value without its differences of case, width and surrounding space.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    name.nfkc().collect::<String>().trim().to_lowercase()
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        (self.as_str().is_some(), self.text()) == (other.as_str().is_some(), other.text())
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::json(number)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.text())
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Json(raw) => raw.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_raw(<&RawValue>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Named cells, in order. As JSON it is an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(pub Vec<(Arc<str>, Cell)>);

impl Fields {
    /// The cell of exactly this name, or else one that differs only in case and width.
    pub fn get(&self, name: &str) -> Option<&Cell> {
        let exact = self.0.iter().find(|(key, _)| &**key == name);
        let (_, cell) = exact.or_else(|| {
            let name = fold(name);
            self.0.iter().find(|(key, _)| fold(key) == name)
        })?;
        Some(cell)
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0.iter().map(|(name, _)| name)
    }

    /// The cells inside objects, under dotted names, down to `depth` more levels. Of a list of
    /// objects it has the first, as in `links.0.href`.
    pub(crate) fn nested(&self, depth: usize) -> Vec<(Arc<str>, Cell)> {
        let mut found = Vec::new();
        for (name, cell) in
            self.0.iter().filter(|(_, cell)| depth > 0 && matches!(cell, Cell::Json(_)))
        {
            let first = || cell.list()?.first()?.object();
            let (name, inner) = match cell.text().strip_prefix('[') {
                Some(items) if items.trim_start().starts_with('{') => {
                    (format!("{name}.0"), first())
                }
                None if cell.text().starts_with('{') => (name.to_string(), cell.object()),
                _ => continue,
            };
            let inner = inner.unwrap_or_default();
            let deeper = inner.nested(depth - 1);
            let cells = inner.0.into_iter().chain(deeper);
            found.extend(cells.map(|(key, cell)| (format!("{name}.{key}").into(), cell)));
        }
        found
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, cell)| (name, cell)))
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;
        impl<'de> Visitor<'de> for Entries {
            type Value = Fields;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Fields)
            }
        }
        deserializer.deserialize_map(Entries)
    }
}
