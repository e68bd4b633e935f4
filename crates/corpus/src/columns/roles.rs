//! Which columns are the text, the title, the id and so on: by name, and by what they hold.

use super::content::{Content, Profile};
use super::dates::{self, Dating};
use super::names::{Role, listed, position_of, rank_among, require};
use super::subject::{self, Evidence};
use crate::credit::Known;
use crate::date::DayOrder;
use crate::{Cell, Error, Place, ReadOptions, earlier_output};
use std::sync::Arc;

/// A column that fewer of the rows fill holds remarks or error messages, unless its name is a text's.
const MIN_FILLED_SHARE: f32 = 0.2;
const SUMMARIES: &str =
    "description summary abstract excerpt snippet lead 概要 要約 要旨 抜粋 リード";

/// The first rows of an input, by column.
pub(crate) struct Preview<'a> {
    pub names: &'a [Arc<str>],
    pub cells: Vec<Vec<&'a Cell>>,
    /// Whether later rows may bring columns that these lack.
    pub is_partial: bool,
}

/// For each role, the columns that play it. JSON objects may differ in which of them they have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub columns: [Vec<Arc<str>>; 6],
    /// Every column that was judged.
    pub seen: Vec<Arc<str>>,
    /// Prose that is not read.
    pub other_prose: Vec<Arc<str>>,
    /// The columns of dates that were not chosen.
    pub other_dates: Vec<Arc<str>>,
    /// The column that stands in for the text where a row has none.
    pub summary: Option<Arc<str>>,
    /// The time of day, where it stands apart from the date.
    pub time: Option<Arc<str>>,
    /// The zone of the dates, where it stands apart from them.
    pub zone: Option<Arc<str>>,
    pub subjects: Vec<(Arc<str>, Evidence)>,
    pub outlets: Arc<Known>,
    pub day_order: Option<DayOrder>,
    /// Whether the rows are a result of shiwake's, whose `title` may be the first line of `text`.
    pub is_result: bool,
}

impl Roles {
    pub fn find(preview: &Preview, options: &ReadOptions, place: &Place) -> Result<Self, Error> {
        let mut judge = Judge::new(preview, options, place)?;
        let mut found: [Vec<usize>; 6] = Default::default();
        for role in [Role::Title, Role::Date, Role::Url, Role::Id, Role::Outlet, Role::Text] {
            let has_title = !found[Role::Title as usize].is_empty();
            found[role as usize] = match (role.setting(options).1, role) {
                (Some(given), _) => position_of(given, preview.names).into_iter().collect(),
                (None, Role::Text) => judge.text(has_title)?,
                (None, Role::Title) => judge.only(role, judge.named(role))?,
                (None, Role::Date) => judge.dates(),
                (None, _) => {
                    judge.named(role).into_iter().filter(|&at| judge.suits(role, at)).collect()
                }
            };
            judge.taken.extend(&found[role as usize]);
        }
        let names =
            |columns: &[usize]| columns.iter().map(|&at| preview.names[at].clone()).collect();
        let dates = found[Role::Date as usize].iter().flat_map(|&at| &preview.cells[at]);
        let [text, title, ..] = &found;
        let headlines =
            title.first().or(text.first()).into_iter().flat_map(|&at| &preview.cells[at]);
        let name = |at: usize| preview.names[at].clone();
        let stand_ins = found[Role::Date as usize].iter().copied().skip(1);
        let other_dates = stand_ins
            .filter(|&at| judge.profiles[at].is_mostly(Content::Date))
            .chain(judge.dated());
        let is_chosen = options.date_column.is_none() && !judge.is_result;
        Ok(Self {
            other_dates: other_dates.filter(|_| is_chosen).map(name).collect(),
            summary: judge
                .summary()
                .filter(|_| options.text_column.is_none() && !text.is_empty())
                .map(name),
            time: judge.free().find(|&at| dates::is_time(&preview.names[at])).map(name),
            zone: judge.free().find(|&at| dates::is_zone(&preview.names[at])).map(name),
            subjects: judge.free().filter_map(|at| Some((name(at), judge.subject(at)?))).collect(),
            outlets: Known::of_headlines(headlines.map(|cell| cell.text())).into(),
            day_order: DayOrder::shown_by(dates.map(|cell| cell.text())),
            columns: found.each_ref().map(|columns| names(columns)),
            seen: preview.names.to_vec(),
            other_prose: names(&judge.prose()),
            is_result: judge.is_result,
        })
    }
}

