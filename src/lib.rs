//! Sorts Japanese articles into topics.
//!
//! [`fit`] clusters texts. Its [`Model`] can be saved, loaded, and asked about new texts.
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

pub use shiwake_pipeline::{Assignment, Cluster, Config, Error, Fit, Model};
pub use shiwake_topics::Keyword;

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
    let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
    Fit::new(&texts, config, None, &|_| {})
}
