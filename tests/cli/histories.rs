//! Any sequence of teaching, edits and saves loses nothing, and leaves a model that repeats its run.

use crate::sandbox::{Sandbox, TOPICS, news};
use proptest::{collection::vec, prelude::*, test_runner::*};
use shiwake::{Article, ClusterOptions, Error, Fields, Input, Model, Session, Settings};
use std::collections::BTreeMap;
use std::ops::Range;

const LABELS: [&str; 3] = ["芸能", "経済", "運動"];

/// A number that names a cluster is an index into those that there are.
#[derive(Clone, Debug)]
enum Step {
    /// The labelled file, with so many examples of each category.
    Teach(usize),
    /// An article goes to a cluster, or to a new category.
    Correct(usize, Option<usize>),
    Rename(usize),
    Merge(usize, usize),
    Split(usize),
    Drop(usize),
    /// On some of the articles, under a seed. Another seed has the model fitted again.
    Continue(Range<usize>, u32),
    SaveAndLoad,
}

fn step() -> impl Strategy<Value = Step> {
    let cluster = || 0..9usize;
    prop_oneof![
        (1..4usize).prop_map(Step::Teach),
        (0..60usize, proptest::option::weighted(0.7, cluster()))
            .prop_map(|(at, to)| Step::Correct(at, to)),
        cluster().prop_map(Step::Rename),
        (cluster(), cluster()).prop_map(|(one, other)| Step::Merge(one, other)),
        cluster().prop_map(Step::Split),
        cluster().prop_map(Step::Drop),
        (0..55usize, 2..60usize, 0..2u32)
            .prop_map(|(from, count, seed)| Step::Continue(from..60.min(from + count), seed)),
        Just(Step::SaveAndLoad),
    ]
}

/// A model, and what its user expects of it.
struct Desk {
    texts: Vec<String>,
    model: Model,
    names: BTreeMap<usize, String>,
    /// The cluster of each article that was labelled.
    examples: BTreeMap<usize, usize>,
    /// The articles of the labelled file that have been taught.
    taught: Vec<usize>,
    steps: usize,
}

fn file(each: usize) -> BTreeMap<usize, String> {
    (0..60).filter(|at| at % 20 < each).map(|at| (at, LABELS[at / 20].to_owned())).collect()
}

impl Desk {
    /// Runs on some articles, checks that the model repeats the run, and gives their clusters.
    fn run(
        &mut self,
        rows: Range<usize>,
        labels: &BTreeMap<usize, String>,
        options: ClusterOptions,
    ) -> Result<Vec<Option<usize>>, Error> {
        let article = |at: usize| {
            let mut article = Article::from_text(at as u64, &self.texts[at]);
            let label = labels.get(&at).map(|label| label.as_str().into()).unwrap_or_default();
            article.fields = Fields(
                options
                    .teach
                    .iter()
                    .map(|name| (name.as_str().into(), Clone::clone(&label)))
                    .collect(),
            );
            article
        };
        let fit = Session::default()
            .cluster(Input::articles(rows.clone().map(article).collect()), &options)?;
        self.model = fit.model();
        let again = Model::from_bytes(&self.model.to_bytes())?.assign(&self.texts[rows])?;
        for (run, again) in fit.assignments().iter().zip(&again) {
            assert_eq!(
                (run.cluster, run.second, run.subtopic),
                (again.cluster, again.second, again.subtopic)
            );
            assert!(run.confidence.is_none() || run.novel == again.novel);
            assert!((run.confidence.unwrap_or(0.0) - again.confidence.unwrap_or(0.0)).abs() < 1e-3);
        }
        Ok(again.iter().map(|found| found.cluster).collect())
    }

    fn continuing(&self) -> ClusterOptions {
        ClusterOptions { previous: Some(self.model.clone()), ..ClusterOptions::default() }
    }

    fn id(&self, index: usize) -> usize {
        self.model.clusters()[index % self.model.clusters().len()].id
    }

    fn teach(&mut self, each: usize, options: ClusterOptions) {
        let labels = file(each);
        let found = self
            .run(0..60, &labels, ClusterOptions { teach: Some("部".into()), ..options })
            .unwrap();
        for (&at, label) in labels.iter().filter(|(at, _)| !self.taught.contains(at)) {
            let cluster = self.model.cluster(found[at].unwrap()).unwrap();
            assert!(cluster.name == *label || cluster.former_names.contains(label));
            self.examples.insert(at, cluster.id);
            self.names.entry(cluster.id).or_insert(cluster.name.clone());
        }
        self.taught.extend(labels.keys());
    }

