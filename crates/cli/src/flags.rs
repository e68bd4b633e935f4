//! Flags that several commands share, and how they become the library's options.

mod input;
mod output;
mod selection;
mod settings;

pub use input::{EmbeddingFlags, FileFlags, InputFlags, ReadingFlags};
pub use output::{LangFlag, ListingFlags, OutputFlags, ReportFlags, Written};
pub use selection::SelectionFlags;
pub use settings::{ClusterCountFlags, ConfigFlags, OverrideFlags, TaskFlags, key_and_value};
