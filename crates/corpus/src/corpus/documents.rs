//! The records inside one JSON value, as services and pandas wrap them.

use crate::columns::{content::Content, names::Role};
use crate::{Cell, Fields};
use std::collections::HashMap;

/// A list of records lies no deeper than this, as in `response.data.items`.
const MAX_DEPTH: usize = 3;

/// The records that `object` wraps; `None` if it is a record itself.
pub(super) fn unwrap(object: &Fields) -> Option<Vec<Fields>> {
    let is_own_text = |(name, cell): &(std::sync::Arc<str>, Cell)| {
        cell.as_str().is_some_and(|text| Role::Text.rank(name).is_some() || text.len() > 600)
    };
    if object.0.is_empty() || object.0.iter().any(is_own_text) {
        return None;
    }
    split(object)
        .or_else(|| by_index(object))
        .or_else(|| by_column(object))
        .or_else(|| listed(object, MAX_DEPTH))
}

/// An object, or a bare string as the text of one.
pub(super) fn record(item: Cell) -> Option<Fields> {
    match item {
        Cell::Json(_) => item.object(),
        text => Some(Fields(vec![("text".into(), text)])),
    }
}

/// pandas' `split`: the names once, and each row as a list.
fn split(object: &Fields) -> Option<Vec<Fields>> {
    let names = object.get("columns")?.list()?;
    let row =
        |row: &Cell| Some(Fields(names.iter().map(|n| n.text().into()).zip(row.list()?).collect()));
    object.get("data")?.list()?.iter().map(row).collect()
}

fn is_index(object: &Fields) -> bool {
    !object.0.is_empty() && object.names().all(|key| key.contains(|c: char| c.is_ascii_digit()))
}

/// pandas' `index`: a record under each key.
fn by_index(object: &Fields) -> Option<Vec<Fields>> {
    let records: Vec<Fields> = is_index(object)
        .then(|| object.0.iter().map(|(_, c)| c.object()).collect::<Option<_>>())??;
    (!is_index(&records[0])).then_some(records)
}

/// pandas' default, `columns`, and a plain list for each column.
fn by_column(object: &Fields) -> Option<Vec<Fields>> {
    let (mut rows, mut row_of) = (Vec::<Fields>::new(), HashMap::new());
    for (name, column) in &object.0 {
        let numbered = |list: Vec<Cell>| {
            let is_flat = !list.iter().any(|cell| cell.text().starts_with("{\""));
            is_flat
                .then(|| Fields((0..).map(|row: usize| row.to_string().into()).zip(list).collect()))
        };
        let is_text = Role::Text.rank(name).or(Role::Title.rank(name)).is_some();
        let keyed = column
            .object()
            .filter(|cells| is_index(cells) || is_text && cells.0.len() > 3 || !rows.is_empty());
        let cells = keyed.or_else(|| numbered(column.list()?))?.0;
        if !rows.is_empty() && cells.len() != rows.len() {
            return None;
        }
        for (key, cell) in cells {
            let row = *row_of.entry(key).or_insert(rows.len());
            rows.resize_with(rows.len().max(row + 1), Fields::default);
            rows[row].0.push((name.clone(), cell));
        }
    }
    Some(rows)
}

/// The list that makes up most of the object, if its items hold words.
fn listed(object: &Fields, depth: usize) -> Option<Vec<Fields>> {
    let total: usize = object.0.iter().map(|(_, cell)| cell.text().len()).sum();
    let structures = object.0.iter().filter(|(_, cell)| cell.as_str().is_none());
    let (name, largest) = structures.max_by_key(|(_, cell)| cell.text().len())?;
    let Some(items) = largest.list() else {
        return listed(&largest.object().filter(|_| depth > 1)?, depth - 1);
    };
    // A list of strings beside a title is that article's paragraphs.
    let has_title = object.names().any(|name| Role::Title.rank(name).is_some());
    if items.is_empty() {
        return (!has_title).then(Vec::new);
    }
    let is_paragraphs =
        items[0].as_str().is_some() && (has_title || Role::Text.rank(name).is_some());
    let records: Vec<Fields> = items.into_iter().map(record).collect::<Option<_>>()?;
    let has_words = |record: &Fields| {
        record.0.iter().chain(&record.nested(2)).any(|(name, cell)| {
            Role::Text.rank(name).or(Role::Title.rank(name)).is_some()
                || Content::of(cell) == Some(Content::Prose)
        })
    };
    let is_bulk = !has_title || 2 * largest.text().len() > total;
    (is_bulk && !is_paragraphs && records.iter().take(20).any(has_words)).then_some(records)
}
