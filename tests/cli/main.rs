//! The binary, tested from outside.

mod bad_input;
mod cluster;
mod columns;
mod config;
mod corrections;
#[cfg(unix)]
mod docs;
mod experiments;
#[cfg(unix)]
mod files;
mod formats;
mod histories;
mod inspect;
mod library;
mod models;
mod output;
mod reading;
mod reprints;
mod sandbox;
mod stories;
mod table;
mod teaching;
mod vectors;
