//! Sparse rows and vector kernels, shared by the numeric stages.
//!
//! Every sum has a fixed order, so results do not depend on the number of threads, and a row's
//! result does not depend on the rows beside it.

mod dense;
mod kernels;
mod sparse;

pub use dense::{
    from_rows, inner_products, map_similarities, mean_row, row, top_indices, transposed_product,
    unit_rows,
};
pub use kernels::{add_scaled, dot, normalize, squared_distance, weighted_sum};
pub use sparse::{
    SparseMatrix, SparseRow, add_product, keep_largest, normalize_sparse, squared_length,
};

/// KNOB
pub fn knob(name: &str, default: f32) -> f32 {
    static ALL: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    ALL.iter().find(|(k, _)| k == name).map_or(default, |x| x.1)
}
