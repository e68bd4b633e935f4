//! Articles that have been grouped into stories.

use super::{Fed, StoryFile, Told, title_of};
use crate::articles::{Articles, Duplicates, texts};
use crate::result_fields::{DUPLICATE, STORY, STORY_CATEGORY};
use crate::{
    Article, Cell, Date, Error, Model, Progress, Provenance, Run, Session, Sources, plain_title,
};
use foldhash::HashMap;
use serde::Serialize;
use shiwake_store::{Store, date_of};
use std::sync::LazyLock;

static FIELDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&STORY_CATEGORY[..], &STORY, &DUPLICATE].concat());

/// The result of [`Session::stories`].
#[derive(Debug)]
pub struct Stories {
    pub(super) session: Session,
    pub(super) articles: Articles,
    pub(super) file: StoryFile,
    pub(super) found: Found,
    /// The id and the headline of each article that is a story's development.
    developments: HashMap<u64, (Cell, String)>,
    /// The model, and the cluster that most of each story's articles are in.
    categories: Option<(Model, HashMap<u64, usize>)>,
}

/// The stories of a run's rows.
#[derive(Debug, Default)]
pub(super) struct Found {
    /// For each row, the numbers of its article and its story.
    pub articles: Vec<u64>,
    pub stories: Vec<u64>,
    /// By number.
    pub told: Vec<Told>,
    pub duplicates: Duplicates,
    pub merged: Vec<(u64, u64)>,
    /// For a desk's stories, their articles from before the selection.
    pub earlier: HashMap<u64, Vec<u64>>,
    pub has_news: bool,
}

impl Found {
    pub fn of_run(fed: &Fed, store: &Store, duplicates: Duplicates) -> Result<Self, Error> {
        let placed = &fed.run.placed;
        let at_hand: HashMap<u64, u64> = placed
            .members
            .iter()
            .filter_map(|member| Some((member.number, member.story?)))
            .collect();
        let story_of = |article: &u64| match at_hand.get(article) {
            Some(&story) => Ok(story),
            None => {
                Ok(placed.story_of(*article, store.member(*article)?.story.unwrap_or_default()))
            }
        };
        // A stories file removes nothing, so every row has its article.
        let articles: Vec<u64> =
            fed.fates.iter().map(|fate| fate.article().unwrap_or_default()).collect();
        let stories = articles.iter().map(story_of).collect::<Result<_, Error>>()?;
        let merged = match fed.news_run {
            Some(run) if !fed.has_news => store.merges_of(run)?,
            _ => placed.heirs.iter().map(|(&from, &into)| (from, into)).collect(),
        };
        let found = Self {
            articles,
            stories,
            duplicates,
            merged,
            has_news: fed.has_news,
            ..Self::default()
        };
        Ok(Self { told: fed.tell(&found.distinct_stories(), store)?, ..found })
    }

    pub fn distinct_stories(&self) -> Vec<u64> {
        let mut stories = self.stories.clone();
        stories.sort_unstable();
        stories.dedup();
        stories
    }

    /// Gives a title to each story that has none, and gives what is shown of the developments.
    fn quote(&mut self, articles: &Articles) -> Result<HashMap<u64, (Cell, String)>, Error> {
        let mut developments = HashMap::default();
        let needs_text = |told: &Told| told.story.title().is_none() || told.development.is_some();
        if !self.told.iter().any(needs_text) {
            return Ok(developments);
        }
        articles.for_each(|position, article| {
            let at = self.told.partition_point(|told| told.story.number < self.stories[position]);
            let (Told { story, development, .. }, number) =
                (&mut self.told[at], self.articles[position]);
            if *development == Some(number) {
                let headline = plain_title(&article.headline()).to_owned();
                developments.insert(number, (articles.unique_id(article), headline));
            }
            let is_its_own = story.label.is_body && story.label.article == Some(number);
            if story.label.title.is_none() || is_its_own {
                story.label.title = Some(title_of(&Default::default(), Some(article)));
            }
            Ok(())
        })?;
        Ok(developments)
    }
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
    /// Whether the story is an instalment of a series, such as a market close.
    pub routine: bool,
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
    /// A plain, recent headline that says what most of it is about, or the name that the user gave it.
    pub title: &'a str,
    /// Whether the title is the user's.
    pub named: bool,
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
    /// The number of outlets among the articles that this run added.
    pub growth_outlets: Option<usize>,
    /// Whether it is an instalment of a series.
    pub routine: bool,
    /// If it continues, the headline that adds most to what was known.
    pub development: Option<&'a str>,
    /// The id of that article.
    pub development_id: Option<&'a Cell>,
    /// With a model, the number of its category.
    pub cluster: Option<usize>,
    /// With a model, that category's name.
    pub cluster_name: Option<&'a str>,
}

