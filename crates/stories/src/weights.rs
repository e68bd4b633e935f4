//! What makes two groups one story.

use serde::{Deserialize, Serialize};

/// What a tightness of 1 takes off every score.
const TIGHTNESS_STEP: f32 = 1.5;

/// The `[stories]` section of a config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// From -1, for broad stories, to 1, for little more than rewrites of one report.
    pub tightness: f64,
}

impl Settings {
    /// What is wrong with these settings, if anything.
    pub fn problem(&self) -> Option<String> {
        let Self { tightness } = self;
        (!(-1.0..=1.0).contains(tightness))
            .then(|| format!("stories.tightness = {tightness}: it must be from -1 to 1"))
    }

    /// The weights under these settings.
    pub fn weights(&self) -> Weights {
        Weights {
            bias: Weights::FITTED.bias - TIGHTNESS_STEP * self.tightness as f32,
            ..Weights::FITTED
        }
    }
}

/// The weights of the joining score, whose unit is the logarithm of the groups' mean cosine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The score's constant.
    pub bias: f32,
    /// How much the cosine of the centres stands in for the mean cosine. It lets big stories grow.
    pub centres: f32,
    /// The logarithm of the days between them.
    pub days: f32,
    /// The logarithm of the smaller group's size.
    pub size: f32,
    /// The logarithm of the texts' length: long texts share less by the cosine.
    pub length: f32,
    /// The share of their names that the other lacks.
    pub other_names: f32,
    /// How many different features carry the likeness. One alone is often chance.
    pub breadth: f32,
    /// The weight of a name, against a common noun.
    pub name: f32,
    /// The same for a verb, or a word of no subject.
    pub plain: f32,
    /// The extra weight of the headline and lead.
    pub lead: f32,
    /// The weight of a feature that no other article has.
    pub lone: f32,
    /// The power on IDF.
    pub rarity: f32,
    /// The extra weight of a feature that comes in a burst of a few days.
    pub burst: f32,
    /// What stands for the term of the days where a date is missing.
    pub undated: f32,
    /// How much more the days count between long texts.
    pub long_days: f32,
    /// The logarithm of the larger group's size.
    pub larger: f32,
    /// The logarithm of a number of articles that is added to each feature's, so that rare ones are alike.
    pub common: f32,
    /// The power on how often an article uses a feature.
    pub times: f32,
    /// The weight of a number.
    pub figure: f32,
    /// The power on the number of articles that have a name or a compound. Above 1, one that many
    /// share, as a head of government is, counts for less.
    pub crowding: f32,
    /// How much more the days count between texts that are much alike, as those of a daily column are.
    pub alike_days: f32,
    /// The extra weight of a feature in the headline.
    pub headline: f32,
    /// Each has places in its headlines that the other has never had.
    pub other_places: f32,
    /// The smaller has names in its headlines that the larger has never had.
    pub strange_names: f32,
    /// The logarithm of the number of articles on their days. Among few, a likeness is less often chance.
    pub crowd: f32,
    /// Each opens its headlines with words that the other has never had, as two firms' results do.
    pub other_openers: f32,
    /// One name runs through the headlines of both.
    pub anchor: f32,
    /// That, times the logarithm of the larger group's size.
    pub large_anchor: f32,
    /// The same with the smaller group's.
    pub small_anchor: f32,
    /// The share of their own lengths in days that is taken off the days between their middles.
    pub spread: f32,
}

impl Weights {
    /// Where every fit starts: the cosine of centres on plain TF-IDF, faded by the days between.
    pub const START: Self = Self {
        bias: 1.0,
        centres: 1.0,
        days: -0.3,
        size: 0.0,
        length: 0.0,
        other_names: 0.0,
        breadth: 0.0,
        name: 1.0,
        plain: 1.0,
        lead: 1.0,
        lone: 1.0,
        rarity: 1.0,
        burst: 0.2,
        undated: 0.0,
        long_days: 0.0,
        larger: 0.0,
        common: 0.5,
        times: 0.5,
        figure: 1.0,
        crowding: 1.0,
        alike_days: 0.0,
        headline: 0.0,
        other_places: 0.0,
        strange_names: 0.0,
        crowd: 0.0,
        other_openers: 0.0,
        anchor: 0.0,
        large_anchor: 0.0,
        small_anchor: 0.0,
        spread: 0.8,
    };

    /// As `tools/fit_story_weights.rs` found them.
    pub const FITTED: Self = Self {
        bias: 1.31,
        centres: 0.98,
        days: -0.64,
        size: -0.15,
        length: -0.51,
        other_names: -0.31,
        breadth: 0.33,
        name: 0.77,
        plain: 0.7,
        lead: 1.45,
        lone: 0.68,
        rarity: 1.54,
        burst: 0.7,
        undated: -0.29,
        long_days: 0.86,
        larger: 0.17,
        common: 0.61,
        times: 0.67,
        figure: 1.06,
        crowding: 1.05,
        alike_days: 1.01,
        headline: 0.08,
        other_places: -0.33,
        strange_names: -0.43,
        crowd: -0.3,
        other_openers: -0.18,
        anchor: -0.12,
        large_anchor: 0.68,
        small_anchor: 0.24,
        spread: 0.74,
    };
}