    fn take(&mut self, step: &Step, sandbox: &Sandbox) {
        self.steps += 1;
        let new_name = format!("名{}", "あ".repeat(self.steps));
        match *step {
            Step::Teach(each) => self.teach(each, self.continuing()),
            Step::Correct(at, to) => {
                let to = to.map(|index| self.id(index));
                let label =
                    to.map_or(new_name.clone(), |id| self.model.cluster(id).unwrap().name.clone());
                let options = ClusterOptions { teach: Some(new_name.clone()), ..self.continuing() };
                let found =
                    self.run(at..at + 1, &[(at, label)].into(), options).unwrap()[0].unwrap();
                self.names.extend(to.is_none().then_some((found, new_name)));
                self.examples.insert(at, to.unwrap_or(found));
            }
            Step::Rename(index) => {
                self.names.insert(self.id(index), new_name.clone());
                self.model.rename(&[(self.id(index), &new_name)]).unwrap();
            }
            Step::Merge(one, other) => {
                let ids = [self.id(one), self.id(other)];
                let Ok(kept) = self.model.merge(&ids) else { return assert_eq!(ids[0], ids[1]) };
                if let Some(name) = self.names.remove(&ids[0].max(ids[1])) {
                    self.names.entry(kept).or_insert(name);
                }
                self.examples.values_mut().filter(|id| ids.contains(id)).for_each(|id| *id = kept);
            }
            Step::Split(index) => {
                let (id, before) = (self.id(index), self.model.assign(&self.texts).unwrap());
                match self.run(
                    0..60,
                    &BTreeMap::new(),
                    ClusterOptions { split: vec![id], ..self.continuing() },
                ) {
                    Err(error) => assert!(error.to_string().contains("cannot be split"), "{error}"),
                    Ok(after) => {
                        assert!(
                            before
                                .iter()
                                .zip(&after)
                                .all(|(old, new)| old.cluster == *new || old.cluster == Some(id))
                        );
                        self.examples
                            .iter_mut()
                            .filter(|(_, own)| **own == id)
                            .for_each(|(&at, own)| *own = after[at].unwrap());
                    }
                }
            }
            Step::Drop(index) => {
                let id = self.id(index);
                if self.model.drop_clusters(&[id]).is_ok() {
                    self.names.remove(&id);

                    self.examples.retain(|_, own| *own != id);
                    // With none of its examples left, the file is a new one.
                    if self.taught.iter().all(|at| !self.examples.contains_key(at)) {
                        self.taught.clear();
                    }
                }
            }
            Step::Continue(ref rows, seed) => {
                let (settings, before) = (
                    Settings::default().with("clustering.seed", seed),
                    self.model.clusters().to_vec(),
                );
                self.run(
                    rows.clone(),
                    &BTreeMap::new(),
                    ClusterOptions { settings, ..self.continuing() },
                )
                .unwrap();
                assert!(before.iter().all(|cluster| self.model.cluster(cluster.id).is_some()));
            }
            Step::SaveAndLoad => {
                self.model.save(sandbox.path("m")).unwrap();
                self.model = Model::load(sandbox.path("m")).unwrap();
            }
        }
    }
}

#[test]
fn no_name_or_example_is_ever_lost() {
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let check = |(is_taught, subtopics, steps): (bool, bool, Vec<Step>)| {
        let (sandbox, model) = (Sandbox::new(), Model::load("tests/fixtures/v1.model").unwrap());
        let mut desk = Desk {
            texts: news(&TOPICS),
            model,
            names: BTreeMap::new(),
            examples: BTreeMap::new(),
            taught: Vec::new(),
            steps: 0,
        };
        let first = ClusterOptions { subtopics, ..ClusterOptions::default() };
        if is_taught {
            desk.teach(2, first)
        } else {
            drop(desk.run(0..60, &BTreeMap::new(), first).unwrap())
        }
        for step in &steps {
            desk.take(step, &sandbox);
            let found = desk.model.assign(&desk.texts).unwrap();
            for (&at, &id) in &desk.examples {
                prop_assert_eq!(found[at].cluster, Some(id), "example {} after {:?}", at, step);
            }
            for (&id, name) in &desk.names {
                prop_assert_eq!(
                    desk.model.cluster(id).map(|cluster| &cluster.name),
                    Some(name),
                    "after {:?}",
                    step
                );
            }
        }
        Ok(())
    };
    runner.run(&(any::<bool>(), any::<bool>(), vec(step(), 1..12)), check).unwrap();
}