/// All of a result of stories but its rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoriesSummary<'a> {
    /// Those that most outlets took up in this run come first, and routine items last.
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
        mut found: Found,
        file: StoryFile,
        model: Option<Model>,
    ) -> Result<Self, Error> {
        let developments = found.quote(&articles)?;
        let categorised =
            |model| categories(session, &articles, &found.stories, &model).map(|of| (model, of));
        let categories = model.map(categorised).transpose()?;
        Ok(Self { session: session.clone(), articles, file, found, developments, categories })
    }

    /// The session that made it.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The number of each article's story, in input order.
    pub fn numbers(&self) -> &[u64] {
        &self.found.stories
    }

    /// The first and the last day of its articles.
    pub fn days(&self) -> Option<[Date; 2]> {
        let days = || self.articles.dates.iter().flatten().copied();
        Some([days().min()?, days().max()?])
    }

    /// The stories to carry on tomorrow. Those of a desk stay in the desk.
    pub fn file(&self) -> &StoryFile {
        &self.file
    }

    /// Whether the run brought an article that had not been fed before.
    pub fn has_news(&self) -> bool {
        self.found.has_news
    }

    fn told(&self, number: u64) -> &Told {
        &self.found.told[self.found.told.partition_point(|told| told.story.number < number)]
    }

    pub(super) fn ranked(&self) -> impl Iterator<Item = &Told> {
        let mut ranked: Vec<&Told> = self.found.told.iter().collect();
        ranked.sort_by_cached_key(|told| told.rank());
        ranked.into_iter()
    }

    fn category(&self, number: u64) -> Option<&crate::Cluster> {
        let (model, categories) = self.categories.as_ref()?;
        model.cluster(*categories.get(&number)?)
    }

    pub(super) fn row<'a>(
        &'a self,
        number: u64,
        article: &'a Article,
        duplicate_of: Option<&'a Cell>,
    ) -> StoryRow<'a> {
        let (told, category, has_model) =
            (self.told(number), self.category(number), self.categories.is_some());
        StoryRow {
            id: &article.id,
            story: number,
            story_title: told.story.title().unwrap_or_default(),
            story_size: told.all.articles,
            story_status: told.status(),
            story_growth: told.fresh.articles,
            routine: told.all.is_routine,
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
                &self.found.duplicates,
                false,
                |position, article, original| {
                    visit(self.row(self.found.stories[position], article, original))
                },
            )
        })
    }

    /// Shows `visit` a row for each set of columns in the input, so that a header can name them all.
    pub fn for_each_shape(&self, mut visit: impl FnMut(StoryRow)) {
        self.articles
            .shapes
            .iter()
            .for_each(|article| visit(self.row(self.found.stories[0], article, None)));
    }

    /// All but the rows.
    pub fn summary(&self) -> StoriesSummary<'_> {
        let mut rows = HashMap::<u64, (usize, usize)>::default();
        for (position, &story) in self.found.stories.iter().enumerate() {
            let (all, copies) = rows.entry(story).or_default();
            *all += 1;
            *copies += usize::from(self.found.duplicates.contains_key(&position));
        }
        let stories = self.ranked().map(|told| self.summarised(told, rows[&told.story.number]));
        StoriesSummary {
            stories: stories.collect(),
            articles: self.articles.total(),
            duplicates: self.found.duplicates.len(),
            undated: self.articles.dates.iter().filter(|date| date.is_none()).count(),
            merged: &self.found.merged,
            run: Run::new(&self.session, &self.articles.corpus, self.file.config()),
        }
    }

    fn summarised<'a>(
        &'a self,
        told: &'a Told,
        (rows, duplicates): (usize, usize),
    ) -> StorySummary<'a> {
        let category = self.category(told.story.number);
        let development = told.development.and_then(|article| self.developments.get(&article));
        let [first_day, peak_day, last_day] =
            told.all.days.map_or([None; 3], |days| days.map(date_of));
        let names_outlets = told.all.outlets > 0;
        StorySummary {
            story: told.story.number,
            title: told.story.title().unwrap_or_default(),
            named: told.story.name.is_some(),
            keywords: told.story.label.keywords.clone(),
            size: told.all.articles,
            status: told.status(),
            growth: told.fresh.articles,
            rows,
            duplicates,
            first_day,
            last_day,
            peak_day,
            outlets: names_outlets.then_some(told.all.outlets as usize),
            growth_outlets: names_outlets.then_some(told.fresh.outlets as usize),
            routine: told.all.is_routine,
            development: development.map(|(_, headline)| headline.as_str()),
            development_id: development.map(|(id, _)| id),
            cluster: category.map(|cluster| cluster.id),
            cluster_name: category.map(|cluster| &*cluster.name),
        }
    }
}

/// The cluster that most of each story's articles are in.
fn categories(
    session: &Session,
    articles: &Articles,
    stories: &[u64],
    model: &Model,
) -> Result<HashMap<u64, usize>, Error> {
    session.begin("assign", Some(articles.total()))?;
    let mut votes: Vec<(u64, usize)> = Vec::with_capacity(articles.total());
    articles.for_each_batch(|start, batch| {
        let found = stories[start..].iter().zip(model.assign(&texts(batch))?);
        votes.extend(found.filter_map(|(&story, found)| Some((story, found.cluster?))));
        session.progress(Progress::Advance(batch.len()))
    })?;
    votes.sort_unstable();
    let winner = |votes: &[(u64, usize)]| {
        votes.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map(|run| run[0])
    };
    Ok(votes.chunk_by(|a, b| a.0 == b.0).filter_map(winner).collect())
}

impl crate::Sourced for Stories {
    fn sources(&self) -> Sources {
        Sources::of(&self.articles.corpus, self.file.config())
    }
}
