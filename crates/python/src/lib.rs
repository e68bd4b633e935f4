//! `shiwake._native`: the library for Python. `python/shiwake` gives it its public shape.

mod desk;
mod model;
mod outcome;
mod request;
mod running;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::desk::Desk;
    #[pymodule_export]
    use crate::model::{Model, StoryFile, Tokenizer, load};
    #[pymodule_export]
    use crate::outcome::{Outcome, assign, cluster, compare, evaluate, html_table, stories};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The `shiwake` command.
    #[pyfunction]
    fn main(py: Python) -> PyResult<u8> {
        let arguments: Vec<std::ffi::OsString> = py.import("sys")?.getattr("argv")?.extract()?;
        Ok(py.detach(|| shiwake::run_command_line(arguments)))
    }
}
