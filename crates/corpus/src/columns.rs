//! From a row's cells to its article.

pub(crate) mod content;
mod dates;
pub(crate) mod names;
pub(crate) mod roles;
pub(crate) mod subject;

use crate::credit::Known;
use crate::date::DayOrder;
use crate::result_fields;
use crate::{Article, Cell, Error, Fields, Note, Place, ReadOptions, Subject, Written};
use names::{Role, listed, position_of};
use roles::Roles;
use std::{borrow::Cow, sync::Arc};
use subject::Evidence;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Where each role stands among the cells of a row.
pub(crate) struct RowReader {
    pub names: Vec<Arc<str>>,
    /// The columns from here on were reached inside others, and do not travel with the article.
    given: usize,
    positions: [Vec<usize>; 6],
    summary: Option<usize>,
    time: Option<usize>,
    zone: Option<usize>,
    is_in_utc: bool,
    subjects: Vec<(usize, Evidence)>,
    outlets: Arc<Known>,
    day_order: Option<DayOrder>,
    is_result: bool,
    /// The fields of a result that is given back to teach by. The new result has its own.
    stale: Vec<usize>,
    /// All that a result computed.
    computed: Vec<usize>,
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
            roles.is_result && !options.label_columns.is_empty() && !is_asked_for
        };
        let computed = result_fields::computed(&names);
        let stale = computed.iter().copied().filter(is_stale).collect();
        let position = |name: &Arc<str>| position_of(name, &names);
        let subject = |(name, evidence): &(Arc<str>, Evidence)| Some((position(name)?, *evidence));
        Ok(Self {
            summary: roles.summary.as_ref().and_then(position),
            time: roles.time.as_ref().and_then(position),
            zone: roles.zone.as_ref().and_then(position),
            is_in_utc: roles.columns[Role::Date as usize]
                .first()
                .is_some_and(|name| dates::is_in_utc(name)),
            subjects: roles.subjects.iter().filter_map(subject).collect(),
            outlets: Arc::clone(&roles.outlets),
            names,
            given,
            stale,
            computed,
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
        let (title, mut text) = (words(Role::Title)?, words(Role::Text)?);
        if text.is_empty() {
            text = self.summary.and_then(|at| cells[at].words()).unwrap_or_default();
        }
        let repeats_text = self.is_result && text.starts_with(title.trim_end_matches('…'));
        let mut article =
            Article::from_title_and_body(if repeats_text { "" } else { &title }, &text);
        if let Some(date) = cell(Role::Date) {
            article.date_in_order(date.text(), self.day_order);
        }
        if let (Some(day), Some(at)) = (article.written.filter(|day| day.time.is_none()), self.time)
        {
            article.set_written(Written::new(day.date, &dates::time_text(&cells[at])));
        }
        let zone = self.zone.map(|at| cells[at].text()).or(self.is_in_utc.then_some("UTC"));
        if let (Some(zone), Some(Written { date, time: Some(time), offset: None })) =
            (zone, article.written)
        {
            article.set_written(Written::new(date, &format!("{time} {zone}")));
        }
        article.subject = Subject::of(
            &article.text,
            self.subjects.iter().map(|&(at, evidence)| (&cells[at], evidence)),
        );
        let string = |role| cell(role).and_then(Cell::as_str).map(|text| text.trim().to_owned());
        // A cell may show words, such as 記事を開く, in place of its link.
        article.url = string(Role::Url).filter(|url| url.contains(['.', '/'])).or(article.url);
        article.outlet = string(Role::Outlet);
        article = article.credited(&self.outlets);
        article.id = cell(Role::Id).cloned().unwrap_or_default();
        article.source = Arc::clone(&place.source);
        article.sheet.clone_from(&place.sheet);
        (article.row, article.is_result) = (Some(row), self.is_result);
        article.earlier_answer = self.is_result.then(|| {
            // As numbers, since a spreadsheet writes them in its own way.
            let figures =
                self.computed.iter().filter_map(|&at| cells[at].text().parse::<f32>().ok());
            figures.fold(0, |hash, figure| xxh3_64_with_seed(&figure.to_le_bytes(), hash)) as u32
        });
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
    pub fn notes(&self, place: &Place) -> impl Iterator<Item = Note> + use<> {
        let first =
            |role: Role| Some((role.noun(), self.columns[role as usize].first()?.to_string()));
        let used: Vec<_> = Role::ALL.into_iter().filter_map(first).collect();
        let unused: Vec<_> = self.other_prose.iter().map(|name| name.to_string()).collect();
        let is_plain = unused.is_empty() && used.iter().all(|(role, name)| role == name);
        let columns = (!is_plain).then(|| Note::Columns { place: place.clone(), used, unused });
        let date = first(Role::Date).filter(|_| !self.other_dates.is_empty()).map(|(_, used)| {
            let others = self.other_dates.iter().map(|name| name.to_string()).collect();
            Note::DateChoice { place: place.clone(), used, others }
        });
        columns.into_iter().chain(date)
    }
}
