//! What makes two groups one story.

use serde::{Deserialize, Serialize};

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
        Weights { bias: Weights::FITTED.bias - self.tightness as f32, ..Weights::FITTED }
    }
}

/// The weights of the joining score, whose unit is the logarithm of the groups' mean cosine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    /// The score's constant.
    pub bias: f32,
    /// How much the cosine of the centres stands in for the mean cosine. It lets big stories grow.
    pub centres: f32,
    /// The likeness of the two closest articles, against the mean.
    pub closest: f32,
    /// The cosine by word meaning.
    pub meaning: f32,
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
    /// The same for a pair of characters.
    pub pair: f32,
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
}

impl Weights {
    /// As `tools/fit_story_weights.rs` found them.
    pub const FITTED: Self = Self {
        bias: 1.9,
        centres: 0.4,
        closest: 0.1,
        meaning: 0.5,
        days: -0.2,
        size: 0.0,
        length: 0.0,
        other_names: -0.2,
        breadth: 0.1,
        name: 1.2,
        pair: 0.5,
        plain: 0.5,
        lead: 1.0,
        lone: 0.7,
        rarity: 1.0,
        burst: 0.2,
    };
}
