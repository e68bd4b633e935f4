//! The binary, tested from outside.

mod bad_input;
mod cluster;
mod columns;
mod config;
mod corrections;
#[cfg(unix)]
mod desk;
mod desk_safety;
mod docs;
mod experiments;
#[cfg(unix)]
mod feeds;
mod files;
mod formats;
mod front_page;
mod histories;
mod inspect;
mod library;
mod models;
mod output;
mod reading;
mod reprints;
mod sandbox;
mod selection;
mod stories;
mod table;
mod teaching;
mod vectors;
