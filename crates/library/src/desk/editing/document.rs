//! `desk.toml` as text that can be changed without losing a comment.

use super::WatchEdit;
use crate::desk::settings::{SOURCES, WATCH};
use crate::{Config, Error};
use toml_edit::{Array, DocumentMut, Item, Key, RawString, Table, TableLike, Value};

pub(super) struct Document(DocumentMut);

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let parsed = text.parse().or_else(|_| Config::tidied(text).parse());
        parsed.map(Self).map_err(|error| Error::Config(format!("desk.toml: {error}")))
    }

    fn watches(&mut self) -> Option<&mut dyn TableLike> {
        self.0.get_mut(WATCH)?.as_table_like_mut()
    }

    fn key_of(&mut self, name: &str) -> Option<String> {
        self.watches()?.iter().map(|(key, _)| key.to_owned()).find(|key| key.trim() == name)
    }

    /// `stories` are those that it is to follow, if they change.
    pub fn edit_watch(
        &mut self,
        name: &str,
        edit: &WatchEdit,
        stories: Option<Vec<u64>>,
    ) -> Result<(), Error> {
        if self.key_of(name).is_none() {
            // As text, so that it comes after the comments at the file's end.
            let key = Key::new(name);
            *self = Self::parse(&format!("{}\n\n[{WATCH}.{key}]\n", self.to_string().trim_end()))?;
        }
        let key = self.key_of(name).unwrap_or_default();
        let Some(watches) = self.watches() else { return Ok(()) };
        if let Some(keys) = watches.get_mut(&key).and_then(Item::as_table_like_mut) {
            for (rule, query) in [("always", &edit.always), ("never", &edit.never)] {
                query.iter().for_each(|query| set(keys, rule, query.trim().into()));
            }
            edit.words.iter().for_each(|words| set(keys, "words", Value::from_iter(words)));
            stories.iter().for_each(|stories| {
                set(keys, "stories", stories.iter().map(|story| story.cast_signed()).collect())
            });
        }
        if edit.rename.is_some() || edit.position.is_some() {
            rearrange(watches, &key, edit.rename.as_deref().map_or(&key, str::trim), edit.position);
        }
        Ok(())
    }

    /// The lines of comment in and above it stay where it was.
    pub fn remove_watch(&mut self, name: &str) {
        let Some(removed) = self.key_of(name).and_then(|key| self.watches()?.remove(&key)) else {
            return;
        };
        let Item::Table(table) = removed else { return };
        let whole = format!("{}{table}", text(table.decor().prefix()));
        let comments: String = whole
            .lines()
            .filter(|line| line.trim_start().starts_with('#'))
            .flat_map(|line| [line, "\n"])
            .collect();
        match table_after(self.0.as_table_mut(), table.position()) {
            Some(next) => {
                let prefix = format!("{comments}{}", text(next.decor().prefix()));
                next.decor_mut().set_prefix(prefix);
            }
            None => self.0.set_trailing(format!("{comments}{}", text(Some(self.0.trailing())))),
        }
    }

    pub fn sources(&mut self) -> Vec<String> {
        let listed = holder_of_sources(self.0.as_table_mut())
            .and_then(|table| table.get(SOURCES)?.as_array());
        listed
            .into_iter()
            .flatten()
            .filter_map(|source| Some(source.as_str()?.to_owned()))
            .collect()
    }

    pub fn set_sources(&mut self, sources: &[String]) {
        match holder_of_sources(self.0.as_table_mut()) {
            Some(table) => set(table, SOURCES, Value::from_iter(sources)),
            None => {
                let mut list = Array::from_iter(sources);
                list.iter_mut().for_each(|source| source.decor_mut().set_prefix("\n  "));
                list.set_trailing("\n");
                list.set_trailing_comma(true);
                self.0.insert(SOURCES, Item::Value(Value::from(list).decorated(" ", "\n")));
            }
        }
    }
}

impl std::fmt::Display for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// A list that was added at the file's end has fallen into its last table.
fn holder_of_sources(table: &mut Table) -> Option<&mut Table> {
    if table.get(SOURCES).is_some_and(Item::is_array) {
        return Some(table);
    }
    let sections = table.iter_mut().filter(|(name, _)| name != "topics");
    sections.filter_map(|(_, item)| item.as_table_mut()).find_map(holder_of_sources)
}

/// The table whose header is the first to stand after `position`.
fn table_after(table: &mut Table, position: Option<isize>) -> Option<&mut Table> {
    if !table.is_implicit() && table.position() > position {
        return Some(table);
    }
    let inner =
        table.iter_mut().filter_map(|(_, item)| table_after(item.as_table_mut()?, position));
    inner.min_by_key(|table| table.position())
}

