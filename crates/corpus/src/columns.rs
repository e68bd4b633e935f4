//! From a row's cells to its article.

pub(crate) mod content;
pub(crate) mod names;
pub(crate) mod roles;

use crate::date::{DayOrder, is_placeholder, parse_cell};
use crate::{Article, Cell, Error, Fields, Note, Place, ReadOptions};
use names::{Role, listed, position_of};
use roles::Roles;
use std::{borrow::Cow, sync::Arc};

/// Where each role stands among the cells of a row.
pub(crate) struct RowReader {
    pub names: Vec<Arc<str>>,
    /// The columns from here on were reached inside others, and do not travel with the article.
    given: usize,
    positions: [Vec<usize>; 6],
    day_order: Option<DayOrder>,
    is_result: bool,
    /// The fields of a result that is given back to teach by. The new result has its own.
    stale: Vec<usize>,
}

impl RowReader {
    pub fn new(
        names: Vec<Arc<str>>,
        given: usize,
        roles: &Roles,
        options: &ReadOptions,
        place: &Place,
    ) -> Result<Self, Error> {
        let mut positions = Role::ALL.map(|role| {
            let chosen =
                roles.columns[role as usize].iter().filter_map(|name| position_of(name, &names));
            let is_late = |&at: &usize| {
                role.is_named_by(&names[at], options) && !roles.seen.contains(&names[at])
            };
            chosen.chain((0..names.len()).filter(is_late)).collect::<Vec<_>>()
        });
        let [text, title, ..] = &mut positions;
        title.retain(|at| !text.contains(at));
        if text.is_empty() && title.is_empty() {
            return Err(Error::NoTextColumn { place: place.clone(), columns: listed(&names) });
        }
        let is_stale = |&at: &usize| {
            let is_asked_for =
                options.label_columns.iter().any(|name| crate::fold(name) == *names[at]);
            roles.is_result
                && !options.label_columns.is_empty()
                && crate::is_own_field(&names[at])
                && !is_asked_for
        };
        let stale = (0..names.len()).filter(is_stale).collect();
        Ok(Self {
            names,
            given,
            stale,
            positions,
            day_order: roles.day_order,
            is_result: roles.is_result,
        })
    }

    pub fn holds_words(&self, column: usize) -> bool {
        self.positions[..2].iter().any(|positions| positions.contains(&column))
    }

    /// The article in one row, which has a cell for each column.
    pub fn article(&self, cells: Vec<Cell>, place: &Place, row: u64) -> Result<Article, Error> {
        let cell = |role: Role| {
            let positions = &self.positions[role as usize];
            // A second id column is another numbering, not a stand-in.
            let tried = if role == Role::Id { 1 } else { positions.len() };
            positions.iter().take(tried).map(|&at| &cells[at]).find(|cell| !cell.is_blank())
        };
        let words = |role| match cell(role) {
            None => Ok(Cow::Borrowed("")),
            Some(cell) => cell
                .words()
                .ok_or_else(|| place.broken("the text or title is a JSON structure, not a string")),
        };
        let (title, text) = (words(Role::Title)?, words(Role::Text)?);
        let repeats_text = self.is_result && text.starts_with(title.trim_end_matches('…'));
        let mut article =
            Article::from_title_and_body(if repeats_text { "" } else { &title }, &text);
        if let Some(written) = cell(Role::Date).map(Cell::text) {
            match parse_cell(written, self.day_order) {
                Some(date) if is_placeholder(date) => {}
                Some(date) => article.date = Some(date),
                None => article.unread_date = Some(written.chars().take(40).collect()),
            }
        }
        let string = |role| cell(role).and_then(Cell::as_str).map(|text| text.trim().to_owned());
        article.url = string(Role::Url).or(article.url);
        article.outlet = string(Role::Outlet);
        article.id = cell(Role::Id).cloned().unwrap_or_default();
        article.source = Arc::clone(&place.source);
        article.sheet.clone_from(&place.sheet);
        (article.row, article.is_result) = (Some(row), self.is_result);
        let id = self.positions[Role::Id as usize].first();
        let travels = |at: usize| {
            at < self.given && !self.stale.contains(&at) && !self.holds_words(at) && Some(&at) != id
        };
        let fields = self.names.iter().zip(cells).enumerate().filter(|&(at, _)| travels(at));
        article.fields = Fields(fields.map(|(_, (name, cell))| (Arc::clone(name), cell)).collect());
        Ok(article)
    }
}

impl Roles {
    /// What the user is told. JSON whose keys all have their plainest names needs no telling.
    pub fn note(&self, place: &Place) -> Option<Note> {
        let first =
            |role: Role| Some((role.noun(), self.columns[role as usize].first()?.to_string()));
        let used: Vec<_> = Role::ALL.into_iter().filter_map(first).collect();
        let unused: Vec<_> = self.other_prose.iter().map(|name| name.to_string()).collect();
        let is_plain = unused.is_empty() && used.iter().all(|(role, name)| role == name);
        (!is_plain).then(|| Note::Columns { place: place.clone(), used, unused })
    }
}
