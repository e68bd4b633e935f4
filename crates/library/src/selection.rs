//! Which articles of an input are wanted.

mod query;

pub use query::TextQuery;
pub(crate) use query::searchable;

use crate::{Article, Date, Error, fold, parse_day};
use shiwake_corpus::{outlet_key, value_key};

/// Conditions that an article must all meet. The default has none.
///
/// ```
/// # use shiwake_library::Selection;
/// let selection = Selection::default().matching("関税 -農産物")?.since("2025-04")?;
/// # Ok::<(), shiwake_library::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(crate) query: Option<TextQuery>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    pub(crate) columns: Vec<Wanted>,
    pub(crate) apart_from: Option<u64>,
}

/// A column, and the values of which it must have one.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    pub column: String,
    pub values: Vec<String>,
}

impl Selection {
    /// With all of these conditions.
    ///
    /// # Errors
    /// As [`Self::matching`], [`Self::since`] and [`Self::until`].
    pub fn of(
        queries: &[String],
        since: Option<&str>,
        until: Option<&str>,
        values: &[(String, String)],
    ) -> Result<Self, Error> {
        let selection = values
            .iter()
            .fold(Self::default(), |all, (column, value)| all.with_value(column, value));
        let selection = queries.iter().try_fold(selection, |all, query| all.matching(query))?;
        let selection = since.into_iter().try_fold(selection, Self::since)?;
        until.into_iter().try_fold(selection, Self::until)
    }
    /// Only articles whose title and text match `query`, as well as any earlier one.
    ///
    /// # Errors
    /// With the place and the cause, if it is no [query](TextQuery).
    pub fn matching(self, query: &str) -> Result<Self, Error> {
        let query: TextQuery =
            query.parse().map_err(|cause| Error::Request(format!("`match`: {cause}")))?;
        Ok(Self { query: self.query.into_iter().chain([query]).reduce(TextQuery::and), ..self })
    }

    /// Only articles from this day on, or from the start of this month or year.
    ///
    /// # Errors
    /// If it is none of those, or lies after the last day.
    pub fn since(self, period: &str) -> Result<Self, Error> {
        Self { since: Some(days_of("since", period)?.0), ..self }.in_order()
    }

    /// Only articles up to this day, or to the end of this month or year.
    ///
    /// # Errors
    /// If it is none of those, or lies before the first day.
    pub fn until(self, period: &str) -> Result<Self, Error> {
        Self { until: Some(days_of("until", period)?.1), ..self }.in_order()
    }

    /// Only articles that have this value in this column, whatever its width, case and spaces.
    /// Of several values for one column, any will do.
    pub fn with_value(mut self, column: &str, value: &str) -> Self {
        let value = value.to_owned();
        match self.columns.iter_mut().find(|wanted| fold(&wanted.column) == fold(column)) {
            Some(wanted) => wanted.values.push(value),
            None => {
                self.columns.push(Wanted { column: column.trim().to_owned(), values: vec![value] })
            }
        }
        self
    }

    /// On a desk, leaves out the articles of this story, as when another is sought to merge it with.
    pub fn apart_from_story(self, story: u64) -> Self {
        Self { apart_from: Some(story), ..self }
    }

    /// Whether it has no condition, and so selects everything.
    pub fn is_all(&self) -> bool {
        self.query.is_none() && self.since.or(self.until).is_none() && self.columns.is_empty()
    }

    /// Each condition as a user would write it, after its kind.
    pub(crate) fn conditions(&self) -> Vec<(&'static str, String)> {
        let words = self.query.iter().map(|query| ("match", query.to_string()));
        let days = [("since", self.since), ("until", self.until)].into_iter();
        let values = (self.columns.iter())
            .map(|wanted| ("where", format!("{}={}", wanted.column, wanted.values.join(" / "))));
        words
            .chain(days.filter_map(|(kind, day)| Some((kind, day?.to_string()))))
            .chain(values)
            .collect()
    }

    fn in_order(self) -> Result<Self, Error> {
        match self.since.zip(self.until) {
            Some((since, until)) if since > until => {
                Err(Error::Request(format!("`since` {since} is after `until` {until}")))
            }
            _ => Ok(self),
        }
    }

    /// An article with no date is in no period.
    pub(crate) fn admits(&self, article: &Article) -> bool {
        self.since.is_none_or(|since| article.date.is_some_and(|date| date >= since))
            && self.until.is_none_or(|until| article.date.is_some_and(|date| date <= until))
            && self.columns.iter().all(|wanted| wanted.admits(article))
            && self.query.as_ref().is_none_or(|query| query.matches(&article.text))
    }
}

impl Wanted {
    /// What the article has in this column; `None` if it has no such column.
    pub fn value_in(&self, article: &Article) -> Option<String> {
        let own = |name: &str| article.fields.get(name).map(|cell| cell.text().to_owned());
        match fold(&self.column).as_str() {
            "date" if article.date.is_some() => article.date.map(|date| date.to_string()),
            _ if article.fields.get(&self.column).is_some() => own(&self.column),
            "outlet" => Some(article.outlet.clone().unwrap_or_default()),
            "url" => Some(article.url.clone().unwrap_or_default()),
            "title" => Some(article.title().into_owned()),
            "id" => Some(article.id.text().to_owned()),
            // A result calls the user's column so, where it has a field of that name.
            other => own(other.strip_prefix("input_")?),
        }
    }

    fn admits(&self, article: &Article) -> bool {
        let found = self.value_in(article).unwrap_or_default();
        let key = |value: &str| match fold(&self.column).as_str() {
            "outlet" => outlet_key(value),
            "date" => parse_day(value).map_or_else(|| value_key(value), |day| day.to_string()),
            _ => value_key(value),
        };
        self.values.iter().any(|value| *value == found || key(value) == key(&found))
    }
}

/// The first and the last day of a day, a month or a year.
fn days_of(setting: &str, period: &str) -> Result<(Date, Date), Error> {
    let folded = fold(period);
    let parts = folded.trim_end_matches(['年', '月']).split(['-', '/', '.', '年']);
    let numbers: Option<Vec<i16>> = parts.map(|part| part.parse().ok()).collect();
    let first_of = |year, month| Date::new(year, i8::try_from(month).ok()?, 1).ok();
    let days = match numbers.as_deref() {
        Some(&[year @ 1000..=9999]) => first_of(year, 1).map(|first| (first, first.last_of_year())),
        Some(&[year @ 1000..=9999, month]) => {
            first_of(year, month).map(|first| (first, first.last_of_month()))
        }
        _ => parse_day(period).map(|day| (day, day)),
    };
    days.ok_or_else(|| {
        Error::Request(format!(
            "`{setting}` {period}: this is no day; write one as 2025-04-01, a month as 2025-04, or a year"
        ))
    })
}
