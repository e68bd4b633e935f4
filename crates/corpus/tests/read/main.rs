//! The readers, tested through the public API on files that each test writes.

mod collections;
mod columns;
mod credits;
mod encodings;
mod feeds;
mod folders;
mod limits;
mod old_workbooks;
mod pages;
#[cfg(unix)]
mod pipes;
mod properties;
mod rows;
mod support;
mod tables;
mod text;
mod times;
mod workbooks;
