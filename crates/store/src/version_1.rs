//! The stories file of format version 1, which held stories and no articles.
//!
//! Each article that a story had counted becomes a row. The last one stands in for them all, with
//! the story's features.

use crate::columns::hashes_to_bytes;
use crate::{Access, Counters, Holder, Store};
use serde::Deserialize;
use shiwake_files::{Arrays, Stored};
use shiwake_model::Error;
use shiwake_stories::{Label, Member, Sketch};
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub(crate) struct File {
    settings: String,
    next_number: u64,
    runs: u32,
    latest_job: u64,
    latest_merges: Vec<(u64, u64)>,
    stories: Vec<Story>,
}

#[derive(Deserialize)]
struct Story {
    number: u64,
    title: String,
    named_by_user: bool,
    keywords: Vec<String>,
    days: Vec<(i32, u32)>,
    outlets: Vec<u32>,
    first_run: u32,
    last_run: u32,
    growth: u32,
    profile: Option<Profile>,
    #[serde(skip)]
    sketch: Sketch,
    /// One for each of its articles.
    #[serde(skip)]
    keys: Vec<u64>,
}

#[derive(Deserialize)]
struct Profile {
    /// How many of the array `features` are its own.
    features: usize,
}

pub(crate) fn read(bytes: &[u8]) -> Result<File, String> {
    let (_, payload) = Stored::Stories.unwrap(bytes, 1)?;
    read_payload(payload).map_err(|cause| format!("the stories file is damaged: {cause}"))
}

fn read_payload(payload: &[u8]) -> Result<File, String> {
    let (arrays, mut file): (_, File) = Arrays::open(payload)?;
    let hashes: Vec<u32> = arrays.list("features.hashes", None)?;
    let weights: Vec<f32> = arrays.list("features.weights", Some(hashes.len()))?;
    let features: Vec<(u32, f32)> = hashes.into_iter().zip(weights).collect();
    let mut keys = BTreeMap::<u64, Vec<u64>>::new();
    for row in arrays.matrix::<u64>("articles", [None, Some(2)])?.rows() {
        keys.entry(row[1]).or_default().push(row[0]);
    }
    let mut rest = &features[..];
    for story in &mut file.stories {
        let count = story.profile.as_ref().map_or(0, |profile| profile.features);
        story.sketch =
            Sketch::standing_for(rest.split_off(..count).ok_or("its stories do not add up")?);
        story.keys = keys.remove(&story.number).ok_or("a story has no article")?;
    }
    if keys.is_empty() { Ok(file) } else { Err("an article's story is missing".to_owned()) }
}

pub(crate) fn migrate(file: File) -> Result<Store, Error> {
    let store = Store::new(Stored::Stories)?;
    store.transaction(Access::Write(&|| Ok(())), || {
        let mut outlets: Vec<u32> = file.stories.iter().flat_map(|story| story.outlets.clone()).collect();
        outlets.sort_unstable();
        outlets.dedup();
        store.set_meta("version_1_outlets", hashes_to_bytes(&outlets))?;
        store.set_meta("settings", &file.settings)?;
        let mut next_article = 1;
        for story in &file.stories {
            add_story(&store, story, next_article)?;
            next_article += story.keys.len() as u64;
        }
        for (from, into) in &file.latest_merges {
            let merged = "INSERT OR IGNORE INTO stories (number, merged_into, merged_in_run) VALUES (?, ?, ?)";
            store.execute(merged, (from, into, file.runs))?;
        }
        let File { next_number: next_story, runs, latest_job, .. } = file;
        store.set_counters(&Counters { next_article, next_story, runs, latest_job })?;
        let named = file.stories.iter().filter(|story| story.named_by_user);
        // The names were given before there was a log, so no undo takes them back.
        named.into_iter().try_for_each(|story| {
            let name = "UPDATE stories SET name = title, decisions = 1 WHERE number = ?";
            store.execute(name, [story.number]).map(drop)
        })
    })?;
    Ok(store)
}

fn add_story(store: &Store, story: &Story, first_article: u64) -> Result<(), Error> {
    let size = story.keys.len();
    let dated =
        story.days.iter().flat_map(|&(day, count)| std::iter::repeat_n(Some(day), count as usize));
    let mut days: Vec<Option<i32>> = dated.chain(std::iter::repeat(None)).take(size).collect();
    days.sort_unstable();
    let outlets_of = |at: usize| match story.outlets.len() {
        0 => Box::default(),
        count if at == 0 && count > size => {
            [&story.outlets[..1], &story.outlets[size..]].concat().into()
        }
        count => [story.outlets[at % count]].into(),
    };
    for (at, (&key, &day)) in story.keys.iter().zip(&days).enumerate() {
        let (number, is_last) = (first_article + at as u64, at + 1 == size);
        let is_growth = size - at <= story.growth as usize;
        store.put_member(&Member {
            number,
            key,
            story: Some(story.number),
            day,
            outlets: outlets_of(at),
            run: if is_growth { story.last_run } else { story.first_run },
            sketch: if is_last { story.sketch.clone() } else { Sketch::default() },
            ..Member::default()
        })?;
        store.set_holder(key, Holder::Article(number))?;
    }
    let label = Label {
        title: Some(story.title.clone()),
        is_body: false,
        article: Some(first_article + size as u64 - 1),
        day: days[size - 1],
        keywords: story.keywords.clone(),
    };
    store.set_label(story.number, &label)
}
