//! Commands that print something built in.

use crate::{Cli, Context};
use anyhow::{Context as _, Result};
use clap::CommandFactory;
use std::io::{self, Write};

pub fn config(name: &str, context: &Context) -> Result<()> {
    let built_in = &context.built_in;
    let preset = built_in.presets.iter().find(|&&(preset, _)| preset == name);
    let (_, text) = preset.with_context(|| {
        let names: Vec<&str> = built_in.presets.iter().map(|&(name, _)| name).collect();
        format!("no preset is named {name}; there are {}", names.join(", "))
    })?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Buffered, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shiwake", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man(name: Option<&str>) -> Result<()> {
    let mut command = Cli::command();
    command.build();
    if let Some(name) = name {
        command = command
            .find_subcommand(name)
            .with_context(|| format!("there is no command {name}"))?
            .clone();
    }
    Ok(clap_mangen::Man::new(command).render(&mut io::stdout())?)
}

pub fn licenses(context: &Context) -> Result<()> {
    Ok(io::stdout().write_all(
        [context.built_in.notices, &shiwake_library::NOTICES, &[shiwake_export::NOTICES]]
            .concat()
            .join("\n\n")
            .as_bytes(),
    )?)
}
