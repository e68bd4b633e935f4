//! Learns a model from texts.
//!
//! Texts become [`Prepared`] counts, which several fits can share. A [`Fitted`] is then made in one
//! of three ways, which `fitted.rs` lays out side by side:
//!
//! - from the start (`first_fit`), with clusters that are found freely or that examples define;
//! - in an earlier model's own space, which is how it is corrected;
//! - in a new space that takes over an earlier model's clusters (`refit`).

mod continuing;
mod describe;
mod finishing;
mod first_fit;
mod fitted;
mod further;
mod indices;
mod labels;
mod new_topics;
mod novelty;
mod origins;
mod prepared;
mod recalled;
mod refit;
mod sample;
mod search;
mod subtopics;
mod survey;
mod table;
mod topic_words;
mod training;
mod views;

pub use fitted::{Changes, Fitted, Request};
pub use indices::ArticleIndex;

pub use prepared::{Prepared, Purpose, Watch};
pub use sample::{Given, TermChoice};
pub use table::{TableFit, TableSettings};
