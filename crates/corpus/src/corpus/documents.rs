//! The records inside one JSON value, as services and pandas wrap them.

use crate::columns::{content::Content, names::Role};
use crate::{Cell, Fields};
use std::collections::{HashMap, HashSet};

/// A list of records lies no deeper than this, as in `response.data.items`.
const MAX_DEPTH: usize = 3;

/// Where several lists are read, this column names each record's.
const LIST_COLUMN: &str = "list";

/// What an object wraps.
#[derive(Default)]
pub(super) struct Wrapped {
    pub records: Vec<Fields>,
    /// The names of the lists that they came from, and of the lists with words that they did not.
    pub read: Vec<String>,
    pub unread: Vec<String>,
}

/// The records that `object` wraps; `None` if it is a record itself.
pub(super) fn unwrap(object: &Fields, in_array: bool) -> Option<Wrapped> {
    let is_own_text = |(name, cell): &(std::sync::Arc<str>, Cell)| {
        cell.as_str().is_some_and(|text| Role::Text.rank(name).is_some() || text.len() > 600)
    };
    if object.0.is_empty() || object.0.iter().any(is_own_text) {
        return None;
    }
    // An item of an array is a record, unless it is plainly one page of a service's answer.
    if in_array {
        let has_words = object.0.iter().chain(&object.nested(1)).any(|(name, cell)| {
            !name.contains(".0.") && holds_words(name, cell) && cell.list().is_none()
        });
        let is_paged =
            |wrapped: &Wrapped| wrapped.records.first().is_some_and(|first| first.0.len() > 1);
        return (!has_words).then(|| listed(object)).flatten().filter(is_paged);
    }
    let table = split(object).or_else(|| by_index(object)).or_else(|| by_column(object));
    table.map(|records| Wrapped { records, ..Wrapped::default() }).or_else(|| listed(object))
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

fn holds_words(name: &str, cell: &Cell) -> bool {
    Role::Text.rank(name).or(Role::Title.rank(name)).is_some()
        || Content::of(cell) == Some(Content::Prose)
}

/// A list somewhere in an object.
struct List {
    /// Its dotted name.
    name: String,
    bytes: usize,
    /// `None` if its items are no articles.
    records: Option<Vec<Fields>>,
}

impl List {
    fn keys(&self) -> HashSet<&str> {
        self.records.iter().flatten().take(20).flat_map(Fields::names).map(|name| &**name).collect()
    }

    fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (self.keys(), other.keys());
        3 * own.intersection(&others).count() >= 2 * own.union(&others).count()
    }
}

fn gather_lists(object: &Fields, path: &str, depth: usize, lists: &mut Vec<List>) {
    let has_title = object.names().any(|name| Role::Title.rank(name).is_some());
    let has_words = |record: &Fields| {
        record.0.iter().chain(&record.nested(2)).any(|(name, cell)| holds_words(name, cell))
    };
    for (key, cell) in &object.0 {
        let name = format!("{path}{key}");
        if let Some(items) = cell.list() {
            // A list of strings beside a title is that article's paragraphs.
            let is_paragraphs = items.first().is_some_and(|first| first.as_str().is_some())
                && (has_title || Role::Text.rank(key).is_some());
            let records: Option<Vec<Fields>> = items.into_iter().map(record).collect();
            let are_articles = |records: &Vec<Fields>| match records.is_empty() {
                true => !has_title,
                false => !is_paragraphs && records.iter().take(20).any(has_words),
            };
            lists.push(List {
                name,
                bytes: cell.text().len(),
                records: records.filter(are_articles),
            });
        } else if let Some(inner) = cell.object().filter(|_| depth > 1) {
            gather_lists(&inner, &format!("{name}."), depth - 1, lists);
        }
    }
}

/// The largest list in the object, if its items hold words, with the other lists of its kind.
fn listed(object: &Fields) -> Option<Wrapped> {
    let mut lists = Vec::new();
    gather_lists(object, "", MAX_DEPTH, &mut lists);
    let largest =
        lists.iter().max_by_key(|list| list.bytes).filter(|list| list.records.is_some())?;
    let is_read: Vec<bool> =
        lists.iter().map(|list| list.records.is_some() && list.is_like(largest)).collect();
    let (mut wrapped, mut bytes, are_several) =
        (Wrapped::default(), 0, is_read.iter().filter(|&&is| is).count() > 1);
    for (List { name, bytes: own_bytes, records }, is_read) in lists.into_iter().zip(is_read) {
        let Some(mut records) = records.filter(|records| !records.is_empty()) else { continue };
        if !is_read {
            wrapped.unread.push(name);
            continue;
        }
        for record in
            records.iter_mut().filter(|record| are_several && record.get(LIST_COLUMN).is_none())
        {
            record.0.push((LIST_COLUMN.into(), name.as_str().into()));
        }
        bytes += own_bytes;
        wrapped.records.extend(records);
        wrapped.read.push(name);
    }
    let total: usize = object.0.iter().map(|(_, cell)| cell.text().len()).sum();
    let has_title = object.names().any(|name| Role::Title.rank(name).is_some());
    (!has_title || 2 * bytes > total).then_some(wrapped)
}
