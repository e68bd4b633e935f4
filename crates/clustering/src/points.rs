//! Dense and sparse rows behind one interface.

use foldhash::{HashSet, quality::FixedState};
use ndarray::{Array2, Axis};
use rand::{SeedableRng, seq::index};
use rand_xoshiro::Xoshiro256Plus;
use shiwake_matrix::{
    SparseMatrix, add_product, dot, from_rows, inner_products, row, squared_distance,
    squared_length,
};
use std::hash::{BuildHasher, Hash, Hasher};

use crate::TooFewPoints;

/// With this many centres and dimensions, a matrix product is several times faster than taking
/// differences. It is less exact for points that nearly coincide.
const PRODUCT_FROM: usize = 32;
/// Among this many centres of sparse rows, few have any one term.
const SPARSE_CENTRES_FROM: usize = 100;

/// The rows to cluster.
#[derive(Clone, Copy, Debug)]
pub enum Points<'a> {
    /// Row-major dense rows.
    Dense(&'a Array2<f32>),
    /// Sparse rows, for which time and memory follow the non-zero entries.
    Sparse(&'a SparseMatrix),
}

impl Points<'_> {
    /// The number of points.
    pub fn count(self) -> usize {
        match self {
            Self::Dense(points) => points.nrows(),
            Self::Sparse(points) => points.rows(),
        }
    }

    fn dimensions(self) -> usize {
        match self {
            Self::Dense(points) => points.ncols(),
            Self::Sparse(points) => points.columns(),
        }
    }

    /// The squared length of one.
    pub fn squared_length(self, index: usize) -> f32 {
        match self {
            Self::Dense(points) => dot(row(points, index), row(points, index)),
            Self::Sparse(points) => squared_length(points.row(index)),
        }
    }

    fn for_each_value(self, index: usize, mut visit: impl FnMut(usize, f32)) {
        match self {
            Self::Dense(points) => {
                row(points, index).iter().enumerate().for_each(|(i, &x)| visit(i, x))
            }
            Self::Sparse(points) => {
                points.row(index).iter().for_each(|&(i, x)| visit(i as usize, x))
            }
        }
    }

    /// The points at `indices`, as dense rows.
    pub(crate) fn rows(self, indices: &[usize]) -> Array2<f32> {
        match self {
            Self::Dense(points) => points.select(Axis(0), indices),
            Self::Sparse(_) => from_rows(indices.len(), self.dimensions(), |place, row| {
                self.for_each_value(indices[place], |i, x| row[i] = x);
            }),
        }
    }

    /// The mean of each group of points, summed in double precision; zero for an empty group.
    pub fn means(self, groups: &[Vec<usize>]) -> Array2<f32> {
        from_rows(groups.len(), self.dimensions(), |group, mean| {
            let mut sum = vec![0.0; mean.len()];
            for &index in &groups[group] {
                self.for_each_value(index, |i, x| sum[i] += f64::from(x));
            }
            let count = groups[group].len().max(1) as f64;
            mean.iter_mut().zip(sum).for_each(|(mean, sum)| *mean = (sum / count) as f32);
        })
    }

    /// The squared distance from each point to each centre. A row depends on its own point alone.
    pub(crate) fn distances(self, centres: &Array2<f32>) -> Array2<f32> {
        let k = centres.nrows();
        let lengths =
            || (0..k).map(|c| Points::Dense(centres).squared_length(c)).collect::<Vec<_>>();
        let from_products = |index, products: &[f32], lengths: &[f32], distances: &mut [f32]| {
            let own = self.squared_length(index);
            for ((distance, product), length) in distances.iter_mut().zip(products).zip(lengths) {
                *distance = (own + length - 2.0 * product).max(0.0);
            }
        };
        match self {
            Self::Dense(points) if k.min(points.ncols()) >= PRODUCT_FROM => {
                let (products, lengths) =
                    (inner_products(points.view(), centres.view()), lengths());
                from_rows(points.nrows(), k, |index, out| {
                    from_products(index, row(&products, index), &lengths, out)
                })
            }
            Self::Dense(points) => from_rows(points.nrows(), k, |index, distances| {
                for (centre, distance) in distances.iter_mut().enumerate() {
                    *distance = squared_distance(row(points, index), row(centres, centre));
                }
            }),
            Self::Sparse(points) if k >= SPARSE_CENTRES_FROM => {
                let entries = |centre| (0..).zip(row(centres, centre).iter().copied());
                let by_centre = SparseMatrix::from_fn(k, centres.ncols(), |centre, out| {
                    out.extend(entries(centre).filter(|&(_, x)| x != 0.0));
                });
                let (by_term, lengths) = (by_centre.transposed(), lengths());
                from_rows(points.rows(), k, |index, distances| {
                    let mut products = vec![0.0; k];
                    by_term.add_product(&mut products, points.row(index));
                    from_products(index, &products, &lengths, distances);
                })
            }
            Self::Sparse(points) => {
                let lengths = lengths();
                // Padded, so that every sum runs on whole vector registers.
                let by_term = from_rows(centres.ncols(), k.next_multiple_of(16), |term, values| {
                    values.iter_mut().zip(centres.column(term)).for_each(|(value, &x)| *value = x);
                });
                from_rows(points.rows(), k, |index, distances| {
                    let mut products = vec![0.0; by_term.ncols()];
                    add_product(&mut products, points.row(index), &by_term);
                    from_products(index, &products, &lengths, distances);
                })
            }
        }
    }

    /// The number of different points, counted no further than `enough`.
    pub fn distinct(self, enough: usize) -> usize {
        let mut seen = HashSet::default();
        for index in 0..self.count() {
            if seen.len() == enough {
                break;
            }
            let mut hasher = FixedState::default().build_hasher();
            self.for_each_value(index, |i, x| (i, (x + 0.0).to_bits()).hash(&mut hasher));
            seen.insert(hasher.finish());
        }
        seen.len()
    }

    /// Checks that `k` clusters can be made.
    ///
    /// # Errors
    /// If there are fewer different points.
    pub fn require(self, k: usize) -> Result<(), TooFewPoints> {
        let distinct = self.distinct(k);
        if distinct < k { Err(TooFewPoints { k, distinct }) } else { Ok(()) }
    }
}

/// The first `count` points, or all. Points come in the order of a hash, so these are a sample
/// that a few more or fewer points hardly change.
pub(crate) fn leading(points: &Array2<f32>, count: usize) -> Array2<f32> {
    points.slice(ndarray::s![..count.min(points.nrows()), ..]).to_owned()
}

/// At most `count` of the indices below `total`, drawn at random and sorted.
pub fn sample(total: usize, count: usize, seed: u32) -> Vec<usize> {
    let mut rng = Xoshiro256Plus::seed_from_u64(seed.into());
    let mut indices = index::sample(&mut rng, total, count.min(total)).into_vec();
    indices.sort_unstable();
    indices
}
