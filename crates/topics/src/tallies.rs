//! Clusters counted against dates, or against the values of a column.

use jiff::{ToSpan, civil::Date};
use serde::Serialize;
use std::collections::BTreeMap;

/// The finest unit is used that gives the bulk of the articles no more periods than this.
const MAX_PERIODS: usize = 60;
/// So few articles at either end may not force a coarser unit on all the others.
const STRAYS_ONE_IN: usize = 100;
/// They are counted apart if they would stretch the timeline past this many periods.
const MAX_STRETCH: usize = 400;
/// The rarest values of a column beyond this many are counted together.
const MAX_VALUES: usize = 200;

/// Articles per cluster and period.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timeline {
    /// `day`, `week`, `month` or `year`.
    pub unit: &'static str,
    /// Every period from the first article to the last. A week is named by its Monday.
    pub periods: Vec<String>,
    /// For each cluster, its articles in each period.
    pub counts: Vec<Vec<usize>>,
    /// Clustered articles that have no date.
    pub undated: usize,
    /// The few articles that lie far beyond the periods.
    pub outside: usize,
}

impl Timeline {
    /// Counts articles, each as its day and its cluster's place among `clusters`. `None` if none has a day.
    pub fn new(
        articles: impl Iterator<Item = (Option<Date>, usize)> + Clone,
        clusters: usize,
    ) -> Option<Self> {
        let mut days: Vec<Date> = articles.clone().filter_map(|(day, _)| day).collect();
        days.sort_unstable();
        let strays = days.len() / STRAYS_ONE_IN;
        let (first, last) = (*days.get(strays)?, days[days.len() - 1 - strays]);
        let unit = Unit::ALL
            .into_iter()
            .find(|unit| unit.starts(first, last).nth(MAX_PERIODS).is_none())
            .unwrap_or(Unit::Year);
        let mut starts: Vec<Date> =
            unit.starts(days[0], days[days.len() - 1]).take(MAX_STRETCH + 1).collect();
        if starts.len() > MAX_STRETCH {
            starts = unit.starts(first, last).take(MAX_STRETCH).collect();
        }
        let (mut counts, mut undated, mut outside) = (vec![vec![0; starts.len()]; clusters], 0, 0);
        for (day, cluster) in articles {
            match day.map(|day| starts.binary_search(&unit.start(day))) {
                Some(Ok(period)) => counts[cluster][period] += 1,
                Some(Err(_)) => outside += 1,
                None => undated += 1,
            }
        }
        Some(Self {
            unit: unit.name(),
            periods: starts.iter().map(|&start| unit.period(start)).collect(),
            counts,
            undated,
            outside,
        })
    }
}

/// A length of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are what they are called")]
pub enum Unit {
    Day,
    Week,
    Month,
    Year,
}

impl Unit {
    /// From the shortest.
    pub const ALL: [Self; 4] = [Self::Day, Self::Week, Self::Month, Self::Year];

    /// Its name in settings and output.
    pub fn name(self) -> &'static str {
        ["day", "week", "month", "year"][self as usize]
    }

    /// The name of the period that has `day`. A week is named by its Monday.
    pub fn period(self, day: Date) -> String {
        self.start(day).strftime(["%F", "%F", "%Y-%m", "%Y"][self as usize]).to_string()
    }

    fn start(self, day: Date) -> Date {
        match self {
            Self::Day => day,
            Self::Week => day.saturating_sub(day.weekday().to_monday_zero_offset().days()),
            Self::Month => day.first_of_month(),
            Self::Year => day.first_of_year(),
        }
    }

    fn starts(self, first: Date, last: Date) -> impl Iterator<Item = Date> {
        let step = [1.day(), 1.week(), 1.month(), 1.year()][self as usize];
        self.start(first).series(step).take_while(move |&day| day <= last)
    }
}

/// Articles per cluster and value of a column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrossTable {
    /// The column.
    pub column: String,
    /// Its values, in order; numbers by their size. Past 200, the last is `…` and stands for the rarest.
    pub values: Vec<String>,
    /// For each cluster, its articles with each value.
    pub counts: Vec<Vec<usize>>,
}

impl CrossTable {
    /// Counts articles, each as its value and its cluster's place among `clusters`.
    pub fn new<'v>(
        column: &str,
        articles: impl Iterator<Item = (&'v str, usize)> + Clone,
        clusters: usize,
    ) -> Self {
        let mut totals = BTreeMap::<&str, usize>::new();
        articles.clone().for_each(|(value, _)| *totals.entry(value).or_default() += 1);
        let mut shown: Vec<&str> = totals.keys().copied().collect();
        shown.sort_by_key(|value| std::cmp::Reverse(totals[value]));
        shown.truncate(MAX_VALUES);
        shown.sort_by(|a, b| leading_number(a).total_cmp(&leading_number(b)).then(a.cmp(b)));
        let places: BTreeMap<&str, usize> = shown.iter().copied().zip(0..).collect();
        shown.extend((totals.len() > MAX_VALUES).then_some("…"));
        let mut counts = vec![vec![0; shown.len()]; clusters];
        articles.for_each(|(value, cluster)| {
            counts[cluster][places.get(value).copied().unwrap_or(MAX_VALUES)] += 1
        });
        Self {
            column: column.to_owned(),
            values: shown.into_iter().map(String::from).collect(),
            counts,
        }
    }
}

/// So that 9 comes before 10, and 20代 before 100代. Values with no number come last.
fn leading_number(value: &str) -> f64 {
    let digits = value.trim_end_matches(|c: char| !c.is_ascii_digit()).replace(',', "");
    digits.trim_start_matches('第').parse().unwrap_or(f64::INFINITY)
}
