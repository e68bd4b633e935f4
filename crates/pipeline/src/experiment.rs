//! Runs configs over several seeds, doing shared work once.

use crate::fit::keywords;
use crate::partition::Partition;
use crate::{Config, Error, OnProgress, Prepared};
use shiwake_evaluation::{Summary, coherence};
use shiwake_topics::unique_names;
use std::collections::HashMap;
use std::time::Instant;

/// One config under one seed.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The seed.
    pub seed: u32,
    /// The number of clusters.
    pub k: usize,
    /// The number of terms that passed the filters.
    pub terms: usize,
    /// Each article's cluster.
    pub clusters: Vec<Option<usize>>,
    /// The clusters' names, if they were asked for.
    pub names: Vec<String>,
    /// How much each cluster's keywords occur together, on average, if names were asked for.
    pub coherence: f64,
    /// The time taken, without the tokenizing that trials share.
    pub seconds: f64,
}

impl Trial {
    /// The number of articles with no cluster.
    pub fn unclustered(&self) -> usize {
        self.clusters.iter().filter(|cluster| cluster.is_none()).count()
    }
}

/// Texts, with their counts under the latest tokenizer settings.
#[derive(Debug)]
pub struct Bench<'t> {
    texts: &'t [&'t str],
    prepared: Option<Prepared>,
}

impl<'t> Bench<'t> {
    /// A bench for these texts.
    pub fn new(texts: &'t [&'t str]) -> Self {
        Self { texts, prepared: None }
    }

    /// Whether `config` can run without tokenizing again.
    pub fn is_ready_for(&self, config: &Config) -> bool {
        self.prepared.as_ref().is_some_and(|prepared| prepared.serves(config))
    }

    /// The counts under `config`.
    ///
    /// # Errors
    /// If the config is wrong.
    pub fn prepare(&mut self, config: &Config, progress: OnProgress) -> Result<&Prepared, Error> {
        let kept = self.prepared.take().filter(|prepared| prepared.serves(config));
        let prepared = kept.map_or_else(|| Prepared::new(self.texts, config, progress), Ok)?;
        Ok(self.prepared.insert(prepared))
    }

    /// Runs `config` under `seeds` seeds from its own on. The first `named` trials get names.
    ///
    /// # Errors
    /// If the config is wrong, or cannot cluster these texts.
    pub fn run(
        &mut self,
        config: &Config,
        seeds: u32,
        named: u32,
        progress: OnProgress,
    ) -> Result<Vec<Trial>, Error> {
        let prepared = self.prepare(config, progress)?;
        let trial = |offset: u32| {
            let started = Instant::now();
            let mut config = config.clone();
            config.clustering.seed = config.clustering.seed.wrapping_add(offset);
            let mut partition = Partition::fit(prepared, &config, progress)?;
            partition.tie_to_topics(prepared, &config);
            let clusters =
                partition.place_all(prepared).iter().map(|p| p.map(|p| p.nearest)).collect();
            let seconds = started.elapsed().as_secs_f64();
            let (names, coherence) =
                if offset < named { describe(prepared, &partition) } else { Default::default() };
            let (seed, k, terms) =
                (config.clustering.seed, partition.centres.k(), partition.fitted.terms);
            Ok(Trial { seed, k, terms, clusters, names, coherence, seconds })
        };
        (0..seeds).map(trial).collect()
    }
}

/// The clusters' names, and the mean coherence of their keywords.
fn describe(prepared: &Prepared, partition: &Partition) -> (Vec<String>, f64) {
    let keywords = keywords(prepared, partition, &partition.groups(), &prepared.frequencies);
    let terms: Vec<Vec<String>> =
        keywords.into_iter().map(|ks| ks.into_iter().map(|k| k.term).collect()).collect();
    let id = |term: &String| prepared.lexicon.find(term);
    let mut wanted = vec![false; prepared.lexicon.len()];
    terms.iter().flatten().filter_map(id).for_each(|term| wanted[term.index()] = true);
    let mut holders = HashMap::<_, Vec<u32>>::new();
    for &article in &prepared.originals {
        for count in prepared.counts[article].iter().filter(|count| wanted[count.term.index()]) {
            holders.entry(count.term).or_default().push(article as u32);
        }
    }
    let of_cluster = |terms: &Vec<String>| {
        let lists: Vec<&[u32]> =
            terms.iter().filter_map(|term| Some(holders.get(&id(term)?)?.as_slice())).collect();
        coherence(&lists, prepared.originals.len())
    };
    (unique_names(&terms, &partition.topic_names), Summary::of(terms.iter().map(of_cluster)).mean)
}
