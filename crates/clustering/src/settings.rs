//! The `[clustering]` section of a config.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Time and memory grow with the square of k, and nobody reads more clusters than this.
const MAX_K: usize = 2000;
const MAX_RESTARTS: usize = 1000;

/// The number of clusters, written `auto`, `9` or `5..20`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub enum K {
    /// Chosen from the data.
    #[default]
    Auto,
    /// Exactly this many.
    Fixed(usize),
    /// Chosen from the data, from the first to the second inclusive.
    Between(usize, usize),
}

impl FromStr for K {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| match part.trim().parse() {
            Ok(k @ 1..=MAX_K) => Ok(k),
            _ => Err(format!(
                "k is `{text}`; give a number from 1 to {MAX_K}, a range such as 5..20, or auto"
            )),
        };
        match text.split_once("..") {
            None if text.trim().eq_ignore_ascii_case("auto") => Ok(Self::Auto),
            None => number(text).map(Self::Fixed),
            Some((least, most)) => match (number(least)?, number(most.trim_start_matches('='))?) {
                (least, most) if least <= most => Ok(Self::Between(least, most)),
                (least, most) => {
                    Err(format!("the range of k starts at {least}, above its end {most}"))
                }
            },
        }
    }
}

impl fmt::Display for K {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Fixed(k) => write!(f, "{k}"),
            Self::Between(least, most) => write!(f, "{least}..{most}"),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, a range such as \"5..20\", or \"auto\"")]
enum Written {
    Number(i64),
    Text(String),
}

impl TryFrom<Written> for K {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(k) => k.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<K> for Written {
    fn from(k: K) -> Self {
        match k {
            K::Fixed(k) => Self::Number(k as i64),
            _ => Self::Text(k.to_string()),
        }
    }
}

/// How points are grouped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The number of clusters.
    pub k: K,
    /// The seed of every random choice.
    pub seed: u32,
    /// How many times k-means starts afresh. Fewer are used for more than 20 clusters.
    pub restarts: usize,
    /// Move each dense point towards the mean of its nearest neighbours.
    pub smoothing: bool,
    /// Start from many small clusters and merge them, so that topics may differ in size.
    pub merging: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { k: K::Auto, seed: 0, restarts: 10, smoothing: true, merging: true }
    }
}

impl Settings {
    /// What is wrong with these settings, if anything.
    pub fn problem(&self) -> Option<String> {
        let bad_k =
            self.k.to_string().parse::<K>().err().map(|cause| format!("clustering.k: {cause}"));
        bad_k.or((!(1..=MAX_RESTARTS).contains(&self.restarts)).then(|| {
            format!("clustering.restarts = {}: it must be from 1 to {MAX_RESTARTS}", self.restarts)
        }))
    }

    /// With many clusters the lucky and unlucky ones of a start even out, and each start costs more.
    pub(crate) fn restarts_for(&self, k: usize) -> u64 {
        (self.restarts * 20 / k.max(20)).max(1) as u64
    }

    /// A separate seed for each restart under each of the user's seeds.
    pub(crate) fn seed_for(&self, restart: u64) -> u64 {
        u64::from(self.seed) << 32 | restart
    }
}
