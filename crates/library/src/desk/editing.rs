//! Changing the watches and sources in `desk.toml`, which stays the one place where they are kept.

mod document;

use super::settings::{DeskSettings, is_url, located};
use super::sources::without_password;
use super::watches::Watching;
use super::{Desk, Watch, open_store};
use crate::{AtomicFile, Error, fold};
use document::Document;
use serde::Deserialize;
use shiwake_files::DESK_CONFIG;
use shiwake_store::{KnownWatch, Store};

/// What [`Desk::set_watch`] changes. What is `None` or empty stays as it is.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WatchEdit {
    /// A new name. The marks stay.
    pub rename: Option<String>,
    /// The query whose matches are never missed; empty for none.
    pub always: Option<String>,
    /// The query whose matches are never picked; empty for none.
    pub never: Option<String>,
    /// The words to learn from.
    pub words: Option<Vec<String>>,
    /// Stories to follow.
    pub follow: Vec<u64>,
    /// Stories to follow no longer.
    pub unfollow: Vec<u64>,
    /// Its place among the watches, from 1.
    pub position: Option<usize>,
    /// Whether a watch of this name must not be there yet.
    pub is_new: bool,
    /// The watch as the user saw it. The edit is refused if it would overwrite a change made since.
    pub seen: Option<Watch>,
}

impl WatchEdit {
    fn check_against(&self, name: &str, now: Option<&Watch>) -> Result<(), Error> {
        let is_overwriting = |seen: &Watch| {
            now.is_none_or(|now| {
                self.always.is_some() && now.always != seen.always
                    || self.never.is_some() && now.never != seen.never
                    || self.words.is_some() && now.words != seen.words
            })
        };
        if self.is_new && now.is_some() {
            Err(Error::Edit(format!("there is a watch {name} already")))
        } else if self.seen.as_ref().is_some_and(is_overwriting) {
            Err(Error::Edit(format!(
                "the watch {name} has been changed elsewhere; look at it again"
            )))
        } else {
            Ok(())
        }
    }

    fn stories_after(&self, store: &Store, before: &[u64]) -> Result<Vec<u64>, Error> {
        let now = |story: u64| store.heir(story).unwrap_or(story);
        let mut stories = before.to_vec();
        stories.retain(|&story| !self.unfollow.iter().any(|&other| now(other) == now(story)));
        for &story in &self.follow {
            let story = store.heir(story)?;
            stories.extend(
                Some(story).filter(|&story| !stories.iter().any(|&other| now(other) == story)),
            );
        }
        Ok(stories)
    }
}

impl Desk {
    /// Adds or changes the watch of this name, applies it to every article, and gives it. The
    /// comments in `desk.toml` stay.
    ///
    /// # Errors
    /// If a rule is no query, a name is taken, a story is not there, or as [`WatchEdit::seen`] says.
    pub fn set_watch(&self, name: &str, edit: &WatchEdit) -> Result<Watch, Error> {
        let new_name = edit.rename.as_deref().unwrap_or(name).trim();
        let settings = self.edit_settings(|store, watching, document| {
            let listed = watching.watches.iter().find(|watch| fold(watch.name()) == fold(name));
            let before = listed.map(|listed| &listed.rules.watch);
            edit.check_against(name, before)?;
            let own_name = before.map_or(name.trim(), |watch| &watch.name);
            if let Some(rename) = &edit.rename {
                let number = watching.named(name)?.number;
                if watching
                    .watches
                    .iter()
                    .any(|other| other.number != number && fold(other.name()) == fold(rename))
                {
                    return Err(Error::Edit(format!("there is a watch {new_name} already")));
                }
                // The rules may change too, and then nothing else would tell which watch this was.
                for mut known in store.watches()?.into_iter().filter(|known| known.number == number)
                {
                    known.former_names.push(known.name);
                    store.put_watch(&KnownWatch { name: new_name.to_owned(), ..known })?;
                }
            }
            let followed = before.map(|watch| &watch.stories[..]).unwrap_or_default();
            let stories =
                Some(edit.stories_after(store, followed)?).filter(|stories| stories != followed);
            document.edit_watch(own_name, edit, stories)
        })?;
        let watches = Vec::from_iter(settings.watches.into_iter().map(|rules| rules.watch));
        let place = watches
            .iter()
            .position(|watch| fold(&watch.name) == fold(new_name))
            .unwrap_or_default();
        if edit.position.is_some_and(|position| position.clamp(1, watches.len()) != place + 1) {
            return Err(Error::Edit(format!(
                "the watch {new_name} is saved, but desk.toml writes its watches in different forms, so move it there by hand"
            )));
        }
        Ok(watches[place].clone())
    }

    /// Takes a watch out of `desk.toml`. Its marks will be there if a watch gets its name again.
    ///
    /// # Errors
    /// If there is none of this name.
    pub fn remove_watch(&self, name: &str) -> Result<(), Error> {
        self.edit_settings(|_, watching, document| {
            document.remove_watch(watching.named(name)?.name());
            Ok(())
        })
        .map(drop)
    }

    /// Adds sources to `desk.toml` and takes others out. Paths start from the desk's folder.
    ///
    /// # Errors
    /// If one to add is neither a feed's address nor there, or one to take out is not listed.
    pub fn edit_sources(&self, added: &[String], removed: &[String]) -> Result<(), Error> {
        self.edit_settings(|_, _, document| {
            let mut sources = document.sources();
            for source in removed.iter().map(|source| source.trim()) {
                let count = sources.len();
                sources.retain(|own| own.trim() != source && without_password(own.trim()) != source);
                if sources.len() == count {
                    return Err(Error::Edit(format!("{} is not among the sources", without_password(source))));
                }
            }
            for source in added.iter().map(|source| source.trim()) {
                let path = located(source, &self.folder);
                if source.is_empty() || !(is_url(&path) || path.exists() || source.contains(['*', '?'])) {
                    return Err(Error::Edit(format!(
                        "{source:?} is no address that begins with https:// or http://, and there is no file or folder {}",
                        path.display()
                    )));
                }
                sources.extend(Some(source.to_owned()).filter(|source| !sources.contains(source)));
            }
            document.set_sources(&sources);
            Ok(())
        })
        .map(drop)
    }

    /// The store's lock keeps other editors out. The file is written last, so that an edit that
    /// fails changes nothing.
    fn edit_settings(
        &self,
        edit: impl FnOnce(&Store, &Watching, &mut Document) -> Result<(), Error> + Send,
    ) -> Result<DeskSettings, Error> {
        self.session.run(|| {
            let (store, path) = (open_store(&self.folder)?, self.folder.join(DESK_CONFIG));
            self.write(&store, || {
                let current = |text: &str| {
                    let settings = DeskSettings::parse(&path, text)?;
                    let mut watching = Watching::new(&self.session, &store, &settings.watches)?;
                    watching.catch_up().map(|()| (settings, watching))
                };
                let text = DeskSettings::text(&path)?;
                let (_, watching) = current(&text)?;
                let mut document = Document::parse(&text)?;
                edit(&store, &watching, &mut document)?;
                let edited = document.to_string();
                let (settings, _) = current(&edited)?;
                if DeskSettings::text(&path)? != text {
                    return Err(Error::Edit(format!(
                        "{} was saved meanwhile; try again",
                        path.display()
                    )));
                }
                let has_crlf = std::fs::read(&path).is_ok_and(|bytes| bytes.contains(&b'\r'));
                let edited = if has_crlf { edited.replace('\n', "\r\n") } else { edited };
                AtomicFile::create(&path)?.commit_bytes(edited.as_bytes())?;
                Ok(settings)
            })
        })
    }
}
