//! The readers, tested through the public API on files that each test writes.

mod encodings;
mod folders;
mod limits;
#[cfg(unix)]
mod pipes;
mod properties;
mod rows;
mod support;
mod tables;
mod text;
mod workbooks;
