//! `shiwake rename`

use crate::Context;
use crate::flags::{half_width, key_and_value};
use crate::output::text::{cells, write_table};
use anyhow::Result;
use clap::Args;
use shiwake_pipeline::{Cluster, Model};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A model that `cluster --save` wrote
    model: PathBuf,
    /// A cluster's number and its new name, as in 3=決算 [default: list the clusters]
    #[arg(value_name = "NUMBER=NAME", value_parser = number_and_name)]
    names: Vec<(usize, String)>,
}

fn number_and_name(text: &str) -> Result<(usize, String), String> {
    let (number, name) = key_and_value(text)?;
    if name.contains('\u{3000}') && key_and_value(&name).is_ok() {
        return Err("put a plain space between two names, not a full-width one".to_owned());
    }
    Ok((
        half_width(&number).parse().map_err(|_| format!("`{number}` is not a cluster's number"))?,
        name,
    ))
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let mut model = Model::load(&flags.model)?;
    let before = model.clusters().to_vec();
    if flags.names.is_empty() {
        let line = |Cluster { id, name, keywords, .. }: &Cluster| {
            cells![
                id,
                name,
                keywords.iter().map(|keyword| keyword.term.as_str()).collect::<Vec<_>>().join(" ")
            ]
        };
        return Ok(write_table(
            &mut std::io::stdout(),
            "",
            "><",
            &before.iter().map(line).collect::<Vec<_>>(),
        )?);
    }
    model.rename(&flags.names.iter().map(|(id, name)| (*id, name.as_str())).collect::<Vec<_>>())?;
    model.save(&flags.model)?;
    for (old, new) in before.iter().zip(model.clusters()).filter(|(old, new)| old != new) {
        context
            .status
            .note(format!("cluster {} was {}, and is now {}", old.id, old.name, new.name));
    }
    Ok(())
}
