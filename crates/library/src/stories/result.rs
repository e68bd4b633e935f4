//! Articles that have been grouped into stories.

use super::StoryFile;
use super::reading::date_of;
use crate::Sources;
use crate::articles::{Articles, Duplicates};
use crate::result_fields::{DUPLICATE, STORY, STORY_CATEGORY};
use crate::{Article, Cell, Date, Error, Listing, Model, Provenance, Run, Session};
use serde::Serialize;
use shiwake_stories::{Feed, Story};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

static FIELDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&STORY_CATEGORY[..], &STORY, &DUPLICATE].concat());

/// The result of [`Session::stories`].
#[derive(Debug)]
pub struct Stories {
    session: Session,
    articles: Articles,
    file: StoryFile,
    feed: Feed,
    duplicates: Duplicates,
    /// The model, and the cluster that most of each story's articles are in.
    categories: Option<(Model, HashMap<u64, usize>)>,
}

/// One article's row.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoryRow<'a> {
    /// Its path, or its row's id.
    pub id: &'a Cell,
    /// Its story's number. An article alone has one of its own.
    pub story: u64,
    /// That story's title.
    pub story_title: &'a str,
    /// The number of different articles that the story has had, on all days.
    pub story_size: u32,
    /// `new` or `continuing`.
    pub story_status: &'static str,
    /// The number that this run added.
    pub story_growth: u32,
    /// With a model, the number of the story's category.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<Option<usize>>,
    /// With a model, that category's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_name: Option<Option<&'a str>>,
    /// The id of the earlier article that it repeats.
    pub duplicate_of: Option<&'a Cell>,
    /// What it was read from.
    #[serde(flatten)]
    pub input: Provenance<'a>,
}

/// A story that has an article in this run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StorySummary<'a> {
    /// Its number.
    pub story: u64,
    /// Its most representative headline, or the name that the user gave it.
    pub title: &'a str,
    /// Its weightiest nouns.
    pub keywords: Vec<String>,
    /// The number of different articles that it has had, on all days.
    pub size: u32,
    /// `new` or `continuing`.
    pub status: &'static str,
    /// The number that this run added.
    pub growth: u32,
    /// The number of this run's rows in it.
    pub rows: usize,
    /// How many of those are reprints.
    pub duplicates: usize,
    /// Its first day.
    pub first_day: Option<Date>,
    /// Its last day.
    pub last_day: Option<Date>,
    /// The first of its fullest days.
    pub peak_day: Option<Date>,
    /// The number of its outlets, where the input names them.
    pub outlets: Option<usize>,
    /// With a model, the number of its category.
    pub cluster: Option<usize>,
    /// With a model, that category's name.
    pub cluster_name: Option<&'a str>,
}

/// All of a result of stories but its rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoriesSummary<'a> {
    /// Those that grew most come first.
    pub stories: Vec<StorySummary<'a>>,
    /// The number of articles.
    pub articles: usize,
    /// The number that repeat an earlier one.
    pub duplicates: usize,
    /// The number that have no date.
    pub undated: usize,
    /// Each story that proved to be part of an older one, with the number that it goes on under.
    pub merged: &'a [(u64, u64)],
    /// How it was made.
    pub run: Run,
}

impl Stories {
    pub(super) fn new(
        session: &Session,
        articles: Articles,
        file: StoryFile,
        feed: Feed,
        duplicates: Duplicates,
        categories: Option<(Model, Vec<Option<u32>>)>,
    ) -> Self {
        let categories = categories.map(|(model, of_articles)| {
            let mut votes: Vec<(u64, u32)> = feed
                .numbers
                .iter()
                .zip(of_articles)
                .filter_map(|(&story, id)| Some((story, id?)))
                .collect();
            votes.sort_unstable();
            let winner = |votes: &[(u64, u32)]| {
                votes
                    .chunk_by(|a, b| a == b)
                    .rev()
                    .max_by_key(|run| run.len())
                    .map(|run| (run[0].0, run[0].1 as usize))
            };
            (model, votes.chunk_by(|a, b| a.0 == b.0).filter_map(winner).collect())
        });
        Self { session: session.clone(), articles, file, feed, duplicates, categories }
    }

    /// The session that made it.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The number of each article's story, in input order.
    pub fn numbers(&self) -> &[u64] {
        &self.feed.numbers
    }

    /// The stories to carry on tomorrow.
    pub fn file(&self) -> &StoryFile {
        &self.file
    }

    /// Whether the run brought an article that had not been fed before.
    pub fn has_news(&self) -> bool {
        self.feed.is_changed
    }

    fn story(&self, number: u64) -> &Story {
        self.file.archive.story(number).expect("every fed article has its story")
    }

