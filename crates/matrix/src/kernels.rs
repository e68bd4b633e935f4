//! Loops over slices, compiled for each instruction set and chosen at run time.

use pulp::Arch;

/// Independent partial sums. Their number is fixed, so every instruction set gives the same bits.
const LANES: usize = 16;

#[inline(always)]
fn sum_over_pairs(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    // Without the barrier the compiler shapes the loop above after this narrow sum.
    let sums = std::hint::black_box(sums);
    let quarters: [f32; 4] =
        std::array::from_fn(|i| (sums[i] + sums[i + 8]) + (sums[i + 4] + sums[i + 12]));
    let total = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    a_rest.iter().zip(b_rest).fold(total, |total, (&a, &b)| total + term(a, b))
}

/// The inner product.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    Arch::new().dispatch(
        #[inline(always)]
        || sum_over_pairs(a, b, |a, b| a * b),
    )
}

/// The squared Euclidean distance.
pub fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    Arch::new().dispatch(
        #[inline(always)]
        || sum_over_pairs(a, b, |a, b| (a - b) * (a - b)),
    )
}

/// Adds `weight` times `row` to `sum`.
pub fn add_scaled(sum: &mut [f32], weight: f32, row: &[f32]) {
    weighted_sum(sum, std::iter::once((weight, row)));
}

/// Adds each row, times its weight, to `sum`.
pub fn weighted_sum<'a, T>(sum: &mut [f32], rows: impl Iterator<Item = (f32, &'a [T])>)
where
    T: Copy + Into<f32> + 'a,
{
    Arch::new().dispatch(
        #[inline(always)]
        // At the usual widths the sum stays in registers.
        || match sum.len() {
            16 => add_rows::<16, T>(sum, rows),
            48 => add_rows::<48, T>(sum, rows),
            64 => add_rows::<64, T>(sum, rows),
            _ => {
                for (weight, row) in rows {
                    add_row(sum, weight, row);
                }
            }
        },
    );
}

#[inline(always)]
fn add_rows<'a, const WIDTH: usize, T>(sum: &mut [f32], rows: impl Iterator<Item = (f32, &'a [T])>)
where
    T: Copy + Into<f32> + 'a,
{
    let mut held = [0.0; WIDTH];
    held.copy_from_slice(sum);
    for (weight, row) in rows {
        let row = &row[..WIDTH];
        for lane in 0..WIDTH {
            held[lane] += weight * row[lane].into();
        }
    }
    sum.copy_from_slice(&held);
}

#[inline(always)]
fn add_row<T: Copy + Into<f32>>(sum: &mut [f32], weight: f32, row: &[T]) {
    let (sum_chunks, sum_rest) = sum.as_chunks_mut::<LANES>();
    let (row_chunks, row_rest) = row.as_chunks::<LANES>();
    for (sum, row) in sum_chunks.iter_mut().zip(row_chunks) {
        *sum = std::array::from_fn(|lane| sum[lane] + weight * row[lane].into());
    }
    for (sum, &value) in sum_rest.iter_mut().zip(row_rest) {
        *sum += weight * value.into();
    }
}

/// Scales `vector` to length 1, unless it is zero, and returns the length that it had.
pub fn normalize(vector: &mut [f32]) -> f32 {
    let length = dot(vector, vector).sqrt();
    if length > f32::MIN_POSITIVE {
        let scale = length.recip();
        vector.iter_mut().for_each(|value| *value *= scale);
    }
    length
}
