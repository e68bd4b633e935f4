//! What the user decides about a desk's stories and articles.

use super::settings::DeskSettings;
use super::shelf::selected;
use super::watches::{Effect, Watching};
use super::{Desk, open_store};
use crate::stories::{Sketcher, respell};
use crate::{Article, Config, Decision, Destination, Error, Note, Selection};
use serde::{Deserialize, Serialize};
use shiwake_store::{Store, headline_of};
use shiwake_stories::{History, Label, Member, smaller_half};
use std::collections::{BTreeMap, BTreeSet};

/// A story is labelled afresh from at most so many of its articles: the latest.
const MAX_RELABELLED: usize = 500;
/// The texts of about so many articles are held at a time.
const BATCH: usize = 8192;

/// The user's word on whether an article belongs to a watch.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Mark {
    /// The article's number.
    pub article: u64,
    /// The watch's name.
    pub watch: String,
    /// Whether it belongs. `None` takes an earlier mark off.
    pub belongs: Option<bool>,
}

/// A decision, and what the watches made of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Correction {
    /// The decision's place in the log; 0 if it changed nothing.
    pub number: u64,
    /// What was decided.
    #[serde(flatten)]
    pub decision: Decision,
    /// Its marks, counted by watch.
    pub marked: Vec<MarkCounts>,
    /// What else changed.
    pub effects: Vec<Effect>,
}

/// The marks that one decision gave in one watch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MarkCounts {
    /// The watch's name.
    pub watch: String,
    /// The number of articles that it marked yes.
    pub yes: usize,
    /// The number that it marked no.
    pub no: usize,
    /// The number that it took a mark off.
    pub cleared: usize,
}

impl Desk {
    /// Gives stories titles that last, all or none.
    ///
    /// # Errors
    /// If a number is not there, or a title is empty.
    pub fn rename(&self, titles: &[(u64, &str)]) -> Result<Correction, Error> {
        self.decide(|store, _, _| {
            self.note_heirs(store, titles.iter().map(|&(number, _)| number))?;
            store.rename(titles)
        })
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    ///
    /// # Errors
    /// If a number is not there, or there are not two different ones.
    pub fn merge(&self, numbers: &[u64]) -> Result<(u64, Correction), Error> {
        self.change(|store, settings, watching| {
            let (story, decision) = store.merge(numbers)?;
            Ok((story, self.settled(store, decision, settings, watching)?))
        })
    }

    /// Moves articles to other stories or to new ones, and sets marks, all or none. Stories that
    /// were parted so are never joined again, and later articles that are like a moved one follow
    /// it. The watches learn from the marks at once.
    ///
    /// # Errors
    /// If an article, a story or a watch is not there, or an article is marked both ways.
    pub fn correct(
        &self,
        moves: &[(u64, Destination)],
        marks: &[Mark],
    ) -> Result<Correction, Error> {
        self.decide(|store, _, watching| {
            let number = |(_, to): &(u64, Destination)| {
                if let Destination::Story(story) = *to { Some(story) } else { None }
            };
            self.note_heirs(store, moves.iter().filter_map(number))?;
            let mut wanted = BTreeMap::new();
            for Mark { article, watch, belongs } in marks {
                let earlier = wanted.insert((*article, watching.named(watch)?.number), *belongs);
                if earlier.is_some_and(|earlier| earlier != *belongs) {
                    return Err(Error::Edit(format!(
                        "article {article} has two different marks for {watch}"
                    )));
                }
            }
            store.correct(moves, &wanted)
        })
    }

    /// Moves articles to one story. If that is a new one, they stay together, whatever stories they come from.
    ///
    /// # Errors
    /// As [`Self::correct`].
    pub fn move_together(&self, articles: &[u64], to: Destination) -> Result<Correction, Error> {
        let to = if let Destination::New(_) = to { Destination::New("one".to_owned()) } else { to };
        self.correct(&Vec::from_iter(articles.iter().map(|&article| (article, to.clone()))), &[])
    }

    /// Divides a story where its articles differ most. The smaller part becomes a new story.
    ///
    /// # Errors
    /// If it is not there, or its articles are all alike.
    pub fn split(&self, story: u64) -> Result<Correction, Error> {
        self.decide(|store, settings, _| {
            let members = store.members(store.heir(story)?)?;
            let leaving = smaller_half(&members, &settings.config.stories.weights());
            if leaving.is_empty() {
                return Err(Error::Edit(format!(
                    "story {story} cannot be split: it has no two articles that differ"
                )));
            }
            let moves: Vec<_> =
                leaving.into_iter().map(|n| (n, Destination::New(String::new()))).collect();
            store.correct(&moves, &BTreeMap::new())
        })
    }

    /// Takes back the last rename, merge, move, split or mark that still stands, and gives it.
    /// With `only`, that must be the decision of this number.
    ///
    /// # Errors
    /// If there is none, or it is another.
    pub fn undo(&self, only: Option<u64>) -> Result<Correction, Error> {
        self.change(|store, settings, watching| {
            let refused = |cause: &str| Error::Edit(cause.to_owned());
            let undone = store.undo()?.ok_or_else(|| {
                refused("there is no decision to undo; updates and removals cannot be undone")
            })?;
            if only.is_some_and(|number| number != undone.number) {
                return Err(refused("this is no longer the last decision, so it was not undone"));
            }
            let undone = self.settled(store, undone, settings, watching)?;
            store.restore_titles(&undone.decision).map(|()| undone)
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
        let count = self.change(|store, settings, watching| {
            let articles: Vec<u64> = selected(store, selection, true, watching)?
                .iter()
                .map(|found| found.number)
                .collect();
            let stories = articles
                .iter()
                .map(|&article| store.story_of(article))
                .collect::<Result<_, _>>()?;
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

    fn decide(
        &self,
        decide: impl FnOnce(&Store, &DeskSettings, &Watching) -> Result<Decision, Error> + Send,
    ) -> Result<Correction, Error> {
        self.change(|store, settings, watching| {
            let decision = decide(store, settings, watching)?;
            self.settled(store, decision, settings, watching)
        })
    }

    /// Derives anew what a decision bears on: its stories' titles, and its watches' picks.
    pub(super) fn settled(
        &self,
        store: &Store,
        decision: Decision,
        settings: &DeskSettings,
        watching: &mut Watching,
    ) -> Result<Correction, Error> {
        let mut stories = BTreeSet::new();
        for number in decision.regrouped() {
            // A title that came from a stories file has no text to be found in again.
            let title_article = store.story(number)?.label.article;
            let standing =
                title_article.map(|article| store.standing(article)).transpose()?.flatten();
            stories.extend(standing.is_none_or(|standing| !standing.lacks_text).then_some(number));
        }
        self.relabel(store, stories, &settings.config)?;

        let marks_in = |watch: u64| decision.marks.iter().filter(move |mark| mark.watch == watch);
        let concerned =
            watching.watches.iter().filter(|watch| marks_in(watch.number).next().is_some());
        let marked = concerned.map(|watch| {
            let count = |after| marks_in(watch.number).filter(|mark| mark.after == after).count();
            MarkCounts {
                watch: watch.name().to_owned(),
                yes: count(Some(true)),
                no: count(Some(false)),
                cleared: count(None),
            }
        });
        let marked = marked.collect();
        Ok(Correction {
            number: decision.number,
            marked,
            effects: watching.relearn(&decision)?,
            decision,
        })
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
