//! The binary, tested from outside.

mod bad_input;
mod cluster;
mod config;
#[cfg(unix)]
mod docs;
mod experiments;
mod inspect;
mod models;
mod output;
mod reprints;
mod sandbox;
mod table;