struct Judge<'a> {
    preview: &'a Preview<'a>,
    options: &'a ReadOptions,
    place: &'a Place,
    profiles: Vec<Profile>,
    /// Columns that have a role, or that the user named for something else.
    taken: Vec<usize>,
    is_result: bool,
}

impl<'a> Judge<'a> {
    fn new(
        preview: &'a Preview,
        options: &'a ReadOptions,
        place: &'a Place,
    ) -> Result<Self, Error> {
        let names = preview.names;
        let mut taken: Vec<usize> =
            options.label_columns.iter().filter_map(|name| position_of(name, names)).collect();
        for role in Role::ALL {
            if let (setting, Some(name)) = role.setting(options) {
                match require(setting, name, names, place) {
                    Ok(at) => taken.push(at),
                    Err(_) if preview.is_partial && role != Role::Text => {}
                    Err(error) => return Err(error),
                }
            }
        }
        let is_result = earlier_output::has_result_columns(names);
        if is_result {
            taken.extend(crate::result_fields::computed(names));
        }
        let profiles =
            preview.cells.iter().map(|cells| Profile::of(cells.iter().copied())).collect();
        Ok(Self { preview, options, place, profiles, taken, is_result })
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.profiles.len()).filter(|at| !self.taken.contains(at))
    }

    /// The free columns with a usual name for `role`, the most usual first. A name at the top of a
    /// record wins over one inside it, such as `title.rendered` or `tweet.created_at`.
    fn named(&self, role: Role) -> Vec<usize> {
        let ranked = |part: fn(&str) -> Option<&str>| {
            let rank = |at: usize| Some((role.rank(part(&self.preview.names[at])?)?, at));
            let is_flat =
                |&at: &usize| !self.preview.cells[at].iter().any(|c| c.text().starts_with("{\""));
            let mut ranked: Vec<_> = self.free().filter(is_flat).filter_map(rank).collect();
            ranked.sort_unstable();
            ranked.into_iter().map(|(_, at)| at).collect::<Vec<_>>()
        };
        let mut found = ranked(|name| Some(name));
        if found.is_empty() && matches!(role, Role::Text | Role::Title | Role::Date) {
            found = ranked(|name| name.strip_suffix(".rendered").or(name.strip_prefix("tweet.")));
        }
        // Beside a summary, a sentence called `name` is the headline.
        if found.is_empty() && role == Role::Title && self.summary().is_some() {
            found = self.prose();
            found.retain(|&at| &*self.preview.names[at] == "name");
        }
        if self.is_result { found.into_iter().take(1).collect() } else { found }
    }

    fn suits(&self, role: Role, at: usize) -> bool {
        let profile = &self.profiles[at];
        match role {
            Role::Outlet => profile.is_mostly(Content::Word) || profile.is_category(),
            _ => !profile.is_prose(),
        }
    }

    fn prose(&self) -> Vec<usize> {
        self.free().filter(|&at| self.profiles[at].is_prose()).collect()
    }

    /// Whether a column is the first item of a list, whose other items it would leave out.
    fn is_in_list(&self, at: usize) -> bool {
        self.preview.names[at].contains(".0.")
    }

    fn is_nearly_empty(&self, at: usize) -> bool {
        (self.profiles[at].filled as f32) < MIN_FILLED_SHARE * self.preview.cells[at].len() as f32
    }

    fn summary(&self) -> Option<usize> {
        self.prose()
            .into_iter()
            .find(|&at| rank_among(SUMMARIES, &self.preview.names[at]).is_some())
    }

    fn subject(&self, at: usize) -> Option<Evidence> {
        let name = &self.preview.names[at];
        subject::evidence(name, &self.preview.cells[at], &self.profiles[at])
            .filter(|&is| !name.contains('.') || is == Evidence::Name && !self.is_in_list(at))
    }

    /// The free columns that hold dates of the article.
    fn dated(&self) -> impl Iterator<Item = usize> {
        let is_of_article = |at: usize| {
            Dating::of(&self.preview.names[at]) != Dating::Other && !self.is_in_list(at)
        };
        self.free()
            .filter(move |&at| self.profiles[at].is_mostly(Content::Date) && is_of_article(at))
    }

    /// The date of publication, and then the columns with usual names, for rows that lack it.
    fn dates(&self) -> Vec<usize> {
        let mut named = self.named(Role::Date);
        named.retain(|&at| self.suits(Role::Date, at));
        // A date inside a record, as in user.created_at, is seldom the record's own.
        let is_candidate = |at: &usize| {
            !named.contains(at) && (named.is_empty() || !self.preview.names[*at].contains('.'))
        };
        let mut all: Vec<usize> =
            named.iter().copied().chain(self.dated().filter(is_candidate)).collect();
        all.sort_by_cached_key(|&at| {
            let profile = &self.profiles[at];
            let is_useless = self.is_nearly_empty(at) || profile.is_mostly(Content::Word);
            let dating = Dating::of(&self.preview.names[at]);
            // With nothing else to go by, publication comes before whatever else is done.
            let first_day = (dating >= Dating::Unknown).then(|| self.first_day(at));
            (is_useless, dating, first_day)
        });
        let best = all.first().copied();
        all.retain(|at| Some(*at) == best || named.contains(at));
        all
    }

    fn first_day(&self, at: usize) -> Option<crate::Date> {
        self.preview.cells[at].iter().filter_map(|cell| crate::parse_day(cell.text())).min()
    }

    /// `candidates`, if no row has a value in two of them.
    fn only(&self, role: Role, mut candidates: Vec<usize>) -> Result<Vec<usize>, Error> {
        if candidates.iter().filter(|&&at| self.profiles[at].is_prose()).count() == 1 {
            candidates.retain(|&at| self.profiles[at].is_prose());
        }
        let cells = &self.preview.cells;
        let rows = candidates.first().map_or(0, |&at| cells[at].len());
        let clash =
            |row: usize| candidates.iter().filter(|&&at| !cells[at][row].is_blank()).count() > 1;
        if (0..rows).any(clash) {
            let columns = candidates.iter().map(|&at| self.preview.names[at].to_string()).collect();
            let setting = role.setting(self.options).0;
            return Err(Error::ColumnChoice { place: self.place.clone(), setting, columns });
        }
        Ok(candidates)
    }

    fn text(&self, has_title: bool) -> Result<Vec<usize>, Error> {
        let named = self.only(Role::Text, self.named(Role::Text))?;
        let mut prose = self.prose();
        if self.summary().is_some() {
            prose.retain(|at| !(named.contains(at) && self.profiles[*at].is_constant()));
        }
        let has_other_words =
            has_title || !named.is_empty() || prose.iter().any(|&at| !self.is_nearly_empty(at));
        prose.retain(|at| {
            named.contains(at)
                || !(self.is_in_list(*at) || has_other_words && self.is_nearly_empty(*at))
        });
        let longest = prose.iter().copied().max_by_key(|&at| self.profiles[at].mean_bytes());
        match (named.first(), longest) {
            (Some(&first), Some(other))
                if !named.iter().any(|at| prose.contains(at))
                    && (self.profiles[first].filled > 0 || !self.preview.is_partial)
                    && (self.profiles[first].is_category()
                        || self.summary() == Some(other)
                        || self.profiles[other].mean_bytes()
                            >= 2 * self.profiles[first].mean_bytes()) =>
            {
                // Services fill their `content` with scraps where they may not give the text.
                if self.summary() == Some(other) {
                    return Ok(vec![other]);
                }
                let name = |at: usize| self.preview.names[at].to_string();
                Err(Error::TextInDoubt {
                    place: self.place.clone(),
                    named: name(first),
                    prose: name(other),
                })
            }
            (Some(_), _) => Ok(named),
            // Naming the titles says that they are all there is.
            (None, _) if has_title && self.options.title_column.is_some() => Ok(Vec::new()),
            (None, Some(_)) => self.only(Role::Text, prose),
            (None, None) if has_title => Ok(Vec::new()),
            (None, None) => Err(Error::NoTextColumn {
                place: self.place.clone(),
                columns: listed(self.preview.names),
            }),
        }
    }
}
