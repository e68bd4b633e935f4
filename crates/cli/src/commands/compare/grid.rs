//! The configs that a comparison runs.

use crate::Context;
use crate::flags::{OverrideFlags, load_config};
use anyhow::{Context as _, Result, ensure};
use shiwake_pipeline::Config;
use std::path::PathBuf;

/// A larger grid is a slip of the hand, and would run for days.
const MAX_VARIANTS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Variant {
    /// The name of its config, and the values that were varied.
    pub name: String,
    /// The name of its config alone.
    pub base: String,
    pub config: Config,
    /// The keys whose values are not the same in all variants.
    pub settings: Vec<(String, String)>,
}

/// Each config under every combination of the values in `vary`.
pub fn variants(
    configs: &[PathBuf],
    vary: &[(String, String)],
    overrides: &OverrideFlags,
    context: &Context,
) -> Result<Vec<Variant>> {
    let default = [PathBuf::from("default")];
    let configs = if configs.is_empty() { &default } else { configs };
    let load = |path: &PathBuf| -> Result<Variant> {
        let is_ambiguous =
            configs.iter().any(|other| other != path && other.file_stem() == path.file_stem());
        let name = path
            .file_stem()
            .filter(|_| !is_ambiguous)
            .unwrap_or(path.as_os_str())
            .to_string_lossy();
        let config = overrides.apply(load_config(path, &context.built_in)?)?;
        Ok(Variant { name: name.to_string(), base: name.to_string(), config, settings: Vec::new() })
    };
    let mut variants = configs.iter().map(load).collect::<Result<Vec<_>>>()?;
    for (key, values) in vary {
        let values = split_values(values);
        ensure!(
            variants.len() * values.len() <= MAX_VARIANTS,
            "--vary makes more than {MAX_VARIANTS} runs"
        );
        let pairs = variants
            .iter()
            .flat_map(|variant| values.iter().map(move |value| (variant.clone(), value)));
        let set = |(mut variant, value): (Variant, &&str)| -> Result<Variant> {
            variant.config.set(key, value).context("--vary")?;
            variant.name += &format!(" {key}={}", value.trim());
            Ok(variant)
        };
        variants = pairs.map(set).collect::<Result<_>>()?;
    }
    ensure!(
        variants.len() > 1,
        "there is nothing to compare; give --config twice, or --vary KEY=A,B"
    );

    let entries: Vec<_> = variants.iter().map(|variant| variant.config.entries()).collect();
    for (variant, own) in variants.iter_mut().zip(&entries) {
        let differs =
            |entry: &&(String, String)| entries.iter().any(|other| !other.contains(entry));
        variant.settings = own.iter().filter(differs).cloned().collect();
    }
    Ok(variants)
}

/// Splits at commas, but not at those inside a list.
fn split_values(values: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    values.split(is_separator).collect()
}
