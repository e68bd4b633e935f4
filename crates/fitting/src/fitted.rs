//! A corpus, clustered and named.

use crate::arrangement::{Arrangement, Ground};
use crate::examples::{self, Category};
use crate::indices::{FittedRow, grouped};
use crate::origins::Origins;
use crate::{
    ArticleIndex, FittedSpace, Given, Prepared, Watch, describe, free, novelty, subtopics, taught,
};
use ndarray::Array2;
use rayon::prelude::*;
use shiwake_clustering::{Choice, K};
use shiwake_model::{Cluster, Config, Decision, Error, Learned, Model, Novelty, Position};
use std::sync::Arc;

/// What a fit is asked for, beyond its config.
#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    /// The texts that were prepared.
    pub texts: &'a [&'a str],
    /// The label of each text that is an example; empty if none is.
    pub labels: &'a [Option<&'a str>],
    /// The model whose numbers, names and lessons carry on.
    pub previous: Option<&'a Model>,
    /// The user's embedding of each text.
    pub given: Option<Given>,
    /// Whether to split large clusters into sub-topics.
    pub subtopics: bool,
    /// The numbers of clusters to divide in two.
    pub split: &'a [usize],
}

/// How a fit's clusters relate to those of the model that it continues.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The numbers of the clusters that the earlier model did not have.
    pub new: Vec<usize>,
    /// The earlier clusters that none carries on.
    pub gone: Vec<Cluster>,
}

/// A model, with the articles that it was learned from or applied to.
#[derive(Debug)]
pub struct Fitted {
    /// The articles' terms.
    pub prepared: Arc<Prepared>,
    /// Their points.
    pub fitted: FittedSpace,
    /// What was learned. [`Self::model`] completes it.
    pub learned: Learned,
    /// How k was settled; `None` if the model was given.
    pub choice: Option<Choice>,
    /// What became of the earlier model's clusters, if there was one.
    pub changes: Option<Changes>,
    /// Pairs of texts that are the same and have different labels.
    pub conflicts: Vec<[ArticleIndex; 2]>,
    pub(crate) given: Option<Given>,
    /// By row.
    pub(crate) decisions: Vec<Decision>,
    pub(crate) scores: Array2<f32>,
}

impl Fitted {
    /// Fits.
    ///
    /// # Errors
    /// If the config or the request cannot be met by these texts, or `watch` stops it.
    pub fn new(
        prepared: Arc<Prepared>,
        config: &Config,
        request: Request,
        watch: &dyn Watch,
    ) -> Result<Self, Error> {
        config.check()?;
        watch.stage("embed")?;
        let Request { texts, labels, previous, given, .. } = request;
        let given = with_remembered(given, previous, &prepared)?;
        let fitted = FittedSpace::new(&prepared, given.as_ref(), config)?;
        watch.stage("cluster")?;
        let origins = previous
            .map(|model| Origins::new(model, texts, &prepared, &fitted, given.as_ref()))
            .transpose()?;
        let ground =
            Ground { prepared: &prepared, fitted: &fitted, config, origins: origins.as_ref() };
        let earlier = previous.map(Model::as_ref);
        let (categories, conflicts) = examples::gather(ground, labels)?;
        let mut arrangement = arrange(ground, &categories)?;
        if labels.iter().any(Option::is_some) && config.clustering.k == K::Auto {
            require_named(ground.earlier(), &arrangement)?;
        }

        let first_new = earlier.map_or(0, |learned| learned.next_id);
        let mut next_id = first_new;
        let mut settle = |arrangement: &mut Arrangement| {
            arrangement
                .settle(&arrangement.groups(&ground.decide(&arrangement.sorter).0), &mut next_id);
            ground.decide(&arrangement.sorter)
        };
        let (mut decisions, mut scores) = settle(&mut arrangement);
        for &id in request.split {
            let position = arrangement.drafts.iter().position(|draft| draft.cluster.id == id);
            let position = position.ok_or_else(|| {
                Error::Edit(format!("there is no cluster {id} among these articles to `split`"))
            })?;
            arrangement.split(
                ground,
                Position(position),
                &arrangement.groups(&decisions)[position],
            )?;
            (decisions, scores) = settle(&mut arrangement);
        }

        watch.stage("name")?;
        let groups = arrangement.groups(&decisions);
        let mut clusters = describe::clusters(ground, texts, &arrangement.drafts, &groups);
        let subtopics = (request.subtopics
            || earlier.is_some_and(|learned| learned.subtopics.is_some()))
        .then(|| {
            let divide = |(cluster, group): (_, &Vec<FittedRow>)| {
                subtopics::divide(ground, texts, cluster, group)
            };
            clusters.par_iter_mut().zip(&groups).map(divide).collect::<Result<_, _>>()
        });
        let is_kept = |id: usize| clusters.iter().any(|cluster| cluster.id == id);
        let changes = earlier.map(|learned| Changes {
            new: (first_new..next_id).collect(),
            gone: learned.clusters.iter().filter(|cluster| !is_kept(cluster.id)).cloned().collect(),
        });
        let taught = final_examples(ground, &arrangement, &categories, &decisions, &clusters);
        let known = earlier
            .iter()
            .flat_map(|learned| &learned.lessons)
            .filter(|lesson| is_kept(lesson.cluster));
        let learned = Learned {
            config: config.clone(),
            boilerplate: prepared.reprints.boilerplate.clone(),
            space: Arc::clone(&fitted.space),
            novelty: if arrangement.sorter.classifier.is_some() && config.topics.is_empty() {
                misfits(&fitted, &arrangement, &groups)
            } else {
                Novelty::Never
            },
            lessons: examples::lessons(&prepared, given.as_ref(), &taught, known.cloned()),
            sorter: arrangement.sorter,
            subtopics: subtopics.transpose()?,
            clusters,
            next_id,
        };
        let choice = Some(Choice { chosen: groups.len(), ..arrangement.choice });
        Ok(Self { prepared, fitted, learned, choice, changes, conflicts, given, decisions, scores })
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
        learned.check_given(given.as_ref().map(|given| given.rows.view()), prepared.keys.len())?;
        let fitted = FittedSpace::locate(
            Arc::clone(&learned.space),
            &prepared,
            &prepared.originals,
            given.as_ref(),
        );
        let (decisions, scores) =
            learned.sorter.decide(&fitted.located.rows, || fitted.matrix(&prepared));
        Ok(Self {
            prepared,
            fitted,
            learned,
            choice: None,
            changes: None,
            conflicts: Vec::new(),
            given,
            decisions,
            scores,
        })
    }

