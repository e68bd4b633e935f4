//! Fits the weights of `crates/stories/src/weights.rs` by an evolution strategy, and prints them.
//!
//!     cargo run --release --example fit_story_weights -- GENERATIONS SET.jsonl... [-- HELD_OUT.jsonl...]
//!
//! Each line of a set has `date`, `text` and `story`, which is null for an article alone. A set is
//! scored whole, a day at a time, without its dates, and in pages, so that one setting serves all.
//! `SET.jsonl=0.5` counts half. Every fit starts from the same plain weights. With 0
//! generations, it scores those in use.

#![allow(clippy::print_stdout, reason = "it is a program")]

use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use serde_json::{Map, Value};
use shiwake::{Article, Config, Metric, Tokenizer, parse_day};
use shiwake_stories::{
    Around, Headline, History, Member, Sketch, Story, Weights, Words, opening, place,
};
use std::collections::HashMap;
use std::convert::Infallible;

const PAGE: usize = 100;
/// How much each way of feeding counts: whole, daily, undated and in pages.
const SHARES: [f64; 4] = [0.45, 0.35, 0.1, 0.1];
/// A set of more days than this takes too long to feed day by day, and has no sense without dates.
const MAX_DAYS: usize = 40;
const POPULATION: usize = 24;
const PARENTS: usize = 6;
const FIRST_STEP: f64 = 0.2;
/// What straying from the start costs, so that a weight moves only for a clear gain.
const PULL_TO_START: f64 = 0.001;
/// Each generation is judged on another such share of the articles, so that no one join decides.
const DRAWN: f64 = 0.85;

type Failure = Box<dyn std::error::Error>;

/// The articles so far, all of which are near.
#[derive(Default)]
struct Memory {
    members: Vec<Member>,
    next_story: u64,
}

impl History for Memory {
    type Error = Infallible;

    fn next_story(&self) -> Result<u64, Infallible> {
        Ok(self.next_story)
    }

    fn settled(&self) -> Result<Vec<u64>, Infallible> {
        Ok(Vec::new())
    }

    fn around(&self, _: &Around) -> Result<Vec<Member>, Infallible> {
        Ok(self.members.clone())
    }

    fn story(&self, number: u64) -> Result<Story, Infallible> {
        Ok(Story { number, ..Story::default() })
    }

    fn members(&self, story: u64) -> Result<Vec<Member>, Infallible> {
        Ok(self.members.iter().filter(|member| member.story == Some(story)).cloned().collect())
    }

    fn headline(&self, _: u64) -> Result<Option<Headline>, Infallible> {
        Ok(None)
    }
}

struct Set {
    /// By day. An article's number is its place among the labels.
    articles: Vec<Member>,
    labels: Vec<Option<usize>>,
    /// How much it counts in a fit.
    share: f64,
}

impl Set {
    fn read(argument: &str) -> Result<Self, Failure> {
        let (path, share) = argument.split_once('=').unwrap_or((argument, "1"));
        let lines = std::fs::read_to_string(path)?;
        let rows = lines.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
        let text = |row: &Value| Article::from_text("", row["text"].as_str().unwrap_or_default());
        let texts: Vec<Article> = rows.iter().map(text).collect();
        let openings: Vec<&str> = texts.iter().map(|article| opening(article.news())).collect();
        let mut tokenized = Tokenizer::new(&Config::default().tokenizer)?.tokenize(&openings)?;
        shiwake_reprints::Boilerplate::remove(&mut tokenized);
        let member = |(number, (sketch, row)): (u64, (Sketch, &Value))| {
            let day = row["date"].as_str().and_then(parse_day).map(shiwake_store::day_number);
            let key = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            Member { number, key, day, sketch, ..Member::default() }
        };
        let sketches = Sketch::all(&openings, &tokenized, &mut Words::default());
        let mut articles: Vec<Member> =
            (0..).zip(sketches.into_iter().zip(&rows)).map(member).collect();
        articles.sort_by_key(|member| (member.day, member.key));
        let label = |row: &Value| {
            rows.iter().position(|other| !row["story"].is_null() && other["story"] == row["story"])
        };
        Ok(Self { articles, labels: rows.iter().map(label).collect(), share: share.parse()? })
    }

    fn draw(&self, rng: &mut impl Rng) -> Self {
        let articles = self.articles.iter().filter(|_| rng.gen_bool(DRAWN)).cloned().collect();
        Self { articles, labels: self.labels.clone(), share: self.share }
    }

