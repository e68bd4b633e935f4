//! A plain subject for a group of articles, from the subjects that the word table knows.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use shiwake_matrix::{map_similarities, top_indices, unit_rows};
use std::sync::LazyLock;

/// An article that is less like every subject than this has none.
const MIN_COSINE: f32 = 0.35;
const MOST: f32 = 0.5;

/// What most of a cluster is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// In Japanese, such as スポーツ.
    pub ja: String,
    /// In English, such as sport.
    pub en: String,
}

struct Known {
    field: &'static str,
    /// `general` for the field as a whole.
    name: &'static str,
    ja: &'static str,
}

static SUBJECTS: LazyLock<(Vec<Known>, Array2<f32>)> = LazyLock::new(|| {
    let (mut known, mut values) = (Vec::new(), Vec::new());
    for line in shiwake_embedding::SUBJECTS.lines() {
        if let [field, name, ja, vector] = line.split('\t').collect::<Vec<_>>()[..]
            && field != "none"
        {
            known.push(Known { field, name, ja });
            values.extend(vector.split(' ').filter_map(|value| value.parse::<f32>().ok()));
        }
    }
    let vectors = Array2::from_shape_vec((known.len(), values.len() / known.len()), values);
    (known, unit_rows(&vectors.expect("the table is fixed and tested")))
});

/// The finest subject that fits most of these articles, given by their directions in the built-in
/// word table; `None` if none does.
pub fn subject(meanings: &Array2<f32>) -> Option<Subject> {
    let (known, vectors) = &*SUBJECTS;
    let votes = map_similarities(meanings.view(), vectors.view(), |_, cosines| {
        let best = top_indices(cosines, 3)
            .into_iter()
            .map(|at| (&known[at as usize], cosines[at as usize]));
        let best: Vec<_> = best.filter(|&(_, cosine)| cosine >= MIN_COSINE).collect();
        let field = best.first()?.0.field;
        let finer = best.iter().find(|(other, _)| other.field == field && other.name != "general");
        Some((field, finer.map(|(subject, _)| subject.name)))
    });
    let share = |subject: &Known| {
        let is_for = |&&(field, name): &&(&str, Option<&str>)| {
            field == subject.field && (subject.name == "general" || name == Some(subject.name))
        };
        votes.iter().flatten().filter(is_for).count() as f32 / votes.len().max(1) as f32
    };
    let fits = |is_field: bool| {
        known.iter().find(|s| (s.name == "general") == is_field && share(s) > MOST)
    };
    let found = fits(false).or_else(|| fits(true))?;
    let en = if found.name == "general" { found.field } else { found.name };
    Some(Subject { ja: found.ja.to_owned(), en: en.to_owned() })
}