    /// The model that sorts further articles. It takes trial fits to learn what is novel.
    pub fn model(&self) -> Model {
        let mut learned = self.learned.clone();
        if learned.novelty == Novelty::Never {
            let leaves: Vec<usize> = self.decisions.iter().map(|decision| decision.leaf).collect();
            learned.novelty = novelty::by_familiarity(
                &self.prepared,
                &self.fitted,
                &leaves,
                self.given.as_ref(),
                &learned.config,
            );
        }
        learned.into()
    }
}

/// Examples correct an earlier model that found its clusters freely. Otherwise they define them.
fn arrange(ground: Ground, categories: &[Category]) -> Result<Arrangement, Error> {
    let was_free =
        ground.origins.is_some_and(|origins| origins.learned.sorter.classifier.is_none());
    if (!ground.config.topics.is_empty() || !was_free)
        && let Some(arrangement) = taught::arrange(ground, categories)?
    {
        return Ok(arrangement);
    }
    let mut arrangement = free::arrange(ground, ground.config.clustering.k)?;
    arrangement
        .drafts
        .iter_mut()
        .for_each(|draft| (draft.cluster.taught, draft.cluster.topic) = (false, None));
    if !categories.is_empty() {
        arrangement.correct(ground, categories);
    }
    Ok(arrangement)
}

/// Correcting a few of one day's articles must not cost the user the topics that had no news.
fn require_named(earlier: &[Cluster], arrangement: &Arrangement) -> Result<(), Error> {
    let is_kept = |id| arrangement.drafts.iter().any(|draft| draft.number() == Some(id));
    let lost = earlier.iter().filter(|c| c.named_by_user && c.topic.is_none() && !is_kept(c.id));
    let names: Vec<&str> = lost.map(|cluster| &*cluster.name).collect();
    if names.is_empty() {
        return Ok(());
    }
    Err(Error::Labels(format!(
        "too few of these articles are about {}, which the model would lose; give further articles beside them, such as those that it was made from",
        names.join(", ")
    )))
}

/// Each example with the number of the cluster that it has ended up in.
fn final_examples(
    ground: Ground,
    arrangement: &Arrangement,
    categories: &[Category],
    decisions: &[Decision],
    clusters: &[Cluster],
) -> Vec<(ArticleIndex, usize)> {
    let (row_of, placed_at) =
        (ground.fitted.rows(ground.prepared), arrangement.placed_at(decisions));
    let mut examples = Vec::new();
    for Category { draft, articles, .. } in categories {
        let is_own =
            |c: &&Cluster| draft.number().map_or(c.name == draft.cluster.name, |id| id == c.id);
        let Some(own) = clusters.iter().find(is_own) else { continue };
        // A split moves examples into a part of their cluster, which is new and has no name of the user's.
        let part = |article| {
            row_of(article).map(|row| &clusters[placed_at(row).0]).filter(|part| {
                !arrangement.sorter.divisions.is_empty()
                    && !part.named_by_user
                    && !ground.earlier().iter().any(|c| c.id == part.id)
            })
        };
        examples.extend(articles.iter().map(|&article| (article, part(article).unwrap_or(own).id)));
    }
    examples
}

fn misfits(fitted: &FittedSpace, arrangement: &Arrangement, groups: &[Vec<FittedRow>]) -> Novelty {
    let places = grouped(arrangement.placed.iter().map(|(_, position)| position.0), groups.len());
    let examples: Vec<Vec<_>> = places
        .iter()
        .map(|places| places.iter().map(|at| arrangement.placed[at.0].0).collect())
        .collect();
    let further = groups
        .iter()
        .zip(&examples)
        .filter(|(_, examples)| examples.is_empty())
        .map(|(rows, _)| rows.clone());
    novelty::by_examples(fitted, &examples, &further.collect::<Vec<_>>())
}

/// The user's embeddings, with those of the examples that the earlier model remembers.
fn with_remembered(
    given: Option<Given>,
    previous: Option<&Model>,
    prepared: &Prepared,
) -> Result<Option<Given>, Error> {
    let Some(learned) = previous
        .map(Model::as_ref)
        .filter(|l| l.space.given_width().is_some() || !prepared.remembered.is_empty())
    else {
        return Ok(given);
    };
    learned.check_given(given.as_ref().map(|given| given.rows.view()), prepared.keys.len())?;
    Ok(given.map(|Given { mut rows, blend }| {
        prepared
            .remembered
            .iter()
            .for_each(|lesson| rows.push_row((&lesson.given).into()).expect("equal widths"));
        Given {
            rows,
            blend: blend
                || learned.space.embedding.as_ref().is_some_and(|embedding| embedding.uses_terms()),
        }
    }))
}
