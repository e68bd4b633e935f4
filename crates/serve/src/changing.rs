//! The requests that change the desk. The command line has each of them too.

use crate::{App, Failure};
use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use shiwake_library::{BriefOptions, Correction, Destination, Mark, Watch, WatchEdit};

/// A decision, which `desk undo` can take back.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Decision {
    Mark(Vec<Mark>),
    Rename(u64, String),
    Merge(Vec<u64>),
    Split(u64),
    /// These articles go to a new story together.
    Part(Vec<u64>),
    Undo(u64),
}

pub(crate) async fn decide(
    State(app): State<App>,
    Json(decision): Json<Decision>,
) -> Result<Json<Correction>, Failure> {
    let decided = app.call(move |desk| match decision {
        Decision::Mark(marks) => desk.correct(&[], &marks),
        Decision::Rename(story, name) => desk.rename(&[(story, &name)]),
        Decision::Merge(stories) => Ok(desk.merge(&stories)?.1),
        Decision::Split(story) => desk.split(story),
        Decision::Part(articles) => desk.move_together(&articles, Destination::New(String::new())),
        Decision::Undo(number) => desk.undo(Some(number)),
    });
    decided.await.map(Json)
}

/// A change of `desk.toml`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Watch(String, Box<WatchEdit>),
    RemoveWatch(String),
    AddSource(String),
    RemoveSource(String),
}

pub(crate) async fn settings(
    State(app): State<App>,
    Json(setting): Json<Setting>,
) -> Result<Json<Option<Watch>>, Failure> {
    let changed = app.call(move |desk| match setting {
        Setting::Watch(name, edit) => desk.set_watch(&name, &edit).map(Some),
        Setting::RemoveWatch(name) => desk.remove_watch(&name).map(|()| None),
        Setting::AddSource(source) => desk.edit_sources(&[source], &[]).map(|()| None),
        Setting::RemoveSource(source) => desk.edit_sources(&[], &[source]).map(|()| None),
    });
    changed.await.map(Json)
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sending {
    /// What the page showed has been sent, up to the article of this number.
    Through(u64),
    /// Takes back the last sending, unless it went beyond the article of this number.
    Again(Option<u64>),
}

/// Gives the number of articles that it concerned.
pub(crate) async fn sent(
    State(app): State<App>,
    Json(sending): Json<Sending>,
) -> Result<Json<usize>, Failure> {
    let count = app.call(move |desk| match sending {
        Sending::Again(through) => {
            desk.unsend(&BriefOptions { through, ..BriefOptions::default() })
        }
        Sending::Through(article) => {
            let options = BriefOptions {
                through: Some(article),
                max_stories: Some(0),
                ..BriefOptions::default()
            };
            let brief = desk.brief(&options)?;
            desk.record_sent(&brief).map(|()| brief.arrived)
        }
    });
    count.await.map(Json)
}
