//! Learns a model from texts.
//!
//! Texts become [`Prepared`] counts, which several fits can share. A [`Fitted`] learns a space from
//! them, arranges clusters in it, freely or as the user taught, and names them.

mod arrangement;
mod corrections;
mod describe;
mod examples;
mod fitted;
mod free;
mod further;
mod indices;
mod novelty;
mod origins;
mod prepared;
mod search;
mod space;
mod subtopics;
mod table;
mod taught;
mod topic_words;
mod views;

pub use examples::cluster_named;
pub use fitted::{Changes, Fitted, Request};
pub use indices::ArticleIndex;
pub use prepared::{Prepared, Texts, Watch};
pub use space::{FittedSpace, Given, TermChoice};
pub use table::{TableFit, TableSettings};
