//! Clusters counted against dates, or against the values of a column.

use jiff::{ToSpan, civil::Date};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The finest unit is used that gives no more periods than this.
const MAX_PERIODS: usize = 60;
/// A date such as 9999-12-31 is a placeholder, and must not stretch the timeline that far.
const MAX_YEARS: usize = 300;
/// So few articles at either end may not force a coarser unit on all the others.
const STRAYS_ONE_IN: usize = 100;
/// The rarest values of a column beyond this many are counted together.
const MAX_VALUES: usize = 200;

/// Counts articles by a key and by their cluster's place in the list of clusters.
#[derive(Clone, Debug)]
pub struct Tally<K> {
    clusters: usize,
    counts: BTreeMap<K, BTreeMap<usize, usize>>,
}

/// Articles per cluster and period.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Timeline {
    /// `day`, `week`, `month` or `year`.
    pub unit: &'static str,
    /// Every period from the first article to the last. A week is named by its Monday. A `…` marks
    /// an end that also counts a few articles from far beyond it.
    pub periods: Vec<String>,
    /// For each cluster, its articles in each period.
    pub counts: Vec<Vec<usize>>,
    /// Clustered articles that have no date.
    pub undated: usize,
}

/// Articles per cluster and value of a column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CrossTable {
    /// The column.
    pub column: String,
    /// Its values, sorted. Past 200, the last is `…` and stands for the rarest.
    pub values: Vec<String>,
    /// For each cluster, its articles with each value.
    pub counts: Vec<Vec<usize>>,
}

impl<K: Ord> Tally<K> {
    /// An empty tally.
    pub fn new(clusters: usize) -> Self {
        Self { clusters, counts: BTreeMap::new() }
    }

    /// Counts one article.
    pub fn add(&mut self, key: K, cluster: usize) {
        *self.counts.entry(key).or_default().entry(cluster).or_default() += 1;
    }

    /// The counts by cluster, in `width` bins.
    fn binned(&self, width: usize, bin: impl Fn(&K) -> Option<usize>) -> Vec<Vec<usize>> {
        let mut table = vec![vec![0; width]; self.clusters];
        for (bin, counts) in
            self.counts.iter().filter_map(|(key, counts)| Some((bin(key)?, counts)))
        {
            counts.iter().for_each(|(&cluster, count)| table[cluster][bin] += count);
        }
        table
    }
}

impl Tally<Option<Date>> {
    /// The timeline, if any article has a date.
    pub fn timeline(&self) -> Option<Timeline> {
        let days: Vec<(Date, usize)> =
            self.counts.iter().filter_map(|(date, n)| Some(((*date)?, n.values().sum()))).collect();
        let (earliest, latest) = (days.first()?.0, days.last()?.0);
        let strays = days.iter().map(|(_, count)| count).sum::<usize>() / STRAYS_ONE_IN;
        let (first, last) =
            (day_after(days.iter(), strays)?, day_after(days.iter().rev(), strays)?);
        let (whole, bulk) = (Periods::covering(earliest, latest), Periods::covering(first, last));
        let Periods { unit, format, starts, end } =
            if whole.unit == bulk.unit { whole } else { bulk };

        let mut periods: Vec<String> =
            starts.iter().map(|start| start.strftime(format).to_string()).collect();
        if earliest < starts[0] {
            periods[0].insert(0, '…');
        }
        if end.is_some_and(|end| latest >= end) {
            periods[starts.len() - 1].push('…');
        }
        let period = |date: Date| starts.partition_point(|&start| start <= date).saturating_sub(1);
        Some(Timeline {
            unit,
            periods,
            counts: self.binned(starts.len(), |date| date.map(period)),
            undated: self.counts.get(&None).map_or(0, |counts| counts.values().sum()),
        })
    }
}

/// The day that is reached once `skipped` articles have been passed.
fn day_after<'d>(
    mut days: impl Iterator<Item = &'d (Date, usize)>,
    skipped: usize,
) -> Option<Date> {
    let mut passed = 0;
    let is_reached = |&&(_, count): &&(Date, usize)| {
        passed += count;
        passed > skipped
    };
    days.find(is_reached).map(|&(day, _)| day)
}

struct Periods {
    unit: &'static str,
    format: &'static str,
    starts: Vec<Date>,
    /// The day after the last period.
    end: Option<Date>,
}

impl Periods {
    fn covering(first: Date, last: Date) -> Self {
        let monday = first.saturating_sub(first.weekday().to_monday_zero_offset().days());
        let units = [
            ("day", first, 1.day(), "%F"),
            ("week", monday, 1.week(), "%F"),
            ("month", first.first_of_month(), 1.month(), "%Y-%m"),
            ("year", first.first_of_year(), 1.year(), "%Y"),
        ];
        let series = |start: Date, step| start.series(step).take_while(move |&date| date <= last);
        let fits = |&&(_, start, step, _): &&_| series(start, step).nth(MAX_PERIODS).is_none();
        let &(unit, start, step, format) = units.iter().find(fits).unwrap_or(&units[3]);
        let starts: Vec<Date> = series(start, step).take(MAX_YEARS).collect();
        Self { unit, format, end: start.series(step).nth(starts.len()), starts }
    }
}

impl Tally<String> {
    /// The cross-table against `column`, whose values were the keys.
    pub fn cross_table(&self, column: &str) -> CrossTable {
        let mut commonest: Vec<_> = self.counts.iter().collect();
        commonest
            .sort_by_cached_key(|(_, counts)| std::cmp::Reverse(counts.values().sum::<usize>()));
        let shown: BTreeSet<&String> =
            commonest.iter().take(MAX_VALUES).map(|&(value, _)| value).collect();
        let mut values: Vec<String> = shown.into_iter().cloned().collect();
        let width = commonest.len().min(MAX_VALUES + 1);
        let counts =
            self.binned(width, |value| Some(values.binary_search(value).unwrap_or(MAX_VALUES)));
        values.resize(width, "…".to_owned());
        CrossTable { column: column.to_owned(), values, counts }
    }
}
