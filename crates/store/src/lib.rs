//! The store behind a desk and a stories file: one SQLite schema for both.
//!
//! Articles under lasting numbers and the user's decisions are facts, and the rest is derived from
//! them. A stories file keeps no text but its stories' titles and keywords.

#![allow(clippy::missing_errors_doc, reason = "every call fails if the file cannot be used")]

mod columns;
mod decisions;
mod feeds;
mod history;
mod keys;
mod meta;
mod outbox;
mod picks;
mod recording;
mod selecting;
mod store;
mod texts;
mod version_1;
mod watches;

pub use columns::{date_of, day_number, minute_of, moment};
pub use decisions::{Action, Decision, Destination, Marking, Move, Naming};
pub use feeds::Validators;
pub use keys::{Holder, Standing};
pub use meta::Counters;
pub use picks::{DayCounts, Pick, Placing, Reason};
pub use recording::Run;
pub use selecting::{Found, Scope};
pub use store::{Access, Store};
pub use texts::{Kept, headline_of};
pub use watches::{Hint, KnownWatch, Seen};
