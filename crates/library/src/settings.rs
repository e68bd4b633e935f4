//! A config, and what is laid over it.

use crate::{Config, Error, K, Model};

/// The settings that a call is given.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The config to start from. Without one, a run starts from what it continues, or the defaults.
    pub config: Option<Config>,
    /// Keys and values for [`Config::set`], in order.
    pub set: Vec<(String, String)>,
}

impl From<Config> for Settings {
    fn from(config: Config) -> Self {
        Self { config: Some(config), set: Vec::new() }
    }
}

impl Settings {
    /// The same with one more key set.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set.push((key.to_owned(), value.to_string()));
        self
    }

    /// The config that these make.
    ///
    /// # Errors
    /// If a key or a value is wrong.
    pub fn resolve(&self) -> Result<Config, Error> {
        self.resolve_over(Config::default())
    }

    /// The files that these settings read, which no output may replace.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        self.resolve().ok().or(self.config.clone()).map(|config| config.files()).unwrap_or_default()
    }

    pub(crate) fn resolve_over(&self, fallback: Config) -> Result<Config, Error> {
        let mut config = self.config.clone().unwrap_or(fallback);
        self.set.iter().try_for_each(|(key, value)| {
            config
                .set(key, value)
                .map(drop)
                .map_err(|cause| Error::Config(format!("`set`: {cause}")))
        })?;
        config.check().map(|()| config)
    }

    pub(crate) fn resolve_continuing(&self, previous: Option<&Model>) -> Result<Config, Error> {
        let mut earlier = previous.map(|model| model.config().clone()).unwrap_or_default();
        // A fixed k would leave no room for a new topic.
        earlier.clustering.k = K::Auto;
        let mut config = self.resolve_over(earlier)?;
        let is_dropped =
            |topic: &str| previous.is_some_and(|model| model.as_ref().catalogue.has_dropped(topic));
        config
            .topics
            .retain(|topic, _| !is_dropped(topic) || self.gives(&format!("topics.{topic}")));
        Ok(config)
    }

    /// Whether the user gave `key`, even if only at its default.
    pub(crate) fn gives(&self, key: &str) -> bool {
        self.set.iter().any(|(given, _)| given.trim() == key)
    }
}
