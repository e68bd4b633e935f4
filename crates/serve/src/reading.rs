//! The requests that only read.

use crate::pages::Language;
use crate::{App, Failure};
use axum::Json;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde::Deserialize;
use shiwake_export::{BriefForm, Export, Format, Output, write_brief};
use shiwake_library::{
    Brief, BriefOptions, Clip, DeskOverview, Error, Hits, Selection, StoryHeading, Watch,
    WatchReport,
};

/// Today's page picks from so many unsent articles, so that it opens at once on an imported archive.
const MAX_ON_PAGE: usize = 20_000;
const PAGE: usize = 50;
const PREVIEW_PAGE: usize = 20;

type Answer<T> = Result<Json<T>, Failure>;

/// A selection. What is empty selects everything.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Wanted {
    q: String,
    since: String,
    until: String,
    outlet: String,
    watch: String,
    story: String,
    /// Numbers, with commas between.
    articles: String,
    /// A story whose articles are left out.
    apart_from: Option<u64>,
    /// The last article of the page before.
    after: Option<u64>,
}

impl Wanted {
    fn selection(&self) -> Result<Selection, Error> {
        fn given(text: &str) -> Option<&str> {
            Some(text).filter(|text| !text.trim().is_empty())
        }
        let columns = [("outlet", &*self.outlet), ("watch", &*self.watch), ("story", &*self.story)];
        let values =
            columns.into_iter().chain(self.articles.split(',').map(|number| ("article", number)));
        let values = values
            .filter_map(|(column, value)| Some((column.to_owned(), given(value)?.to_owned())));
        let queries = Vec::from_iter(given(&self.q).map(String::from));
        let selection = Selection::of(
            &queries,
            given(&self.since),
            given(&self.until),
            &Vec::from_iter(values),
        )?;
        Ok(self.apart_from.into_iter().fold(selection, Selection::apart_from_story))
    }
}

#[derive(Deserialize)]
pub(crate) struct Numbered {
    number: u64,
}

#[derive(Deserialize)]
pub(crate) struct Extent {
    through: Option<u64>,
    stories: Option<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Form {
    form: String,
}

pub(crate) async fn overview(State(app): State<App>) -> Answer<DeskOverview> {
    app.call(|desk| desk.overview()).await.map(Json)
}

pub(crate) async fn today(State(app): State<App>, Query(extent): Query<Extent>) -> Answer<Brief> {
    let options = BriefOptions {
        max_articles: Some(MAX_ON_PAGE),
        max_stories: extent.stories,
        through: extent.through,
        ..BriefOptions::default()
    };
    app.call(move |desk| desk.brief(&options)).await.map(Json)
}

pub(crate) async fn search(State(app): State<App>, Query(wanted): Query<Wanted>) -> Answer<Hits> {
    app.call(move |desk| desk.search(&wanted.selection()?, wanted.after, PAGE)).await.map(Json)
}

pub(crate) async fn story(
    State(app): State<App>,
    Query(story): Query<Numbered>,
) -> Answer<StoryHeading> {
    app.call(move |desk| desk.story(story.number)).await.map(Json)
}

pub(crate) async fn article(
    State(app): State<App>,
    Query(article): Query<Numbered>,
) -> Answer<(Clip, String)> {
    app.call(move |desk| desk.article(article.number)).await.map(Json)
}

pub(crate) async fn watches(State(app): State<App>) -> Answer<WatchReport> {
    app.call(|desk| desk.report_on_watches()).await.map(Json)
}

pub(crate) async fn preview(State(app): State<App>, Json(watch): Json<Watch>) -> Answer<Hits> {
    app.call(move |desk| desk.preview(&watch, PREVIEW_PAGE)).await.map(Json)
}

/// A file is never shown as one of the desk's own pages.
fn attachment(bytes: Vec<u8>) -> impl IntoResponse {
    ([(header::CONTENT_DISPOSITION, "attachment")], bytes)
}

pub(crate) async fn brief(
    State(app): State<App>,
    Query(extent): Query<Extent>,
    Query(Form { form }): Query<Form>,
    Query(language): Query<Language>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let form = BriefForm::named(&form)
        .ok_or_else(|| Failure::bad(format!("a brief has no form {form}")))?;
    let lang = language.chosen(&app, &headers);
    let bytes = app.call(move |desk| {
        let brief =
            desk.brief(&BriefOptions { through: extent.through, ..BriefOptions::default() })?;
        Output::capture(form.format(), lang, |out| write_brief(&brief, form, out))
    });
    bytes.await.map(attachment)
}

pub(crate) async fn list(
    State(app): State<App>,
    Query(wanted): Query<Wanted>,
    Query(Form { form }): Query<Form>,
    Query(language): Query<Language>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let format =
        Format::named(&form).ok_or_else(|| Failure::bad(format!("a list has no form {form}")))?;
    let lang = language.chosen(&app, &headers);
    let bytes = app.call(move |desk| {
        let list = desk.list(wanted.selection()?)?;
        Output::capture(format, lang, |out| list.write(out))
    });
    bytes.await.map(attachment)
}
