//! Updates, and how far the one that is running has come.

use crate::failure::plain;
use crate::{App, Failure};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use shiwake_library::{Input, Note, Observer, Progress, Update};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Debug, Default)]
pub(crate) struct Updates {
    /// Held while one runs, so that the progress is of one at a time.
    turn: Mutex<()>,
    running: Mutex<Option<Running>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Running {
    stage: &'static str,
    done: usize,
    total: Option<usize>,
    #[serde(skip)]
    notes: Vec<String>,
}

impl Updates {
    fn running(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Updates {
    fn progress(&self, progress: Progress) {
        let mut running = self.running();
        let Some(running) = running.as_mut() else { return };
        match progress {
            Progress::Stage(stage) => running.stage = stage,
            Progress::Expect(total) => (running.done, running.total) = (0, total),
            Progress::Advance(articles) => running.done += articles,
            _ => {}
        }
    }

    fn note(&self, note: &Note) {
        self.running().iter_mut().for_each(|running| running.notes.push(plain(&note.to_string())));
    }
}

#[derive(Serialize)]
pub(crate) struct Updated {
    #[serde(flatten)]
    update: Update,
    notes: Vec<String>,
}

#[derive(Deserialize)]
pub(crate) struct Named {
    name: String,
}

pub(crate) async fn progress(State(app): State<App>) -> Json<Option<Running>> {
    Json(app.updates.running().clone())
}

pub(crate) async fn from_sources(State(app): State<App>) -> Result<Json<Updated>, Failure> {
    update(app, Input::paths(Vec::<PathBuf>::new())).await
}

/// The name only tells the format, and stands for the file in messages. Nothing is opened by it.
pub(crate) async fn from_file(
    State(app): State<App>,
    Query(Named { name }): Query<Named>,
    bytes: Bytes,
) -> Result<Json<Updated>, Failure> {
    let format =
        Path::new(&name).extension().and_then(|extension| extension.to_str()?.parse().ok());
    let unknown = || {
        Failure::bad(format!(
            "{name}: give a CSV, TSV, Excel, JSON, feed, HTML, Markdown or text file"
        ))
    };
    update(app, Input::bytes(&name, bytes.into(), format.ok_or_else(unknown)?)).await
}

/// It goes on if the page is closed.
async fn update(app: App, input: Input) -> Result<Json<Updated>, Failure> {
    let updates = app.updates.clone();
    let updated = app.call(move |desk| {
        let _turn = updates.turn.lock().unwrap_or_else(PoisonError::into_inner);
        *updates.running() = Some(Running::default());
        let update = desk.observed_by(updates.clone()).update(input);
        let notes = updates.running().take().unwrap_or_default().notes;
        let mut update = update?;
        update.failed.iter_mut().for_each(|failure| failure.message = plain(&failure.message));
        Ok(Updated { update, notes })
    });
    updated.await.map(Json)
}
