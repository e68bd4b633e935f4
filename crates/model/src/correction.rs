//! Changes to a model that leave its space as it is, and need none of its articles.

use crate::adjustment::{Adjustment, weighted_terms};
use crate::novelty::word_familiarity;
use crate::sorter::LeafKind;
use crate::{Batch, Coordinates, Learned, Lesson, Located, RememberedTerm, Threshold};
use ndarray::{Array2, Axis, s};
use shiwake_clustering::{Centres, Points, members};
use shiwake_teaching::{Features, adjust};
use shiwake_tokenizer::Lexicon;
use shiwake_vocabulary::{Columns, Count, Counts};

/// So many of the fitted articles hold the rest in place. More make no difference.
const ANCHORS: usize = 400;

/// So many of the examples that the classifier has learned already are learned again.
const SETTLED_EXAMPLES: usize = 150;

/// The lessons that have terms, as articles in the model's space.
struct Examples {
    keys: Vec<u64>,
    clusters: Vec<usize>,
    lexicon: Lexicon,
    counts: Vec<Counts>,
    columns: Columns,
    located: Located,
}

impl Examples {
    fn of<'l>(learned: &Learned, lessons: impl Iterator<Item = &'l Lesson>) -> Self {
        let lessons: Vec<&Lesson> = lessons.filter(|lesson| !lesson.terms.is_empty()).collect();
        let terms = lessons.iter().flat_map(|lesson| &*lesson.terms);
        let lexicon = Lexicon::of_terms(terms.map(|used| &*used.term));
        let counts =
            RememberedTerm::counts(lessons.iter().map(|lesson| &lesson.terms[..]), &lexicon);
        let columns = learned.space.vocabulary.columns(&lexicon);
        let given = learned.space.given_width().map(|width| {
            Array2::from_shape_fn((lessons.len(), width), |(at, column)| lessons[at].given[column])
        });
        Self {
            located: learned.space.locate(
                &counts.iter().collect::<Vec<_>>(),
                &columns,
                given.as_ref().map(Array2::view),
            ),
            keys: lessons.iter().map(|lesson| lesson.key).collect(),
            clusters: lessons.iter().map(|lesson| lesson.cluster).collect(),
            lexicon,
            counts,
            columns,
        }
    }

    fn batch<'e>(&'e self, counts: &'e [&'e Counts]) -> Batch<'e> {
        Batch { counts, lexicon: &self.lexicon, columns: &self.columns }
    }
}

impl Learned {
    /// Makes the sorter agree with the catalogue's lessons. It starts afresh from all of them, so
    /// the order in which they came makes no difference.
    pub fn correct(&mut self) {
        let (known, mut settled) = (self.sorter.clusters(), 0);
        let is_needed = |lesson: &&Lesson| {
            let is_settled = lesson.is_settled && known.binary_search(&lesson.cluster).is_ok();
            settled += usize::from(is_settled && !lesson.terms.is_empty());
            !is_settled || settled <= SETTLED_EXAMPLES
        };
        let examples = Examples::of(self, self.catalogue.lessons().iter().filter(is_needed));
        self.sorter.adjustment = None;
        self.place_added_leaves(&examples);
        if examples.keys.is_empty() {
            return;
        }
        let (ids, mut counts) =
            (self.sorter.clusters(), examples.counts.iter().collect::<Vec<_>>());
        let scores =
            self.decide(&examples.located, examples.batch(&counts)).scores / self.sorter.unit();
        let output = |id: &usize| ids.partition_point(|other| other < id);

        let (mut points, no_terms) = (examples.located.rows.features().into_owned(), Counts::new());
        if let Coordinates::Dense(_) = examples.located.rows {
            let typical = self.typical_points();
            points
                .append(Axis(0), typical.slice(s![..ANCHORS.min(typical.nrows()), ..]))
                .expect("equal widths");
        }
        counts.resize(points.nrows(), &no_terms);
        let terms = weighted_terms(&examples.lexicon, examples.batch(&counts), &self.space);
        let categories: Vec<usize> = examples.clusters.iter().map(output).collect();
        self.sorter.adjustment = Some(Adjustment {
            weights: adjust(Features { points: &points, terms: &terms }, &scores, &categories),
            outputs: self
                .sorter
                .leaves
                .iter()
                .map(|leaf| leaf.owner.as_ref().map(output))
                .collect(),
            after_divisions: self.sorter.divisions.len(),
            terms: examples.lexicon,
        });
    }

