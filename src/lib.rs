//! Sorts Japanese articles into topics and stories.
//!
//! [`fit`] clusters texts. Its [`Model`] can be saved, loaded, and asked about new texts.
//! A [`Session`] does all that the command line does, on files or on memory, and its results are
//! written through [`Export`] and [`Report`].
//!
//! ```
//! use shiwake::{Config, Model};
//!
//! let texts = [
//!     "先発投手が完封し、チームは3連勝で首位に立った。",
//!     "九回に逆転の本塁打が飛び出し、決勝戦を制した。",
//!     "円安が進み、輸出企業の株価が上昇した。",
//!     "中央銀行は利上げを決め、長期金利が上がった。",
//! ];
//! let fit = shiwake::fit(&texts, Config::default().set("clustering.k", "2")?)?;
//! let clusters: Vec<_> = fit.assignments().iter().map(|a| a.cluster).collect();
//! assert_eq!(clusters[0], clusters[1]);
//! assert_ne!(clusters[0], clusters[2]);
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("news.model");
//! fit.model().save(&path)?;
//! let tomorrow = Model::load(&path)?.assign(&["銀行の株価が金利の上昇で反発した。"])?;
//! assert_eq!(tomorrow[0].cluster, clusters[2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use shiwake_export as export;
pub use shiwake_export::{Export, Report, ReportOptions};
pub use shiwake_library::*;

/// The built-in configs, as name and TOML text. [`Config::from_toml`] reads one.
pub const PRESETS: &[(&str, &str)] = &[
    ("default", include_str!("../config/default.toml")),
    ("count-filter", include_str!("../config/count-filter.toml")),
    ("idf-filter", include_str!("../config/idf-filter.toml")),
];

/// Clusters `texts`, on every core. The same texts and config give the same result.
///
/// # Errors
/// If the config is wrong, no text has a usable term, or k is above the number of distinct texts.
pub fn fit(texts: &[impl AsRef<str>], config: &Config) -> Result<Fit, Error> {
    Session::default().cluster(
        Input::texts(texts),
        &ClusterOptions { settings: config.clone().into(), ..ClusterOptions::default() },
    )
}

/// Runs the command line on `arguments`, whose first is the program's name, and gives its exit
/// code. It takes over the process's signals and its global thread pool.
#[cfg(feature = "cli")]
pub fn run_command_line(arguments: impl IntoIterator<Item = std::ffi::OsString>) -> u8 {
    let notices = &[include_str!("../LICENSE"), include_str!("../THIRD-PARTY-NOTICES.txt")];
    shiwake_cli::main(arguments, shiwake_cli::BuiltIn { presets: PRESETS, notices })
}