    fn status(&self, story: &Story) -> &'static str {
        if self.feed.is_new(story) { "new" } else { "continuing" }
    }

    fn category(&self, number: u64) -> Option<&crate::Cluster> {
        let (model, categories) = self.categories.as_ref()?;
        model.cluster(*categories.get(&number)?)
    }

    fn row<'a>(
        &'a self,
        number: u64,
        article: &'a Article,
        duplicate_of: Option<&'a Cell>,
    ) -> StoryRow<'a> {
        let (story, category, has_model) =
            (self.story(number), self.category(number), self.categories.is_some());
        StoryRow {
            id: &article.id,
            story: number,
            story_title: &story.title,
            story_size: story.size,
            story_status: self.status(story),
            story_growth: self.feed.growth(story),
            cluster: has_model.then(|| category.map(|cluster| cluster.id)),
            cluster_name: has_model.then(|| category.map(|cluster| &*cluster.name)),
            duplicate_of,
            input: Provenance::of(
                article,
                &FIELDS[if has_model { 0 } else { STORY_CATEGORY.len() }..],
            ),
        }
    }

    /// Shows `visit` each article's row, in input order.
    ///
    /// # Errors
    /// As `visit`, or if an input that was too large to hold has changed since.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(StoryRow) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        self.session.run(|| {
            self.session.begin("write", None)?;
            self.articles.for_each_with_original(
                &self.duplicates,
                false,
                |position, article, original| {
                    visit(self.row(self.feed.numbers[position], article, original))
                },
            )
        })
    }

    /// Shows `visit` a row for each set of columns in the input, so that a header can name them all.
    pub fn for_each_shape(&self, mut visit: impl FnMut(StoryRow)) {
        self.articles
            .shapes
            .iter()
            .for_each(|article| visit(self.row(self.feed.numbers[0], article, None)));
    }

    /// All but the rows.
    pub fn summary(&self) -> StoriesSummary<'_> {
        let mut rows: Vec<_> = self
            .feed
            .numbers
            .iter()
            .enumerate()
            .map(|(at, &story)| (story, self.duplicates.contains_key(&at)))
            .collect();
        rows.sort_unstable();
        let describe = |rows: &[(u64, bool)]| {
            let (story, category) = (self.story(rows[0].0), self.category(rows[0].0));
            StorySummary {
                story: story.number,
                title: &story.title,
                keywords: story.keywords.clone(),
                size: story.size,
                status: self.status(story),
                growth: self.feed.growth(story),
                rows: rows.len(),
                duplicates: rows.iter().filter(|&&(_, is_copy)| is_copy).count(),
                first_day: story.days.first().and_then(|&(day, _)| date_of(day)),
                last_day: story.days.last().and_then(|&(day, _)| date_of(day)),
                peak_day: story.peak_day().and_then(date_of),
                outlets: Some(story.outlets.len()).filter(|&count| count > 0),
                cluster: category.map(|cluster| cluster.id),
                cluster_name: category.map(|cluster| &*cluster.name),
            }
        };
        let mut stories: Vec<StorySummary> =
            rows.chunk_by(|a, b| a.0 == b.0).map(describe).collect();
        stories.sort_by_key(|story| Reverse((story.growth, story.outlets, story.size)));
        StoriesSummary {
            stories,
            articles: self.articles.total(),
            duplicates: self.duplicates.len(),
            undated: self.articles.dates.iter().filter(|date| date.is_none()).count(),
            merged: &self.feed.merges,
            run: Run::new(&self.session, &self.articles.corpus, &self.file.config),
        }
    }

    /// The articles for a report, each as `describe` sees its row and the position of the article
    /// that it repeats. Past the limit, they are those of the stories that rank first.
    ///
    /// # Errors
    /// If an input that was too large to hold has changed since.
    pub fn listing<T: Send>(
        &self,
        describe: impl Fn(StoryRow, Option<usize>) -> T + Sync,
    ) -> Result<Listing<T>, Error> {
        self.session.run(|| {
            self.session.begin("report", None)?;
            let ranks: HashMap<u64, usize> = self
                .summary()
                .stories
                .iter()
                .enumerate()
                .map(|(rank, story)| (story.story, rank))
                .collect();
            let mut ranked: Vec<usize> = (0..self.articles.total()).collect();
            ranked.sort_by_key(|&position| ranks[&self.feed.numbers[position]]);
            let (positions, mut ids) =
                (self.articles.listed_positions(&self.session, ranked), HashMap::new());
            self.articles.listing(&positions, None, &self.file.config, |position, article| {
                ids.insert(position, self.articles.unique_id(article));
                let original = self.duplicates.get(&position).copied();
                describe(
                    self.row(
                        self.feed.numbers[position],
                        article,
                        original.and_then(|at| ids.get(&at)),
                    ),
                    original,
                )
            })
        })
    }
}

impl crate::Sourced for Stories {
    fn sources(&self) -> Sources {
        Sources::of(&self.articles.corpus, &self.file.config)
    }
}
