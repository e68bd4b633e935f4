//! Which articles go together, before anything is named.

use crate::prepared::pick;
use crate::space::{FittedSpace, Space};
use crate::{Config, Error, OnProgress, Prepared, Progress};
use shiwake_clustering::{Centres, Choice, Placement, members};

#[derive(Debug)]
pub(crate) struct Partition {
    pub(crate) fitted: FittedSpace,
    pub(crate) centres: Centres,
    /// Where each fitted article stands.
    placements: Vec<Placement>,
    pub(crate) choice: Choice,
    /// For each cluster, the name of the user's topic that it is tied to.
    pub(crate) topic_names: Vec<Option<String>>,
}

impl Partition {
    /// Finds clusters freely, with no regard to `[topics]`.
    pub(crate) fn fit(
        prepared: &Prepared,
        config: &Config,
        progress: OnProgress,
    ) -> Result<Self, Error> {
        config.check()?;
        progress(Progress::Stage("embed"));
        let fitted =
            Space::fit(prepared, &prepared.originals, prepared.frequencies.clone(), config)?;
        let (rows, unsmoothed) = (&fitted.located.rows, fitted.located.unsmoothed.as_ref());
        progress(Progress::Stage("choose k"));
        let choice = rows.choose_k(unsmoothed, &config.clustering)?;
        progress(Progress::Stage("cluster"));
        let centres = rows.cluster(unsmoothed, choice.chosen, &config.clustering)?;
        let (placements, topic_names) = (centres.place(rows.points()), vec![None; centres.k()]);
        Ok(Self { fitted, centres, placements, choice, topic_names })
    }

    pub(crate) fn move_centres(&mut self, centres: Centres) {
        self.placements = centres.place(self.fitted.located.rows.points());
        self.topic_names = vec![None; centres.k()];
        self.choice.chosen = centres.k();
        self.choice.close.retain(|&k| k != centres.k());
        self.centres = centres;
    }

    /// For each cluster, its rows among the fitted articles.
    pub(crate) fn groups(&self) -> Vec<Vec<usize>> {
        members(self.placements.iter().map(|placement| placement.nearest), self.centres.k())
    }

    /// Where every article of `prepared` stands, fitted or not.
    pub(crate) fn place_all(&self, prepared: &Prepared) -> Vec<Option<Placement>> {
        let FittedSpace { space, columns, articles, .. } = &self.fitted;
        let mut placements = vec![None; prepared.counts.len()];
        for (&article, &placement) in articles.iter().zip(&self.placements) {
            placements[article] = Some(placement);
        }
        let is_left =
            |&a: &usize| placements[a].is_none() && space.can_locate(&prepared.counts[a], columns);
        let others: Vec<usize> = (0..placements.len()).filter(is_left).collect();
        let located = space.locate(&pick(&prepared.counts, &others), columns);
        for (article, placement) in
            others.into_iter().zip(self.centres.place(located.rows.points()))
        {
            placements[article] = Some(placement);
        }
        placements
    }
}
