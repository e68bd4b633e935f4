//! The articles that a report of stories lists.

use super::{Stories, StoryRow};
use crate::{Article, Error, Listing, MAX_LISTED, Note};
use foldhash::HashMap;

/// What a report knows of an article beyond its row.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StoryPlace {
    /// The position of the article that it repeats.
    pub original: Option<usize>,
    /// Whether it is from a desk's days before the selection, and is listed only for its story's sake.
    pub is_earlier: bool,
    /// How much it adds to its story, from 0 to 1, if no other article of its day adds more.
    pub adds: Option<f32>,
}

impl Stories {
    /// The articles for a report, each as `describe` sees its row and the position of the article
    /// that it repeats. Past the limit, they are all those of the stories that rank first.
    ///
    /// # Errors
    /// If an input that was too large to hold has changed since.
    pub fn listing<T: Send>(
        &self,
        describe: impl Fn(StoryRow, Option<usize>) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        self.list(false, |row, place| describe(row, place.original))
    }

    /// The same with the earlier days of a desk's stories, whose positions follow the others.
    ///
    /// # Errors
    /// As [`Self::listing`].
    pub fn timelines<T: Send>(
        &self,
        describe: impl Fn(StoryRow, StoryPlace) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        self.list(true, describe)
    }

    fn list<T: Send>(
        &self,
        with_earlier: bool,
        describe: impl Fn(StoryRow, StoryPlace) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        self.session.run(|| {
            self.session.begin("report", None)?;
            let (mut positions, earlier) = self.whole_stories(with_earlier);
            if positions.len() < self.articles.total() {
                self.session.note(Note::ListedStories(positions.len()));
            }
            let mut articles = self.articles.fetch(&positions)?;
            let mut story_of: HashMap<u64, u64> = earlier.iter().copied().collect();
            if let Some(desk) = self.articles.corpus.only_desk() {
                articles.extend(
                    desk.articles(
                        &earlier.iter().map(|&(article, _)| article).collect::<Vec<_>>(),
                    )?,
                );
                positions.extend((self.articles.total()..).take(articles.len() - positions.len()));
            }
            let mut adds: HashMap<u64, f32> =
                self.found.told.iter().flat_map(|told| told.developments.iter().copied()).collect();
            let mut ids = HashMap::default();
            let described = |position: usize, article: &Article| {
                let Some(&story) = self.found.stories.get(position) else {
                    let story =
                        article.row.and_then(|number| story_of.remove(&number)).unwrap_or_default();
                    return describe(
                        self.row(story, article, None),
                        StoryPlace { is_earlier: true, ..Default::default() },
                    );
                };
                ids.insert(position, self.articles.unique_id(article));
                let original = self.found.duplicates.get(&position).copied();
                let place = StoryPlace {
                    original,
                    is_earlier: false,
                    adds: adds.remove(&self.found.articles[position]),
                };
                describe(self.row(story, article, original.and_then(|at| ids.get(&at))), place)
            };
            Listing::new(&positions, articles, None, self.file.config(), described)
        })
    }

    /// The positions of the stories that fit, best first, and their earlier articles with their
    /// stories. The first story is always there.
    fn whole_stories(&self, with_earlier: bool) -> (Vec<usize>, Vec<(u64, u64)>) {
        let mut rows = HashMap::<u64, Vec<usize>>::default();
        self.found
            .stories
            .iter()
            .enumerate()
            .for_each(|(at, &story)| rows.entry(story).or_default().push(at));
        let (mut positions, mut earlier) = (Vec::new(), Vec::new());
        for number in self.ranked().map(|told| told.story.number) {
            let before = self
                .found
                .earlier
                .get(&number)
                .filter(|_| with_earlier)
                .map_or(&[][..], Vec::as_slice);
            let size = rows[&number].len() + before.len();
            if positions.is_empty() || positions.len() + earlier.len() + size <= MAX_LISTED {
                positions.extend(&rows[&number]);
                earlier.extend(before.iter().map(|&article| (article, number)));
            }
        }
        positions.sort_unstable();
        (positions, earlier)
    }
}
