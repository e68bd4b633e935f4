//! Which of the articles are wanted.

use super::key_and_value;
use anyhow::Result;
use clap::Args;
use shiwake_library::Selection;

#[derive(Debug, Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionFlags {
    /// Only articles with all of these words. It takes OR, -word, "a phrase" and parentheses
    #[arg(id = "match", long = "match", value_name = "QUERY", allow_hyphen_values = true)]
    queries: Vec<String>,
    /// Only articles from this day, month or year on
    #[arg(long, value_name = "DAY")]
    since: Option<String>,
    /// Only articles up to the end of this day, month or year
    #[arg(long, value_name = "DAY")]
    until: Option<String>,
    /// Only articles with this value in this column. Of several for one column, any will do
    #[arg(id = "where", long = "where", value_name = "COLUMN=VALUE", value_parser = key_and_value)]
    values: Vec<(String, String)>,
}

impl SelectionFlags {
    pub fn selection(&self) -> Result<Selection> {
        Ok(Selection::of(
            &self.queries,
            self.since.as_deref(),
            self.until.as_deref(),
            &self.values,
        )?)
    }
}
