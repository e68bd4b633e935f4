//! Which articles go together, before anything is named.

use crate::prepared::pick;
use crate::space::{FittedSpace, Space};
use crate::{Config, Error, OnProgress, Prepared, Progress};
use shiwake_clustering::{Centres, Choice, K, Placement, anchor, members};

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
        let mut partition = Self { fitted, centres, placements, choice, topic_names };
        if !config.topics.is_empty() {
            partition.tie_to_topics(prepared, config)?;
        }
        partition.choice.chosen = partition.centres.k();
        Ok(partition)
    }

    fn tie_to_topics(&mut self, prepared: &Prepared, config: &Config) -> Result<(), Error> {
        let FittedSpace { space, columns, located, .. } = &self.fitted;
        let names: Vec<&String> = config.topics.keys().collect();
        let fail = |topic: usize, cause| Err(Error::Topic { name: names[topic].clone(), cause });
        let is_unknown = |words: &Vec<shiwake_vocabulary::Count>| {
            words.iter().all(|w| columns.of(w.term).is_none())
        };
        if let Some(topic) = prepared.topics.iter().position(is_unknown) {
            return fail(topic, "none of its words is in the vocabulary");
        }
        let anchors = space.locate(&prepared.topics.iter().collect::<Vec<_>>(), columns);
        let anchors = anchors.unsmoothed.map_or(anchors.rows, crate::rows::Rows::Dense);
        let allowed = match config.clustering.k {
            K::Auto => 1..=usize::MAX,
            K::Fixed(k) => k..=k,
            K::Between(least, most) => least..=most,
        };
        let points = located.rows.points();
        let (centres, former) =
            anchor(points, anchors.points(), &self.centres, allowed).by_size(points);
        if let Some(topic) = (0..names.len()).find(|topic| !former.contains(topic)) {
            return fail(topic, "no article is nearer to it than to the other clusters");
        }
        self.topic_names =
            former.iter().map(|&topic| names.get(topic).map(|&name| name.clone())).collect();
        self.move_centres(centres);
        Ok(())
    }

    pub(crate) fn move_centres(&mut self, centres: Centres) {
        self.placements = centres.place(self.fitted.located.rows.points());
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
