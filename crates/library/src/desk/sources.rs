//! Reads each of an update's sources by itself, so that one that fails costs no other.

use super::marks::is_of_brief;
use super::settings::{DeskSettings, is_url};
use crate::articles::Articles;
use crate::{Error, Format, Input, Note, Progress, Session, path_text};
use serde::Serialize;
use shiwake_fetch::{Answer, Request};
use shiwake_store::{Store, Validators};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A source that could not be read, or a file in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FailedSource {
    /// Its path or address.
    pub source: String,
    /// What went wrong. The message names the source too.
    pub message: String,
}

#[derive(Default)]
pub(super) struct Gathered {
    pub read: Vec<Articles>,
    pub failed: Vec<FailedSource>,
    pub health: Health,
    pub unchanged_feeds: usize,
}

/// How the sources fared, each under the name that may be shown.
#[derive(Default)]
pub(super) struct Health {
    now: jiff::Timestamp,
    /// A feed has what it said of its copy.
    worked: Vec<(String, Validators)>,
    failed: Vec<(String, String)>,
}

impl Health {
    pub fn record(&self, store: &Store) -> Result<(), Error> {
        self.worked
            .iter()
            .try_for_each(|(name, said)| store.source_worked(name, said, self.now))?;
        self.failed.iter().try_for_each(|(name, message)| store.source_failed(name, message))
    }
}

pub(super) struct Gatherer<'a> {
    session: &'a Session,
    settings: &'a DeskSettings,
    gathered: Gathered,
}

impl<'a> Gatherer<'a> {
    pub fn new(session: &'a Session, settings: &'a DeskSettings) -> Self {
        let health = Health { now: jiff::Timestamp::now(), ..Health::default() };
        Self { session, settings, gathered: Gathered { health, ..Gathered::default() } }
    }

    pub fn gather(mut self, input: Input, store: &Store) -> Result<Gathered, Error> {
        let mut input = input.under(&self.settings.config);
        (input.options.may_be_empty, input.options.takes_every_kind) = (true, true);
        let Some(given) = input.given_paths() else {
            self.read(input, None)?;
            return Ok(self.gathered);
        };
        let own: Vec<PathBuf> =
            self.settings.sources.iter().map(|(_, path)| path.clone()).collect();
        let (listed, mut seen) = (if given.is_empty() { &own } else { given }, HashSet::new());
        let each_once = listed.iter().filter(|source| seen.insert(*source));
        let (urls, paths): (Vec<_>, Vec<_>) = each_once.partition(|source| is_url(source));
        if listed.is_empty() {
            return Err(Error::Request(
                "there is nothing to read: name a file, a folder or a feed, or list them as sources in desk.toml".to_owned(),
            ));
        }
        self.fetch(&urls.iter().map(|url| path_text(url)).collect::<Vec<_>>(), &input, store)?;

        // Files of one article each are read together, as they would be in a folder.
        let (articles, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_one_article(path));
        let together = Some(articles).filter(|articles| !articles.is_empty());
        for paths in together.into_iter().chain(others.into_iter().map(|path| vec![path])) {
            if !(given.is_empty() && is_idle_pattern(paths[0])) {
                self.read_paths(&paths, &input)?;
            }
        }
        if given.is_empty() {
            self.note_health();
        }
        Ok(self.gathered)
    }

    /// A folder with one bad file has both worked and failed.
    fn note_health(&mut self) {
        let Gathered { failed, health, .. } = &mut self.gathered;
        for (written, path) in &self.settings.sources {
            let name = without_password(&path_text(path));
            let is_in_it = |failure: &&FailedSource| {
                if is_url(path) {
                    failure.source == name
                } else {
                    Path::new(&failure.source).starts_with(path)
                }
            };
            let failure = failed.iter().find(is_in_it);
            if !is_url(path) && failure.is_none_or(|failure| failure.source != name) {
                health.worked.push((written.clone(), Validators::default()));
            }
            health.failed.extend(
                failure.map(|failure| (without_password(written), failure.message.clone())),
            );
        }
    }

    /// Where there are several files, one that is bad fails alone.
    fn read_paths(&mut self, paths: &[&PathBuf], like: &Input) -> Result<(), Error> {
        let mut input = like.applied_to(Input::paths(paths));
        let has_several = paths.len() > 1 || !paths[0].is_file() && !input.is_piped();
        input.options.skip_bad |= has_several;
        let name = path_text(paths[0]);
        let read = self.read(input, None);
        if self.keep_going(&name, read)? && !like.options.skip_bad {
            let skipped =
                self.gathered.read.last().into_iter().flat_map(|read| read.corpus.skipped());
            let failed = skipped
                .filter(|file| file.bad)
                .map(|file| FailedSource { source: file.path, message: file.reason });
            self.gathered.failed.extend(failed);
        }
        Ok(())
    }

