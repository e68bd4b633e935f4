//! What the user decides about a desk's stories and articles.

use super::shelf::select;
use super::{Desk, open_store};
use crate::stories::{Sketcher, respell};
use crate::{Article, Config, Decision, Destination, Error, Note, Selection};
use shiwake_store::{Store, headline_of};
use shiwake_stories::{History, Label, Member, smaller_half};
use std::collections::BTreeSet;

/// A story is labelled afresh from at most so many of its articles: the latest.
const MAX_RELABELLED: usize = 500;
/// The texts of about so many articles are held at a time.
const BATCH: usize = 8192;

impl Desk {
    /// Gives stories titles that last, all or none.
    ///
    /// # Errors
    /// If a number is not there, or a title is empty.
    pub fn rename(&self, titles: &[(u64, &str)]) -> Result<Decision, Error> {
        self.change(|store, _| {
            self.note_heirs(store, titles.iter().map(|&(number, _)| number))?;
            store.rename(titles)
        })
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    ///
    /// # Errors
    /// If a number is not there, or there are not two different ones.
    pub fn merge(&self, numbers: &[u64]) -> Result<u64, Error> {
        self.change(|store, settings| {
            let (story, decision) = store.merge(numbers)?;
            self.relabelled(store, decision, &settings.config).map(|_| story)
        })
    }

    /// Moves articles to other stories or to new ones, all or none. Stories that were parted so
    /// are never joined again, and later articles that are like a moved one follow it.
    ///
    /// # Errors
    /// If an article or a story is not there.
    pub fn move_articles(&self, moves: &[(u64, Destination)]) -> Result<Decision, Error> {
        self.change(|store, settings| {
            let number = |(_, to): &(u64, Destination)| {
                if let Destination::Story(story) = *to { Some(story) } else { None }
            };
            self.note_heirs(store, moves.iter().filter_map(number))?;
            self.relabelled(store, store.move_articles(moves)?, &settings.config)
        })
    }

    /// Divides a story where its articles differ most. The smaller part becomes a new story.
    ///
    /// # Errors
    /// If it is not there, or its articles are all alike.
    pub fn split(&self, story: u64) -> Result<Decision, Error> {
        self.change(|store, settings| {
            let members = store.members(store.heir(story)?)?;
            let leaving = smaller_half(&members, &settings.config.stories.weights());
            if leaving.is_empty() {
                return Err(Error::Edit(format!(
                    "story {story} cannot be split: it has no two articles that differ"
                )));
            }
            let moves: Vec<_> =
                leaving.into_iter().map(|n| (n, Destination::New(String::new()))).collect();
            self.relabelled(store, store.move_articles(&moves)?, &settings.config)
        })
    }

    /// Takes back the last rename, merge, move or split that still stands, and gives it.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&self) -> Result<Decision, Error> {
        self.change(|store, settings| {
            let nothing = || {
                Error::Edit(
                    "there is no decision to undo; updates and removals cannot be undone"
                        .to_owned(),
                )
            };
            let undone =
                self.relabelled(store, store.undo()?.ok_or_else(nothing)?, &settings.config)?;
            store.restore_titles(&undone).map(|()| undone)
        })
    }

    /// Deletes the selected articles for good, and gives their number. No update brings them back.
    ///
    /// # Errors
    /// If the selection has no condition, or matches nothing.
    pub fn remove(&self, selection: &Selection) -> Result<usize, Error> {
        if selection.is_all() {
            return Err(Error::Request(
                "say which articles to remove, with `match`, `since`, `until`, `where`, `story` or `article`"
                    .to_owned(),
            ));
        }
        let count = self.change(|store, settings| {
            let (numbers, rest) = select(store, selection, true)?;
            let (mut articles, mut stories) = (Vec::new(), BTreeSet::new());
            for number in numbers {
                if rest.is_all()
                    || store.kept(number)?.is_some_and(|kept| rest.admits(&kept.article))
                {
                    articles.push(number);
                    stories.extend(store.standing(number)?.map(|standing| standing.story));
                }
            }
            if articles.is_empty() {
                return Err(Error::Request(
                    "no article matches the selection, so none was removed".to_owned(),
                ));
            }
            store.remove(&articles)?;
            self.relabel(store, stories, &settings.config).map(|()| articles.len())
        })?;
        let unfinished = |cause| {
            Error::Request(format!(
                "the articles are removed, but the file could not be written anew, and may keep traces of them: {cause}"
            ))
        };
        open_store(&self.folder)?.compact().map_err(unfinished)?;
        Ok(count)
    }

    /// Says which of the numbers that the user gave now stand for another story.
    fn note_heirs(&self, store: &Store, numbers: impl Iterator<Item = u64>) -> Result<(), Error> {
        let mut heirs = Vec::new();
        for number in numbers.collect::<BTreeSet<u64>>() {
            heirs.extend(
                Some((number, store.heir(number)?)).filter(|(number, heir)| number != heir),
            );
        }
        if !heirs.is_empty() {
            self.session.note(Note::FormerStories(heirs));
        }
        Ok(())
    }

    fn relabelled(
        &self,
        store: &Store,
        decision: Decision,
        config: &Config,
    ) -> Result<Decision, Error> {
        let mut stories = BTreeSet::new();
        for number in decision.regrouped() {
            // A title that came from a stories file has no text to be found in again.
            let title_article = store.story(number)?.label.article;
            let standing =
                title_article.map(|article| store.standing(article)).transpose()?.flatten();
            stories.extend(standing.is_none_or(|standing| !standing.lacks_text).then_some(number));
        }
        self.relabel(store, stories, config).map(|()| decision)
    }

    /// Gives stories the titles and keywords of the articles that they have now.
    fn relabel(&self, store: &Store, stories: BTreeSet<u64>, config: &Config) -> Result<(), Error> {
        let mut waiting = stories.into_iter().peekable();
        while waiting.peek().is_some() {
            let (mut numbers, mut members, mut articles) = (Vec::new(), Vec::new(), Vec::new());
            while let Some(story) = waiting.next_if(|_| articles.len() < BATCH) {
                let mut own = store.members(story)?;
                own.sort_unstable_by_key(|member| std::cmp::Reverse((member.day, member.number)));
                let start = members.len();
                for member in own.into_iter().take(MAX_RELABELLED) {
                    let Some(kept) = store.kept(member.number)? else { continue };
                    members.push(Member { headline: Some(headline_of(&kept.article)), ..member });
                    articles.push(kept.article);
                }
                numbers.push((story, start..members.len()));
            }
            let mut sketcher = Sketcher::new(&self.session, config)?;
            let sketches =
                sketcher.sketch_alone(&articles.iter().collect::<Vec<&Article>>())?.sketches;
            members.iter_mut().zip(sketches).for_each(|(member, sketch)| member.sketch = sketch);
            for (story, own) in numbers {
                let mut label =
                    Label::of(&members[own.clone()], &sketcher.words, &config.stories.weights());
                respell(&mut label.keywords, &articles[own], config);
                store.set_label(story, &label)?;
            }
        }
        Ok(())
    }
}
