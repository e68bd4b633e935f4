//! The morning clipping: a workbook that a colleague can use as it is.

use crate::rows::{Header, fields};
use crate::sheet::{Sheet, workbook};
use crate::text::excerpt;
use crate::{Lang, Output};
use rust_xlsxwriter::Worksheet;
use serde_json::json;
use shiwake_library::{Cell, Date, Error, Stories, StorySummary, Time, plain_title};
use std::collections::HashMap;

/// Each column's heading in English and in Japanese.
const HEADINGS: [[&str; 2]; 9] = [
    ["Category", "カテゴリ"],
    ["Story", "ストーリー"],
    ["New", "新着"],
    ["Articles", "記事数"],
    ["Headline", "見出し"],
    ["Date", "日付"],
    ["Outlet", "媒体"],
    ["Excerpt", "抜粋"],
    ["Story no.", "番号"],
];

struct Cutting {
    date: Option<Date>,
    time: Option<Time>,
    headline: String,
    url: Option<String>,
    outlet: Option<String>,
    excerpt: String,
}

pub(crate) fn write(result: &Stories, out: Output) -> Result<(), Error> {
    let (mut header, mut rows, mut cuttings) =
        (Header::default(), Sheet::default(), HashMap::<u64, Vec<Cutting>>::new());
    let with_text = |mut row: shiwake_library::StoryRow| {
        row.input.with_text = true;
        fields(&row)
    };
    result.for_each_shape(|row| header.add(&with_text(row).unwrap_or_default()));
    if !header.names.is_empty() {
        rows.push(&header.cells())?;
    }
    result.for_each_row(|row| {
        let article = row.input.article;
        let (headline, url, outlet) =
            (article.headline().into_owned(), article.url.clone(), article.outlet.clone());
        // A reprint is folded, unless its original went to another story.
        let own = cuttings.entry(row.story).or_default();
        if row.duplicate_of.is_none() || own.is_empty() {
            own.push(Cutting {
                date: article.date,
                time: article.time,
                headline,
                url,
                outlet,
                excerpt: excerpt(article),
            });
        }
        rows.push(&header.arrange(with_text(row)?)?)
    })?;
    rows.note_cuts(result.session());

    let mut stories = result.summary().stories;
    let described = stories.iter().map(|s| {
        json!({ "story": s.story, "title": s.title, "size": s.size, "status": s.status, "growth": s.growth, "first_day": s.first_day,
            "last_day": s.last_day, "peak_day": s.peak_day, "outlets": s.outlets, "growth_outlets": s.growth_outlets, "routine": s.routine, "development": s.development, "category": s.cluster_name, "keywords": s.keywords.join(" ") })
    });
    let summary = Sheet::of_rows(described)?.finish("stories")?;
    stories.sort_by_key(|story| story.cluster.unwrap_or(usize::MAX));
    let clipping = clipping(&stories, cuttings, out.lang)?;
    workbook(out, [clipping, rows.finish("result")?, summary])
}

fn clipping(
    stories: &[StorySummary],
    mut cuttings: HashMap<u64, Vec<Cutting>>,
    lang: Lang,
) -> Result<Worksheet, Error> {
    let in_lang = |words: [&'static str; 2]| words[usize::from(lang == Lang::Ja)];
    let has_outlets = cuttings.values().flatten().any(|cutting| cutting.outlet.is_some());
    let has_excerpts = cuttings.values().flatten().any(|cutting| !cutting.excerpt.is_empty());
    let has_dates = cuttings.values().flatten().any(|cutting| cutting.date.is_some());
    let is_used = [
        stories.iter().any(|story| story.cluster.is_some()),
        true,
        true,
        true,
        true,
        has_dates,
        has_outlets,
        has_excerpts,
        true,
    ];
    let used = |cells: [Cell; 9]| {
        cells
            .into_iter()
            .zip(is_used)
            .filter_map(|(cell, is_used)| is_used.then_some(cell))
            .collect::<Vec<_>>()
    };
    let headline_column = 3 + u16::from(is_used[0]);

    let mut sheet = Sheet::default();
    sheet.push(&used(HEADINGS.map(|heading| in_lang(heading).into())))?;
    for story in stories {
        let mut own = cuttings.remove(&story.story).unwrap_or_default();
        own.sort_by_key(|cutting| {
            (
                plain_title(&cutting.headline) != story.title,
                std::cmp::Reverse((cutting.date, cutting.time)),
            )
        });
        sheet.open_group()?;
        for Cutting { date, headline, url, outlet, excerpt, .. } in own {
            let (row, new) =
                (sheet.rows, if story.status == "new" { in_lang(["NEW", "新着"]) } else { "" });
            let (category, date) = (
                story.cluster_name.unwrap_or_default(),
                date.map(|date| date.to_string()).unwrap_or_default(),
            );
            let (size, outlet) = (u64::from(story.size), outlet.unwrap_or_default());
            sheet.push(&used([
                category.into(),
                story.title.into(),
                new.into(),
                size.into(),
                headline.as_str().into(),
                date.into(),
                outlet.into(),
                excerpt.into(),
                story.story.into(),
            ]))?;
            url.inspect(|url| sheet.link(row, headline_column, url, &headline));
        }
    }
    sheet.cells.set_landscape().set_print_fit_to_pages(1, 0);
    sheet.finish(in_lang(["clipping", "クリッピング"]))
}
