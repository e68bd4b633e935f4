//! The stories file, in format version 1. `docs/models.md` has the layout.

use crate::profile::{Profile, Span};
use crate::rarity::Background;
use crate::{Archive, Story};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_files::{Arrays, ArraysWriter, Stored};

const NEWEST: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Every key, as TOML.
    settings: String,
    next_number: u64,
    runs: u32,
    latest_job: u64,
    latest_merges: Vec<(u64, u64)>,
    today: Option<i32>,
    background_articles: f32,
    stories: Vec<StoryEntry>,
}

#[derive(Serialize, Deserialize)]
struct StoryEntry {
    number: u64,
    title: String,
    named_by_user: bool,
    keywords: Vec<String>,
    size: u32,
    titled_at: u32,
    days: Vec<(i32, u32)>,
    outlets: Vec<u32>,
    first_run: u32,
    last_run: u32,
    growth: u32,
    profile: Option<ProfileEntry>,
}

#[derive(Serialize, Deserialize)]
struct ProfileEntry {
    /// How many of the array `features` are its own.
    features: usize,
    size: f32,
    norm: f32,
    length: f32,
    /// The first, the last and the mean day.
    span: Option<(i32, i32, f32)>,
}

fn write_features<'f>(
    name: &str,
    features: impl Iterator<Item = &'f (u32, f32)>,
    arrays: &mut ArraysWriter,
) {
    let (hashes, weights): (Vec<u32>, Vec<f32>) = features.copied().unzip();
    arrays.list(&format!("{name}.hashes"), &hashes);
    arrays.list(&format!("{name}.weights"), &weights);
}

fn read_features(name: &str, arrays: &Arrays) -> Result<Vec<(u32, f32)>, String> {
    let hashes: Vec<u32> = arrays.list(&format!("{name}.hashes"), None)?;
    let weights: Vec<f32> = arrays.list(&format!("{name}.weights"), Some(hashes.len()))?;
    Ok(hashes.into_iter().zip(weights).collect())
}

impl Archive {
    /// The bytes of its file, with the `settings` that it is to be continued under.
    pub fn to_bytes(&self, settings: String) -> Vec<u8> {
        let mut arrays = ArraysWriter::default();
        let profiles = || self.stories.iter().filter_map(|story| story.profile.as_ref());
        write_features("features", profiles().flat_map(|profile| &profile.features), &mut arrays);
        write_features("background", self.background.frequencies.iter(), &mut arrays);
        let mut seen: Vec<[u64; 2]> =
            self.seen.iter().map(|(&key, &number)| [key, number]).collect();
        seen.sort_unstable();
        arrays.matrix("articles", &Array2::from(seen));
        let entry = |story: &Story| {
            let Story {
                number, named_by_user, size, titled_at, first_run, last_run, growth, ..
            } = *story;
            let profile = story.profile.as_deref().map(
                |&Profile { ref features, size, norm, length, span, .. }| ProfileEntry {
                    features: features.len(),
                    size,
                    norm,
                    length,
                    span: span.map(|Span { first, last, mean }| (first, last, mean)),
                },
            );
            let (title, keywords, days, outlets) = (
                story.title.clone(),
                story.keywords.clone(),
                story.days.clone(),
                story.outlets.clone(),
            );
            StoryEntry {
                number,
                title,
                named_by_user,
                keywords,
                size,
                titled_at,
                days,
                outlets,
                first_run,
                last_run,
                growth,
                profile,
            }
        };
        let manifest = Manifest {
            settings,
            next_number: self.next_number,
            runs: self.runs,
            latest_job: self.latest_job,
            latest_merges: self.latest_merges.clone(),
            today: self.today,
            background_articles: self.background.articles,
            stories: self.stories.iter().map(entry).collect(),
        };
        Stored::Stories.wrap(NEWEST, &arrays.finish(&manifest))
    }

    /// Reads the bytes of its file, and gives its settings too.
    ///
    /// # Errors
    /// If they are something else, cut short, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<(Self, String), String> {
        let (_, payload) = Stored::Stories.unwrap(bytes, NEWEST)?;
        read(payload).map_err(|cause| format!("the stories file is damaged: {cause}"))
    }
}

fn read(payload: &[u8]) -> Result<(Archive, String), String> {
    let (arrays, manifest): (_, Manifest) = Arrays::open(payload)?;
    let features = read_features("features", &arrays)?;
    let mut features = &features[..];
    let story = |entry: StoryEntry| {
        let StoryEntry {
            number,
            title,
            named_by_user,
            keywords,
            size,
            titled_at,
            days,
            outlets,
            first_run,
            last_run,
            growth,
            profile,
        } = entry;
        let profile = match profile {
            None => None,
            Some(ProfileEntry { features: count, size, norm, length, span }) => {
                let features = features.split_off(..count)?.to_vec();
                let span = span.map(|(first, last, mean)| Span { first, last, mean });
                Some(Box::new(Profile { features, size, norm, length, span }))
            }
        };
        Some(Story {
            number,
            title,
            keywords,
            size,
            days,
            outlets,
            named_by_user,
            titled_at,
            first_run,
            last_run,
            growth,
            profile,
        })
    };
    let archive = Archive {
        stories: manifest
            .stories
            .into_iter()
            .map(story)
            .collect::<Option<_>>()
            .ok_or("its stories do not add up")?,
        seen: arrays
            .matrix::<u64>("articles", [None, Some(2)])?
            .rows()
            .into_iter()
            .map(|row| (row[0], row[1]))
            .collect(),
        background: Background {
            articles: manifest.background_articles,
            frequencies: read_features("background", &arrays)?,
        },
        next_number: manifest.next_number,
        runs: manifest.runs,
        latest_job: manifest.latest_job,
        latest_merges: manifest.latest_merges,
        today: manifest.today,
    };
    if archive.seen.values().any(|&number| archive.story(number).is_none()) {
        return Err("an article's story is missing".to_owned());
    }
    Ok((archive, manifest.settings))
}
