//! `shiwake rename`

use crate::Context;
use crate::flags::key_and_value;
use anyhow::Result;
use clap::Args;
use shiwake_pipeline::Model;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A model that `cluster --save` wrote
    model: PathBuf,
    /// A cluster's number and its new name, as in 3=決算
    #[arg(value_name = "NUMBER=NAME", required = true, value_parser = number_and_name)]
    names: Vec<(usize, String)>,
}

fn number_and_name(text: &str) -> Result<(usize, String), String> {
    let (number, name) = key_and_value(text)?;
    Ok((number.parse().map_err(|_| format!("`{number}` is not a cluster's number"))?, name))
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let mut model = Model::load(&flags.model)?;
    model.rename(&flags.names.iter().map(|(id, name)| (*id, name.as_str())).collect::<Vec<_>>())?;
    model.save(&flags.model)?;
    flags
        .names
        .iter()
        .for_each(|(id, name)| context.status.note(format!("cluster {id} is now {name}")));
    Ok(())
}
