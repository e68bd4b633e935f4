//! Fits the weights of `crates/stories/src/weights.rs` by an evolution strategy, and prints them.
//!
//!     cargo run --release --example fit_story_weights -- GENERATIONS SET.jsonl... [-- HELD_OUT.jsonl...]
//!
//! Each line of a set has `date`, `text` and `story`, which is null for an article alone. A set is
//! scored whole, a day at a time, without its dates, and in pages, so that one setting serves all.

#![allow(clippy::print_stdout, reason = "it is a program")]

use rand::{Rng, SeedableRng};
use rayon::prelude::*;
use serde_json::{Map, Value};
use shiwake::{Article, Config, Metric, Tokenizer, parse_day};
use shiwake_stories::{Archive, Sketch, Weights, Words, opening};

const PAGE: usize = 100;
/// How much each way of feeding counts: whole, daily, undated and in pages.
const SHARES: [f64; 4] = [0.5, 0.25, 0.125, 0.125];
const POPULATION: usize = 24;
const PARENTS: usize = 6;
const FIRST_STEP: f64 = 0.12;

type Failure = Box<dyn std::error::Error>;

struct Set {
    /// By day, each with its label.
    articles: Vec<(Sketch, Option<usize>)>,
    words: Words,
}

impl Set {
    fn read(path: &str) -> Result<Self, Failure> {
        let rows = std::fs::read_to_string(path)?
            .lines()
            .map(serde_json::from_str)
            .collect::<Result<Vec<Value>, _>>()?;
        let texts: Vec<String> = rows
            .iter()
            .map(|row| {
                Article::from_text("", row["text"].as_str().unwrap_or_default()).news().to_owned()
            })
            .collect();
        let openings: Vec<&str> = texts.iter().map(|text| opening(text)).collect();
        let mut tokenized = Tokenizer::new(&Config::default().tokenizer)?.tokenize(&openings)?;
        shiwake_reprints::Boilerplate::remove(&mut tokenized);
        let mut words = Words::default();
        let labelled = |((mut sketch, row), key): ((Sketch, &Value), u64)| {
            let day = row["date"].as_str().and_then(parse_day);
            (sketch.key, sketch.day) = (
                key.wrapping_mul(0x9E37_79B9_7F4A_7C15),
                day.map(|day| (day.duration_since(shiwake::Date::ZERO).as_hours() / 24) as i32),
            );
            (
                sketch,
                rows.iter()
                    .position(|other| !row["story"].is_null() && other["story"] == row["story"]),
            )
        };
        let mut articles: Vec<_> = Sketch::all(&openings, &tokenized, &mut words)
            .into_iter()
            .zip(&rows)
            .zip(1..)
            .map(labelled)
            .collect();
        articles.sort_by_key(|(sketch, _)| (sketch.day, sketch.key));
        Ok(Self { articles, words })
    }

    fn f1<'a>(
        &self,
        feeds: impl Iterator<Item = &'a [(Sketch, Option<usize>)]>,
        is_dated: bool,
        weights: &Weights,
    ) -> f64 {
        let (mut archive, mut labels, mut found) = (Archive::default(), Vec::new(), Vec::new());
        for feed in feeds {
            let mut sketches: Vec<Sketch> = feed.iter().map(|(sketch, _)| sketch.clone()).collect();
            sketches.iter_mut().for_each(|sketch| sketch.day = sketch.day.filter(|_| is_dated));
            found.extend(
                archive
                    .feed(sketches, &self.words, weights, &|_| true)
                    .into_iter()
                    .flat_map(|fed| fed.numbers),
            );
            labels.extend(feed.iter().map(|&(_, label)| label));
        }
        shiwake_evaluation::story_scores(&labels, &found)[&Metric::StoryF1]
    }

    fn scores(&self, weights: &Weights) -> [f64; 4] {
        let all = &self.articles[..];
        let pages = all.chunks_exact(PAGE).map(|page| self.f1([page].into_iter(), true, weights));
        [
            self.f1([all].into_iter(), true, weights),
            self.f1(all.chunk_by(|a, b| a.0.day == b.0.day), true, weights),
            self.f1([all].into_iter(), false, weights),
            pages.sum::<f64>() / (all.len() / PAGE).max(1) as f64,
        ]
    }
}

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (generations, paths) =
        arguments.split_first().ok_or("give the number of generations, and the sets")?;
    let sets = paths
        .iter()
        .filter(|path| *path != "--")
        .map(|path| Set::read(path))
        .collect::<Result<Vec<_>, _>>()?;
    let fitted = &sets[..paths.iter().take_while(|path| *path != "--").count()];
    let start: Map<String, Value> = serde_json::from_value(serde_json::to_value(Weights::FITTED)?)?;
    let weights = |values: &[f64]| -> Weights {
        serde_json::from_value(
            start
                .keys()
                .cloned()
                .zip(values.iter().map(|value| (value * 100.0).round() / 100.0))
                .collect(),
        )
        .expect("the keys are its own")
    };
    let merit = |values: &Vec<f64>| {
        fitted
            .iter()
            .flat_map(|set| set.scores(&weights(values)).into_iter().zip(SHARES))
            .map(|(score, share)| score * share)
            .sum::<f64>()
    };

    let (mut mean, mut rng): (Vec<f64>, _) = (
        start.values().filter_map(Value::as_f64).collect(),
        rand_xoshiro::Xoshiro256Plus::seed_from_u64(0),
    );
    let generations: usize = generations.parse()?;
    for generation in 0..generations {
        let step = FIRST_STEP * (1.0 - 0.75 * generation as f64 / generations as f64);
        let children: Vec<Vec<f64>> = (0..POPULATION)
            .map(|_| mean.iter().map(|value| value + step * rng.gen_range(-1.7..1.7)).collect())
            .collect();
        let mut judged: Vec<(f64, Vec<f64>)> =
            children.into_par_iter().map(|child| (merit(&child), child)).collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        mean = (0..mean.len())
            .map(|at| {
                judged[..PARENTS].iter().map(|(_, child)| child[at]).sum::<f64>() / PARENTS as f64
            })
            .collect();
        println!("generation {generation}: {:.4}", judged[PARENTS / 2].0 / fitted.len() as f64);
    }
    sets.iter().for_each(|set| {
        println!("whole, daily, undated, pages: {:.3?}", set.scores(&weights(&mean)))
    });
    println!("{:?}", weights(&mean));
    Ok(())
}
