//! A corpus, clustered and named.

use crate::finishing::{Earlier, finish};
use crate::origins::origins;
use crate::sample::{FitInput, Sample};
use crate::survey::Survey;
use crate::{
    Given, Prepared, Purpose, Watch, continuing, first_fit, labels, new_topics, novelty, refit,
};
use rayon::prelude::*;
use shiwake_clustering::{Choice, K};
use shiwake_model::{
    Basis, Catalogue, Cluster, Config, Decided, Error, Example, Learned, Learning, Model, Novelty,
    Sorter,
};
use std::sync::Arc;

/// What a fit is asked for, beyond its config.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// The texts that were prepared.
    pub texts: &'a [&'a str],
    /// The texts that the user has labelled.
    pub examples: Vec<Example<'a>>,
    /// Whether k was asked for in this very run, and not only by a config.
    pub is_k_given: bool,
    /// The user's embedding of each text.
    pub given: Option<Given>,
    /// Whether to split large clusters into sub-topics.
    pub subtopics: bool,
    /// The numbers of clusters to divide in two.
    pub split: &'a [usize],
    /// Whether only the clusters are wanted, so that nothing need be learned of what is novel.
    pub is_trial: bool,
}

/// How a fit's clusters relate to those of the model that it continues.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The numbers of the clusters that the earlier model did not have.
    pub new: Vec<usize>,
    /// The earlier clusters that `k` had no room for.
    pub gone: Vec<Cluster>,
    /// Whether the space was learned again.
    pub is_refit: bool,
    /// The user's topics that kept it from that, since the articles have too little on them.
    pub quiet: Vec<String>,
}

/// A model, with the articles that it was learned from or applied to.
#[derive(Debug)]
pub struct Fitted {
    pub(crate) prepared: Arc<Prepared>,
    pub(crate) sample: Sample,
    pub(crate) given: Option<Given>,
    pub(crate) learned: Learned,
    /// By row.
    pub(crate) decided: Decided,
    pub(crate) choice: Option<Choice>,
    pub(crate) changes: Option<Changes>,
    pub(crate) learning: Learning,
}

impl Fitted {
    /// Fits a model that continues none.
    ///
    /// # Errors
    /// If the config or the request cannot be met by these texts, or `watch` stops it.
    pub fn new(
        prepared: Arc<Prepared>,
        config: &Config,
        request: &Request,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        config.check()?;
        watch.stage("embed")?;
        let given = request.given.clone();
        let sample = Sample::new(&prepared, given.as_ref(), config)?;
        watch.stage("cluster")?;
        let input = FitInput { texts: request.texts, prepared: &prepared, sample: &sample, config };
        let mut catalogue = Catalogue::default();
        let learning = labels::learn(input, &request.examples, given.as_ref(), &mut catalogue)?;
        let (sorter, choice) = first_fit::sorter(input, &mut catalogue)?;
        let mut learned = assemble(input, sorter, catalogue);
        let decided = finish(input, &mut learned, Earlier::None, request, watch)?;
        let choice = Some(Choice { chosen: learned.catalogue.clusters().len(), ..choice });
        let fitted =
            Self { prepared, sample, given, learned, decided, choice, changes: None, learning };
        Ok(fitted.with_novelty_if_shown(request))
    }

    /// Learns the request's labels and splits in the model's own space. With `seeks_topics`, a
    /// subject that the model lacks is learned there too.
    pub(crate) fn corrected(
        previous: &Model,
        config: &Config,
        seeks_topics: bool,
        request: &Request,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        let prepared =
            Arc::new(Prepared::new(request.texts, Purpose::Place(previous), config, watch)?);
        watch.stage("cluster")?;
        let (earlier, given) = (previous.as_ref(), request.given.clone());
        let sample = place(&prepared, earlier, given.as_ref())?;
        let input = FitInput { texts: request.texts, prepared: &prepared, sample: &sample, config };
        let mut learned = earlier.clone();
        let topics = std::mem::take(&mut learned.config.topics);
        learned.config = config.clone();
        learned.config.topics = topics;
        if config.clustering.k == K::Auto {
            learned.config.clustering.k = earlier.config.clustering.k;
        }
        let learning =
            labels::learn(input, &request.examples, given.as_ref(), &mut learned.catalogue)?;
        let has_new_topics = seeks_topics
            && new_topics::add_as_lessons(
                input,
                &origins(input, previous, given.as_ref())?,
                given.as_ref(),
                &mut learned.catalogue,
            )?;
        if learning.changed > 0 || has_new_topics {
            learned.correct();
        }
        let decided = finish(input, &mut learned, Earlier::Kept(earlier), request, watch)?;
        let (choice, changes) = changes(earlier, &learned, false);
        Ok(Self { prepared, sample, given, learned, decided, choice, changes, learning })
    }

