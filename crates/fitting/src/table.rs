//! The rows of a numeric table, through the same clustering as articles.

use ndarray::Array2;
use shiwake_clustering::{Choice, Linkage, Points, Proximity, Scale, Settings};
use shiwake_clustering::{choose_k, fit_k_means, members, textbook_k_means};
use shiwake_corpus::Table;
use shiwake_model::Error;
use shiwake_topics::{Trait, layout, profiles, unique_names};

/// The columns that are shown as setting a cluster apart.
const KEYWORDS: usize = 5;

/// A cluster that differs by fewer standard deviations than this is middling in that column.
const TELLING_Z: f64 = 0.2;

/// How a table is clustered.
#[derive(Clone, Copy, Debug)]
pub struct TableSettings {
    /// How its values are made comparable.
    pub scale: Scale,
    /// Start from consecutive slices of the rows, as the textbook does.
    pub slices: bool,
    /// k, the seed and the restarts.
    pub clustering: Settings,
}

/// A table, clustered.
#[derive(Debug)]
pub struct TableFit {
    /// The number of clusters.
    pub choice: Choice,
    /// Where each row stands. `fit` is 0 halfway to the next cluster, and 1 at the centre.
    pub placements: Vec<Proximity>,
    /// For each cluster, its rows.
    pub groups: Vec<Vec<usize>>,
    /// For each cluster, every column, the most telling first.
    pub profiles: Vec<Vec<Trait>>,
    /// For each cluster, the columns that set it apart, with arrows.
    pub keywords: Vec<Vec<String>>,
    /// For each cluster, its name.
    pub names: Vec<String>,
    points: Array2<f32>,
}

impl TableFit {
    /// Clusters the rows.
    ///
    /// # Errors
    /// If k is above the number of different rows, or a row has no shares.
    pub fn new(table: &Table, settings: &TableSettings) -> Result<Self, Error> {
        let values = Array2::from_shape_fn((table.rows.len(), table.columns.len()), |(r, c)| {
            table.rows[r].values[c]
        });
        let shown = settings.scale.shown(values).map_err(|index| {
            let row = &table.rows[index];
            Error::NoShares(format!("{}: row {} ({})", row.source, row.row, row.id))
        })?;
        let points = settings.scale.points(&shown);
        let rows = Points::Dense(&points);
        // In the order of a hash, so that the order of the rows cannot matter.
        let mut order: Vec<usize> = (0..points.nrows()).collect();
        order.sort_by_cached_key(|&row| {
            shiwake_model::text_key(&format!("{:?}", table.rows[row].values))
        });
        let shuffled = points.select(ndarray::Axis(0), &order);
        let mut choice = choose_k(&shuffled, &shuffled, Linkage::Ward, &settings.clustering)
            .map_err(Error::too_few("rows"))?;
        let centres = if settings.slices {
            textbook_k_means(rows, choice.chosen)
        } else {
            fit_k_means(Points::Dense(&shuffled), choice.chosen, &settings.clustering)
        };
        let centres = centres.map_err(Error::too_few("rows"))?.settled(rows);

        let mut placements = centres.place(rows);
        let distances = centres.distances(rows);
        // Renumbered after placing, so that a tie still goes to the textbook's first centre.
        let mut groups = members(placements.iter().map(|p| p.nearest), centres.k());
        groups.retain(|group| !group.is_empty());
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
        let former: Vec<usize> = groups.iter().map(|group| placements[group[0]].nearest).collect();
        let renumber = |old: usize| former.iter().position(|&other| other == old);
        for (row, placement) in placements.iter_mut().enumerate() {
            let next = placement.second.map_or(f32::INFINITY, |second| distances[[row, second]]);
            placement.fit = 1.0 - (placement.distance / next.max(f32::MIN_POSITIVE)).sqrt();
            placement.nearest = renumber(placement.nearest).unwrap_or(0);
            placement.second = placement.second.and_then(renumber);
        }
        choice.chosen = groups.len();

        let profiles = profiles(&shown, &table.columns, &groups);
        let telling = |traits: &Vec<Trait>| {
            traits
                .iter()
                .filter(|t| t.z.abs() >= TELLING_Z)
                .take(KEYWORDS)
                .map(Trait::keyword)
                .collect()
        };
        let keywords: Vec<Vec<String>> = profiles.iter().map(telling).collect();
        let or_middling = |words: &Vec<String>| {
            if words.is_empty() { vec!["平均的".to_owned()] } else { words.clone() }
        };
        let names = unique_names(
            &keywords.iter().map(or_middling).collect::<Vec<_>>(),
            &vec![None; groups.len()],
        );
        Ok(Self { choice, placements, groups, profiles, keywords, names, points })
    }

    /// A place on the map for each of `rows`.
    pub fn map(&self, rows: &[usize], seed: u32) -> Vec<[f32; 2]> {
        let clusters: Vec<usize> = rows.iter().map(|&row| self.placements[row].nearest).collect();
        layout(&self.points.select(ndarray::Axis(0), rows), &clusters, seed)
    }
}
