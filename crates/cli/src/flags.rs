//! Flags that several commands share, and how they become checked settings.

mod input;
mod output;
mod settings;

pub use input::{FileFlags, InputFlags, read_all, texts};
pub use output::OutputFlags;
pub use settings::{
    ClusterCountFlags, ConfigFlags, OverrideFlags, half_width, key_and_value, load_config,
};
