//! Whether a model is carried on in its own space, or is fitted again.

use crate::refit::{is_new_topic, require_room, seeks_topics};
use crate::{Fitted, Prepared, Purpose, Request, Watch};
use rayon::prelude::*;
use shiwake_clustering::K;
use shiwake_model::{Config, Error, Learned, Model, text_key};
use std::sync::Arc;

/// So many articles can stand for any model's topics. For a small model, half of its own can.
const ENOUGH_ARTICLES: usize = 1000;
/// A few articles are looked through for a new topic if this many times their novel ones would make one.
const SEARCH_MARGIN: usize = 2;

/// A hash of some texts, in any order.
pub(crate) fn digest(keys: impl ParallelIterator<Item = u64>) -> u64 {
    keys.reduce(|| 0, u64::wrapping_add)
}

impl Fitted {
    /// Carries `previous` on. Labels and splits correct it, in its own space. Other settings, enough
    /// other articles or a new subject have it fitted again. Otherwise it stays as it is.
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
        let refitted = || {
            let prepared = Prepared::new(texts, Purpose::Refit(previous), config, watch)?;
            Self::refitted(Arc::new(prepared), previous, config, k, request, watch)
        };
        let is_edit = !request.labels.examples.is_empty() || !request.split.is_empty();
        if !is_edit {
            require_room(config.clustering.k, &earlier.catalogue)?;
        }
        let is_same = earlier.basis.digest == digest(texts.par_iter().map(|text| text_key(text)));
        let are_enough = texts.len() >= ENOUGH_ARTICLES.min(earlier.basis.articles.div_ceil(2));
        if !serves(earlier, config, k, request) || are_enough && !is_edit && !is_same {
            return refitted();
        }
        let prepared = Prepared::new(texts, Purpose::Place(previous), config, watch)?;
        let kept = Self::corrected(Arc::new(prepared), previous, config, request, watch)?;
        if is_edit || is_same || k != K::Auto || !seeks_topics(earlier, config) {
            return Ok(kept);
        }
        let novel = kept.assignments().iter().filter(|found| found.novel).count();
        if !is_new_topic(novel, texts.len() / SEARCH_MARGIN) {
            return Ok(kept);
        }
        let refitted = refitted()?;
        Ok(if refitted.changes().is_some_and(|changes| changes.new.is_empty()) {
            kept
        } else {
            refitted
        })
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