    /// Learns a new space, and carries the model's clusters into it.
    pub(crate) fn refitted(
        previous: &Model,
        survey: &Survey,
        config: &Config,
        k: K,
        request: &Request,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        let prepared = Arc::new(Prepared::new(
            request.texts,
            Purpose::Refit(previous, survey),
            config,
            watch,
        )?);
        watch.stage("embed")?;
        let earlier = previous.as_ref();
        let given = with_recalled(request.given.clone(), earlier, &prepared)?;
        let sample = Sample::new(&prepared, given.as_ref(), config)?;
        watch.stage("cluster")?;
        let input = FitInput { texts: request.texts, prepared: &prepared, sample: &sample, config };
        let mut catalogue = earlier.catalogue.clone();
        catalogue.mark_as_ancestor();
        let learning = labels::learn(input, &request.examples, given.as_ref(), &mut catalogue)?;
        let origins = origins(input, previous, given.as_ref())?;
        let sorter = refit::sorter(input, earlier, survey, &origins, k, &mut catalogue)?;
        let mut learned = assemble(input, sorter, catalogue);
        // Stand-ins keep what there was, and add nothing to it.
        learned.basis.articles =
            learned.basis.articles.min(earlier.basis.articles.max(request.texts.len()));
        if !learned.sorter.is_taught()
            || learned.sorter.clusters().len() < learned.catalogue.clusters().len()
        {
            learned.correct();
        }
        let decided =
            finish(input, &mut learned, Earlier::Refitted(earlier, &origins), request, watch)?;
        let (choice, changes) = changes(earlier, &learned, true);
        let fitted = Self { prepared, sample, given, learned, decided, choice, changes, learning };
        Ok(fitted.with_novelty_if_shown(request))
    }

    /// Sorts prepared texts by a model that is already there.
    ///
    /// # Errors
    /// If `given` is not what the model needs.
    pub fn of_model(
        prepared: Arc<Prepared>,
        model: &Model,
        given: Option<Given>,
    ) -> Result<Self, Error> {
        let learned = model.as_ref().clone();
        let sample = place(&prepared, &learned, given.as_ref())?;
        let decided = sample.with_batch(&prepared, |batch| learned.decide(&sample.located, batch));
        let learning = Learning::default();
        Ok(Self {
            prepared,
            sample,
            given,
            learned,
            decided,
            choice: None,
            changes: None,
            learning,
        })
    }

    /// Learning what is novel takes trial fits, so it waits for [`Self::model`] where no row shows it.
    fn with_novelty_if_shown(mut self, request: &Request) -> Self {
        if self.learned.is_guided() && !request.is_trial {
            self.learned.novelty = novelty::learn(&self);
        }
        self
    }

    /// The model that sorts further articles.
    pub fn model(&self) -> Model {
        let mut learned = self.learned.clone();
        if learned.novelty == Novelty::default()
            && self.choice.is_some()
            && self.changes.as_ref().is_none_or(|changes| changes.is_refit)
        {
            learned.novelty = novelty::learn(self);
        }
        learned.into()
    }
}

fn place(prepared: &Prepared, learned: &Learned, given: Option<&Given>) -> Result<Sample, Error> {
    learned.check_given(given.map(|given| given.rows.view()), prepared.keys.len())?;
    Ok(Sample::locate(Arc::clone(&learned.space), prepared, &prepared.originals, given))
}

fn assemble(
    FitInput { prepared, sample, config, .. }: FitInput,
    sorter: Sorter,
    mut catalogue: Catalogue,
) -> Learned {
    catalogue.set_settled(sorter.is_taught());
    Learned {
        config: config.clone(),
        basis: Basis {
            articles: sample.articles.len(),
            digest: continuing::digest(prepared.keys.par_iter().copied()),
        },
        boilerplate: prepared.reprints.boilerplate.clone(),
        space: Arc::clone(&sample.space),
        sorter,
        novelty: Novelty::default(),
        catalogue,
        subtopics: None,
    }
}

fn changes(earlier: &Learned, now: &Learned, is_refit: bool) -> (Option<Choice>, Option<Changes>) {
    let gone = earlier
        .catalogue
        .clusters()
        .iter()
        .filter(|cluster| now.catalogue.cluster(cluster.id).is_err());
    let new = (earlier.catalogue.next_id()..now.catalogue.next_id()).collect();
    let is_chosen = is_refit
        && !matches!(now.config.clustering.k, K::Fixed(_))
        && new_topics::are_sought(earlier, &now.config);
    (
        Some(Choice::only(now.catalogue.clusters().len(), is_chosen)),
        Some(Changes { new, gone: gone.cloned().collect(), is_refit, quiet: Vec::new() }),
    )
}

/// The user's embeddings, with those of the articles that the earlier model recalls.
fn with_recalled(
    given: Option<Given>,
    earlier: &Learned,
    prepared: &Prepared,
) -> Result<Option<Given>, Error> {
    // A model that had none can begin to use them, unless it has examples without.
    if earlier.space.given_width().is_some() || !earlier.catalogue.lessons().is_empty() {
        earlier.check_given(given.as_ref().map(|given| given.rows.view()), prepared.keys.len())?;
    }
    Ok(given.map(|Given { mut rows, blend }| {
        for article in &prepared.recalled {
            let mut row = article.given.clone();
            row.resize(rows.ncols(), 0.0);
            rows.push_row((&row).into()).expect("equal widths");
        }
        let uses_terms = earlier
            .space
            .embedding
            .as_ref()
            .is_some_and(|own| own.given_width().is_some() && own.uses_terms());
        Given { rows, blend: blend || uses_terms }
    }))
}
