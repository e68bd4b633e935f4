//! What each kind of result gives its page.

use super::document::{Document, Documents};
use super::privacy::{Account, Paths, without_folders};
use crate::rows::fields;
use crate::{Report, ReportOptions};
use serde::Serialize;
use serde_json::json;
use shiwake_library::rounded;
use shiwake_library::{
    Cell, Comparison, Error, Evaluation, Fields, Fit, Run, TableResult, TermIndex,
};
use shiwake_report::Page;

use std::io;

/// An article whose category is less likely than this is worth checking.
const SURE_FROM: f64 = 0.6;

fn is_doubtful(confidence: Option<f64>, is_novel: bool) -> bool {
    !is_novel && confidence.is_some_and(|confidence| confidence < SURE_FROM)
}

/// A page's data: a summary whose run gives way to its account, and what else the page needs.
pub(super) fn render(
    page: Page,
    summary: &impl Serialize,
    run: &Run,
    rest: impl Serialize,
    options: &ReportOptions,
) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Data<T> {
        #[serde(flatten)]
        summary: Fields,
        run: Account,
        full_text: bool,
        #[serde(flatten)]
        rest: T,
    }
    let mut summary = fields(summary)?;
    summary.0.retain(|(name, _)| &**name != "run");
    let data =
        Data { summary, run: Account::new(run, options), full_text: options.full_text, rest };
    Ok(shiwake_report::render(page, options.lang, &data).map_err(io::Error::other)?)
}

#[derive(Serialize)]
pub(super) struct With<T> {
    #[serde(flatten)]
    pub documents: Documents,
    #[serde(flatten)]
    pub more: T,
}

impl Report for Fit {
    fn report(&self, options: &ReportOptions) -> Result<String, Error> {
        self.session().run(|| {
            let mut summary = self.summary();
            let (paths, by) = (Paths::new(&summary.run), summary.cross_table.as_ref());
            let listing = self.listing(|row, original, value, place| {
                let result = json!({
                    "cluster": row.cluster, "cluster_name": row.cluster_name, "subtopic": row.subtopic, "fit": row.fit, "second": row.second,
                    "confidence": row.confidence, "second_confidence": row.second_confidence, "novel": row.novel, "doubtful": row.confidence.map(|confidence| is_doubtful(confidence, row.novel == Some(true))),
                    "duplicate_of": row.duplicate_of.map(|id| paths.shorten(id.text())),
                });
                let mut document = Document::of_article(row.input.article, &result, &paths, options).at(place);
                if let Some((by, value)) = by.zip(value).filter(|(by, _)| document.own.get(&by.column).is_none()) {
                    document.own.0.push((by.column.as_str().into(), value.into()));
                }
                (document.original, document.value) = (original, value.map(String::from));
                document
            })?;
            for typical in summary.clusters.iter_mut().flat_map(|cluster| &mut cluster.typical) {
                typical.id = paths.shorten(typical.id.text()).into();
                typical.position = listing.articles.binary_search_by_key(&typical.position, |listed| listed.position).unwrap_or(usize::MAX >> 32);
            }
            let days: Vec<_> = self.days().into_iter().map(|((cluster, day), count)| (cluster, day, count)).collect();
            let assignments = self.assignments();
            let doubtful = assignments.iter().filter(|found| is_doubtful(found.confidence.map(rounded), found.novel)).count();
            let more = json!({ "days": days, "doubtful": doubtful, "taught": assignments.iter().any(|found| found.confidence.is_some()) });
            render(Page::Cluster, &summary, &summary.run, With { documents: Documents::of_listing(listing, options)?, more }, options)
        })
    }
}

impl Report for Evaluation {
    fn report(&self, options: &ReportOptions) -> Result<String, Error> {
        self.session().run(|| {
            let (mut summary, paths) = (self.summary.clone(), Paths::new(&self.summary.run));
            let listing = self.listing(|article, row, is_misplaced| {
                let result = json!({ "cluster": row.cluster, "label": row.label, "placed_with": row.placed_with, "misplaced": is_misplaced });
                Document::of_article(article, &result, &paths, options)
            })?;
            let more = json!({ "misplaced_count": std::mem::take(&mut summary.misplaced).len(), "metrics": self.estimates.keys().collect::<Vec<_>>() });
            summary.gate.iter_mut().for_each(|verdict| verdict.moved.clear());
            render(Page::Eval, &summary, &summary.run, With { documents: Documents::of_listing(listing, options)?, more }, options)
        })
    }
}

impl Report for Comparison {
    fn report(&self, options: &ReportOptions) -> Result<String, Error> {
        let mut comparison = self.clone();
        let names = comparison
            .runs
            .iter_mut()
            .flat_map(|run| run.settings.iter_mut().map(|(_, value)| value).chain([&mut run.name]));
        names.for_each(|text| *text = without_folders(text));
        let failures = comparison.failed.iter_mut().flat_map(|run| [&mut run.name, &mut run.error]);
        failures.for_each(|text| *text = text.split_inclusive(' ').map(without_folders).collect());
        render(Page::Compare, &comparison, &self.run, Fields::default(), options)
    }
}

impl Report for TableResult {
    fn report(&self, options: &ReportOptions) -> Result<String, Error> {
        self.session().run(|| {
            let (summary, paths) = (&self.summary, Paths::new(&self.summary.run));
            let describe = |(row, place): (shiwake_library::TableRow, _)| {
                let result = json!({ "cluster": row.cluster, "cluster_name": row.cluster_name, "fit": row.fit, "second": row.second });
                let mut document = Document::new(&row.id.into(), &result, &paths).at(Some(place));
                let is_shown = |name: &str, cell: &Cell| !cell.is_blank() && !summary.excluded.iter().any(|excluded| shiwake_library::fold(excluded) == shiwake_library::fold(name));
                document.own = Fields(row.input.fields.0.iter().filter(|(name, cell)| is_shown(name, cell)).map(|(name, cell)| (name.clone(), cell.text().into())).collect());
                document
            };
            let documents = Documents::new(self.listing()?.into_iter().map(describe).collect(), &TermIndex::default())?;
            render(Page::Table, summary, &summary.run, documents, options)
        })
    }
}
