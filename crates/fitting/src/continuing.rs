//! Whether a model is carried on in its own space, or is fitted again.

use crate::refit::require_room;
use crate::survey::Survey;
use crate::{Fitted, Request, Watch, new_topics};
use rayon::prelude::*;
use shiwake_clustering::K;
use shiwake_model::{Config, Error, Learned, Model, text_key};

/// So many articles can stand for any model's topics. For a small model, half of its own can.
const ENOUGH_ARTICLES: usize = 1000;
/// A hash of some texts, in any order.
pub(crate) fn digest(keys: impl ParallelIterator<Item = u64>) -> u64 {
    keys.reduce(|| 0, u64::wrapping_add)
}

impl Fitted {
    /// Carries `previous` on. Other settings, or enough articles on its topics, have it fitted again. Labels,
    /// splits, and a new subject among a few articles, are learned in its own space.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn continuing(
        previous: &Model,
        config: &Config,
        request: &Request,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        let (earlier, texts) = (previous.as_ref(), request.texts);
        let k = k_from_now_on(earlier, config.clustering.k);
        let is_edit = !request.examples.is_empty() || !request.split.is_empty();
        if request.is_k_given && !is_edit {
            require_room(config.clustering.k, &earlier.catalogue)?;
        }
        let is_same = earlier.basis.digest == digest(texts.par_iter().map(|text| text_key(text)));
        let are_enough = texts.len() >= ENOUGH_ARTICLES.min(earlier.basis.articles.div_ceil(2));
        let (serves, mut quiet) = (serves(earlier, config, k, request), Vec::new());
        if !serves || are_enough && !is_edit && !is_same {
            let survey = Survey::of(previous, request)?;
            quiet = survey.topics_at_risk(earlier);
            if !serves || quiet.is_empty() {
                return Self::refitted(previous, &survey, config, k, request, watch);
            }
        }
        let seeks_topics =
            !is_edit && !is_same && k == K::Auto && new_topics::are_sought(earlier, config);
        let mut fitted = Self::corrected(previous, config, seeks_topics, request, watch)?;
        fitted.changes.iter_mut().for_each(|changes| changes.quiet = std::mem::take(&mut quiet));
        Ok(fitted)
    }
}

/// The `k` that the model was made with has been met. The user's merges and splits since then hold.
fn k_from_now_on(earlier: &Learned, k: K) -> K {
    match k {
        K::Fixed(_) if k == earlier.config.clustering.k => {
            K::Fixed(earlier.catalogue.clusters().len())
        }
        _ => k,
    }
}

/// Whether the earlier model is what these settings would make.
fn serves(earlier: &Learned, config: &Config, k: K, request: &Request) -> bool {
    let count = earlier.catalogue.clusters().len();
    let admits_count = match k {
        K::Auto => true,
        K::Fixed(k) => k == count,
        K::Between(least, most) => (least..=most).contains(&count),
    };
    let learning = |config: &Config| {
        let Config { tokenizer, reprints, vocabulary, embedding, mut clustering, topics, .. } =
            config.without_folders();
        clustering.k = K::Auto;
        // A merge joins the words of two topics.
        let words: std::collections::BTreeSet<String> = topics.into_values().flatten().collect();
        (tokenizer, reprints, vocabulary, embedding, clustering, words)
    };
    let is_named = |topic: &String| {
        earlier.config.topics.contains_key(topic) || earlier.catalogue.named(topic).is_some()
    };
    admits_count
        && learning(&earlier.config) == learning(config)
        && config.topics.keys().all(is_named)
        && (request.given.is_none() || earlier.space.given_width().is_some())
}