    /// Each article is scored by the number that it was given on its own day.
    fn f1<'a>(
        &self,
        feeds: impl Iterator<Item = &'a [Member]>,
        is_dated: bool,
        weights: &Weights,
    ) -> f64 {
        let (mut memory, mut found) = (Memory::default(), HashMap::new());
        for feed in feeds {
            let mut fresh = feed.to_vec();
            fresh.iter_mut().for_each(|member| member.day = member.day.filter(|_| is_dated));
            let Ok(placed) = place(&memory, fresh, &Words::default(), weights, &|_| Ok(()));
            found.extend(
                placed.members.iter().map(|member| (member.number, member.story.unwrap_or(0))),
            );
            memory.members = placed.as_they_are_now(memory.members);
            memory.members.extend(placed.members);
            memory.next_story = placed.next_story;
        }
        let mut found: Vec<(u64, u64)> = found.into_iter().collect();
        found.sort_unstable();
        let (labels, stories): (Vec<_>, Vec<_>) =
            found.into_iter().map(|(number, story)| (self.labels[number as usize], story)).unzip();
        shiwake_evaluation::story_scores(&labels, &stories)[&Metric::StoryF1]
    }

    fn scores(&self, weights: &Weights) -> [f64; 4] {
        let all = &self.articles[..];
        let (whole, days) =
            (self.f1([all].into_iter(), true, weights), all.chunk_by(|a, b| a.day == b.day));
        if days.clone().count() > MAX_DAYS {
            return [whole; 4];
        }
        let pages = all
            .as_chunks::<PAGE>()
            .0
            .iter()
            .map(|page| self.f1([&page[..]].into_iter(), true, weights));
        [
            whole,
            self.f1(days, true, weights),
            self.f1([all].into_iter(), false, weights),
            pages.sum::<f64>() / (all.len() / PAGE).max(1) as f64,
        ]
    }
}

fn fit(sets: &[Set], generations: usize) -> Result<Weights, Failure> {
    let start: Map<String, Value> = serde_json::from_value(serde_json::to_value(Weights::START)?)?;
    let weights = |values: &[f64]| -> Weights {
        let rounded = values.iter().map(|value| (value * 100.0).round() / 100.0);
        serde_json::from_value(start.keys().cloned().zip(rounded).collect())
            .expect("the keys are its own")
    };
    let origin: Vec<f64> = start.values().filter_map(Value::as_f64).collect();
    let merit = |values: &[f64], sets: &[Set]| {
        let scores = sets.iter().flat_map(|set| {
            set.scores(&weights(values)).into_iter().zip(SHARES.map(|share| share * set.share))
        });
        let strayed: f64 =
            values.iter().zip(&origin).map(|(now, first)| (now - first).powi(2)).sum();
        scores.map(|(score, share)| score * share).sum::<f64>()
            / sets.iter().map(|set| set.share).sum::<f64>()
            - PULL_TO_START * strayed
    };
    let (mut mean, mut rng) = (origin.clone(), rand_xoshiro::Xoshiro256Plus::seed_from_u64(0));
    let mut path = Vec::new();
    for generation in 0..generations {
        let step = FIRST_STEP * (1.0 - 0.75 * generation as f64 / generations as f64);
        // Mirrored pairs, so that chance does not push the mean about.
        let mut children = Vec::new();
        for _ in 0..POPULATION / 2 {
            let offsets: Vec<f64> = mean.iter().map(|_| step * rng.gen_range(-1.7..1.7)).collect();
            let child = |sign: f64| {
                mean.iter().zip(&offsets).map(|(at, by)| at + sign * by).collect::<Vec<_>>()
            };
            children.extend([child(1.0), child(-1.0)]);
        }
        let drawn: Vec<Set> = sets.iter().map(|set| set.draw(&mut rng)).collect();
        let mut judged: Vec<(f64, Vec<f64>)> =
            children.into_par_iter().map(|child| (merit(&child, &drawn), child)).collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        let of_parents =
            |at: usize| judged[..PARENTS].iter().map(|(_, child)| child[at]).sum::<f64>();
        mean = (0..mean.len()).map(|at| of_parents(at) / PARENTS as f64).collect();
        println!("generation {generation}: {:.4}", judged[PARENTS / 2].0);
        path.push(mean.clone());
    }
    // The last third wanders about the best weights, and its mean is nearer to them than its end.
    let last = &path[2 * generations / 3..];
    let mean_of = |at: usize| last.iter().map(|step| step[at]).sum::<f64>() / last.len() as f64;
    Ok(weights(&(0..origin.len()).map(mean_of).collect::<Vec<_>>()))
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (generations, paths) =
        arguments.split_first().ok_or("give the number of generations, and the sets")?;
    let sets = paths.iter().filter(|path| *path != "--").map(|path| Set::read(path));
    let sets = sets.collect::<Result<Vec<_>, _>>()?;
    let fitted = &sets[..paths.iter().take_while(|path| *path != "--").count()];
    let weights = match generations.parse()? {
        0 => Weights::FITTED,
        generations => fit(fitted, generations)?,
    };
    sets.iter()
        .for_each(|set| println!("whole, daily, undated, pages: {:.3?}", set.scores(&weights)));
    println!("{weights:?}");
    Ok(())
}
