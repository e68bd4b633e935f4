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