/// Gives the watch `key` a name and a position. A table takes along the comment right above it,
/// and what stands further up, such as the file's own heading, stays.
fn rearrange(watches: &mut dyn TableLike, key: &str, name: &str, position: Option<usize>) {
    let entries = watches.iter().filter_map(|(key, _)| watches.get_key_value(key));
    let mut all: Vec<(Key, Item)> =
        entries.map(|(key, item)| (key.clone(), item.clone())).collect();
    let places: Vec<_> =
        all.iter_mut().map(|(_, item)| item.as_table_mut().and_then(lift)).collect();
    let Some(at) = all.iter().position(|(own, _)| own.get() == key) else { return };
    let (old, moved) = all.remove(at);
    let new =
        if name == key { old } else { Key::new(name).with_leaf_decor(old.leaf_decor().clone()) };
    all.insert(
        position.map_or(at, |position| position.saturating_sub(1).min(all.len())),
        (new, moved),
    );
    watches.clear();
    for ((key, mut item), place) in all.into_iter().zip(places) {
        if let Some((table, (position, above))) = item.as_table_mut().zip(place) {
            let prefix = above + text(table.decor().prefix());
            table.decor_mut().set_prefix(prefix);
            table.set_position(Some(position));
        }
        watches.entry_format(&key).or_insert(item);
    }
}

/// Gives a table's position, and takes from it all that stands above the last blank line before it.
fn lift(table: &mut Table) -> Option<(isize, String)> {
    let (position, mut above) = (table.position()?, text(table.decor().prefix()).to_owned());
    let blank = above.rfind("\n\n").map(|at| at + 2).or(above.starts_with('\n').then_some(1));
    table.decor_mut().set_prefix(above.split_off(blank.unwrap_or(0)));
    Some((position, above))
}

/// Sets a key, and keeps the comments beside it. An empty value adds no line.
fn set(keys: &mut dyn TableLike, key: &str, mut value: Value) {
    let is_empty = value.as_str() == Some("") || value.as_array().is_some_and(Array::is_empty);
    let written = keys.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(key));
    match (written.and_then(|(_, item)| item.as_value_mut()), &value) {
        (Some(Value::Array(list)), Value::Array(wanted)) => set_items(list, wanted),
        (Some(old), _) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, _) if is_empty => {}
        (None, _) => drop(keys.insert(key, Item::Value(value))),
    }
}

/// A comment after an item is kept as the space before the next one.
fn set_items(list: &mut Array, wanted: &Array) {
    let is_same = |one: &Value, other: &Value| {
        (one.as_str(), one.as_integer()) == (other.as_str(), other.as_integer())
    };
    let has_lines = list.to_string().trim().contains('\n');
    for item in wanted {
        if list.iter().any(|own| is_same(own, item)) {
            continue;
        }
        let last = list.len().checked_sub(1).and_then(|last| list.get_mut(last));
        let after_last = last.map(|last| {
            let suffix = text(last.decor().suffix()).to_owned();
            last.decor_mut().set_suffix("");
            suffix
        });
        let before = format!("{}{}", after_last.unwrap_or_default(), text(Some(list.trailing())));
        let prefix = match (has_lines, list.is_empty()) {
            (true, _) => format!("{}\n  ", before.trim_end()),
            (false, is_first) => if is_first { "" } else { " " }.to_owned(),
        };
        list.push_formatted(item.clone().decorated(prefix, ""));
        list.set_trailing(if has_lines { "\n" } else { "" });
        list.set_trailing_comma(has_lines);
    }
    for at in (0..list.len()).rev() {
        if list.get(at).is_some_and(|own| wanted.iter().any(|item| is_same(own, item))) {
            continue;
        }
        let removed = list.remove(at);
        let around =
            format!("{}{}", text(removed.decor().prefix()), text(removed.decor().suffix()));
        let kept = |next: &str| match (around.trim_end(), next.trim_start_matches([' ', '\t'])) {
            ("", _) => next.to_owned(),
            (comments, rest) if rest.starts_with('\n') => format!("{comments}{rest}"),
            (comments, rest) => format!("{comments}\n  {rest}"),
        };
        match list.get_mut(at) {
            Some(next) => {
                let prefix = kept(text(next.decor().prefix()));
                next.decor_mut().set_prefix(prefix);
            }
            None => list.set_trailing(kept(text(Some(list.trailing())))),
        }
    }
}