    fn fetch(&mut self, urls: &[String], like: &Input, store: &Store) -> Result<(), Error> {
        let known = urls.iter().map(|url| store.validators(&without_password(url)));
        let known = known.collect::<Result<Vec<_>, _>>()?;
        let requests: Vec<Request> = (urls.iter().zip(&known))
            .map(|(url, known)| Request {
                url,
                etag: known.etag.as_deref(),
                last_modified: known.last_modified.as_deref(),
            })
            .collect();
        let session = self.session;
        session.begin("fetch", None)?;
        let go_on = || session.progress(Progress::Advance(0)).is_ok();
        let answers = shiwake_fetch::fetch_all(&requests, self.settings.timeout, &go_on);
        for ((url, known), answer) in urls.iter().zip(known).zip(answers) {
            let name = without_password(url);
            let read = match answer {
                Err(cause) => Err(Error::Request(format!("{name}: {cause}"))),
                Ok(Answer::Unchanged) => {
                    self.gathered.unchanged_feeds += 1;
                    Ok(known)
                }
                Ok(Answer::Changed { body, etag, last_modified }) => {
                    // What a selection left out must come again.
                    let said =
                        like.selection.is_all().then_some(Validators { etag, last_modified });
                    self.read_answer(&name, body, like).map(|()| said.unwrap_or_default())
                }
            };
            let validators = read.as_ref().ok().cloned();
            self.keep_going(&name, read.map(drop))?;
            self.gathered.health.worked.extend(validators.map(|validators| (name, validators)));
        }
        Ok(())
    }

    /// Anything but a feed or a table is refused, so that a page of errors is never kept as news.
    fn read_answer(&mut self, name: &str, body: Vec<u8>, like: &Input) -> Result<(), Error> {
        let extension = name.split(['?', '#']).next().and_then(|path| path.rsplit_once('.'));
        let named = extension.and_then(|(_, extension)| extension.parse().ok());
        let opening = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body).trim_ascii_start();
        let format = like.options.format.unwrap_or(match (opening.first(), named) {
            (None, _) => return Err(Error::Request(format!("{name}: the answer is empty"))),
            (Some(b'<'), _) => Format::Feed,
            (_, Some(table @ (Format::Csv | Format::Tsv | Format::Jsonl | Format::Workbook))) => {
                table
            }
            (Some(b'{' | b'['), _) => Format::Json,
            _ => Format::Feed,
        });
        let mut input = like.applied_to(Input::bytes(name, body, format));
        input.options.format = Some(format);
        self.read(input, Some(self.gathered.health.now)).map_err(|error| match error {
            Error::Input(shiwake_corpus::Error::Skippable(cause)) => Error::Input(*cause),
            other => other,
        })?;
        // A service's complaint is one JSON object with nothing but a message.
        let is_complaint = |read: &mut Articles| match &read.sample[..] {
            [only] => {
                format == Format::Json
                    && !only.has_own_title
                    && only.url.is_none()
                    && only.written.is_none()
            }
            _ => false,
        };
        self.gathered.read.pop_if(is_complaint).map_or(Ok(()), |read| {
            Err(Error::Request(format!(
                "{name}: the answer is no feed: {}",
                read.sample[0].title()
            )))
        })
    }

    fn read(&mut self, input: Input, arrived: Option<jiff::Timestamp>) -> Result<(), Error> {
        let zone = input.options.zone.clone().unwrap_or_default();
        let mut collection = input.stream()?.spooled()?;
        collection.arrived = arrived.map(|instant| zone.day_and_time(instant));
        let quiet = self
            .session
            .without_notes(|note| matches!(note, Note::LeftOut(_) | Note::NothingSelected));
        let read = Articles::read(&quiet, Arc::new(collection), self.settings.config.sampling)?;
        if let Some(row) = read.shapes.iter().find(|article| is_of_brief(&article.fields)) {
            return Err(Error::Request(format!(
                "{}: this is a brief, not news; `desk mark` reads its marks",
                row.source
            )));
        }
        self.gathered.read.push(read);
        Ok(())
    }

    /// Whether the source was read. If not, it is listed as failed.
    fn keep_going(&mut self, source: &str, read: Result<(), Error>) -> Result<bool, Error> {
        match read {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(error) => {
                self.gathered
                    .failed
                    .push(FailedSource { source: source.to_owned(), message: error.to_string() });
                Ok(false)
            }
            Ok(()) => Ok(true),
        }
    }
}

fn is_one_article(path: &Path) -> bool {
    let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    matches!(format, Some(Format::Text | Format::Html | Format::Markdown)) && path.is_file()
}

/// Whether it is a pattern in a folder that is there, and matches nothing today.
fn is_idle_pattern(path: &Path) -> bool {
    let is_pattern =
        path.file_name().is_some_and(|name| name.to_string_lossy().contains(['*', '?']));
    let matches_nothing = || {
        let options = crate::ReadOptions { may_be_empty: true, ..Default::default() };
        let listed = shiwake_corpus::Corpus::stream(&[path.to_owned()], options);
        matches!(listed, Err(shiwake_corpus::Error::Missing { .. }))
    };
    is_pattern && path.parent().is_some_and(Path::is_dir) && matches_nothing()
}

/// An address as it may be shown and stored.
pub(super) fn without_password(address: &str) -> String {
    match url::Url::parse(address) {
        Ok(mut url) if url.password().is_some() => {
            // It fails only for an address with no host, which has no password either.
            let _ = url.set_password(None);
            url.into()
        }
        _ => address.to_owned(),
    }
}
