//! The binary, tested from outside.

mod bad_input;
mod brief;
mod cluster;
mod columns;
mod config;
mod corrections;
mod desk;
mod desk_safety;
#[cfg(unix)]
mod docs;
mod experiments;
mod feeds;
#[cfg(unix)]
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
mod serve;
mod stories;
mod table;
mod teaching;
mod vectors;
mod watch_editing;
mod watches;