    /// A category that only corrections have made has a leaf amid its examples.
    fn place_added_leaves(&mut self, examples: &Examples) {
        let centre = |id: usize| {
            let own = (0..examples.keys.len()).filter(|&at| examples.clusters[at] == id).collect();
            examples.located.rows.points().means(&[own])
        };
        let (known, leaves) = (self.sorter.clusters(), self.sorter.final_leaves());
        for &(leaf, id) in &leaves {
            if self.sorter.is_added(leaf)
                && leaves.iter().filter(|(_, owner)| *owner == id).count() == 1
            {
                self.sorter.centres.0.row_mut(leaf).assign(&centre(id).row(0));
            }
        }
        for id in self.catalogue.ids().into_iter().filter(|id| !known.contains(id)) {
            self.sorter.add(centre(id).view(), &[id], LeafKind::Added);
        }
    }

    /// Divides a cluster and its examples between two `centres`, and gives the second one's number.
    pub fn split(&mut self, id: usize, centres: &Centres) -> usize {
        let examples = Examples::of(
            self,
            self.catalogue.lessons().iter().filter(|lesson| lesson.cluster == id),
        );
        let placed = examples.keys.iter().zip(centres.place(examples.located.rows.points()));
        let moved: Vec<u64> =
            placed.filter(|(_, placed)| placed.nearest == 1).map(|(&key, _)| key).collect();
        let new = self.catalogue.split(id, &moved);
        self.sorter.divide(id, new, centres);
        new
    }

    /// A threshold of [`word_familiarity`], for a model that was saved with none. Each example is
    /// judged as if the model had not seen it.
    pub(crate) fn word_familiarity_of_examples(&self) -> Option<Threshold> {
        const FALSE_ALARMS: f32 = 0.1;
        /// A few examples say little about how far an ordinary article may stray.
        const HALF_TRUSTED_EXAMPLES: f32 = 15.0;
        const MAX_EXAMPLES: usize = 500;
        let with_terms = self.catalogue.lessons().iter().filter(|lesson| !lesson.terms.is_empty());
        let examples = Examples::of(self, with_terms.take(MAX_EXAMPLES));
        let meanings = examples.located.meanings.as_ref()?;
        let groups =
            members(examples.clusters.iter().copied(), examples.clusters.iter().max()? + 1);
        let subjects = Centres::of_groups(Points::Dense(meanings), groups.clone());
        let is_shared = |count: &&Count| {
            let column = examples.columns.of(count.term);
            column.and_then(|column| self.space.vocabulary.frequencies.get(column as usize))
                > Some(&1)
        };
        let shared: Vec<Counts> = examples
            .counts
            .iter()
            .map(|counts| counts.iter().filter(is_shared).copied().collect())
            .collect();
        let unseen = self
            .space
            .locate_unsmoothed(&shared.iter().collect::<Vec<_>>(), &examples.columns, None)
            .meanings?;
        let figure = |at: usize| {
            let without_it = groups
                .iter()
                .map(|group| group.iter().copied().filter(|&other| other != at).collect());
            let others = Centres::of_groups(Points::Dense(meanings), without_it.collect());
            let cosine = others.place(Points::Dense(&unseen.select(Axis(0), &[at])))[0].fit;
            word_familiarity(shared[at].len() as f32 / examples.counts[at].len() as f32, cosine)
        };
        let figures =
            (0..examples.keys.len()).filter(|_| examples.keys.len() > 1).map(figure).collect();
        let (rule, count) =
            (Threshold::below(FALSE_ALARMS, figures, Some(subjects))?, examples.keys.len() as f32);
        Some(Threshold { least: rule.least * count / (count + HALF_TRUSTED_EXAMPLES), ..rule })
    }
}
