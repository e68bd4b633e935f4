//! `shiwake rename` and `shiwake merge`, on a model, a stories file or a desk, and `shiwake drop`.

use crate::Context;
use crate::flags::key_and_value;
use anyhow::{Result, ensure};
use clap::Args;
use shiwake_export::{Export, Format, Output};
use shiwake_library::{Model, Stored, StoryFile, Target, fold};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct RenameFlags {
    /// A model, a stories file or a desk
    model: PathBuf,
    /// A number and its new name, as in 3=決算 or 3.1=増益 [default: list them]
    #[arg(value_name = "NUMBER=NAME", value_parser = number_and_name)]
    names: Vec<(Target, String)>,
    /// A keyword to drop for good: from one cluster, as in 3=写真, or from all
    #[arg(long, value_name = "[NUMBER=]WORD")]
    drop_keyword: Vec<String>,
}

#[derive(Debug, Args)]
pub struct MergeFlags {
    /// A model, a stories file or a desk
    model: PathBuf,
    /// The clusters or stories to join
    #[arg(value_name = "NUMBER", required = true, num_args = 2.., value_parser = |text: &str| fold(text).parse::<usize>())]
    numbers: Vec<usize>,
}

#[derive(Debug, Args)]
pub struct DropFlags {
    /// A model
    model: PathBuf,
    /// The clusters to take out, with their names and examples
    #[arg(value_name = "NUMBER", required = true, value_parser = |text: &str| fold(text).parse::<usize>())]
    numbers: Vec<usize>,
}

fn number_and_name(text: &str) -> Result<(Target, String)> {
    let (number, name) = key_and_value(text).map_err(anyhow::Error::msg)?;
    ensure!(
        !name.contains('\u{3000}') || key_and_value(&name).is_err(),
        "put a plain space between two names, not a full-width one"
    );
    Ok((number.parse()?, name))
}

pub fn rename(
    RenameFlags { model: path, names, drop_keyword }: &RenameFlags,
    context: &Context,
) -> Result<()> {
    let kind = Stored::of_file(path);
    if names.is_empty() && drop_keyword.is_empty() {
        let out = Output::stdout(Format::Text)?;
        return Ok(match kind {
            Some(Stored::Desk) => context.session.desk(path)?.write(out),
            Some(Stored::Stories) => StoryFile::load(path)?.write(out),
            _ => Model::load(path)?.write(out),
        }?);
    }
    if matches!(kind, Some(Stored::Stories | Stored::Desk)) {
        ensure!(
            drop_keyword.is_empty() && names.iter().all(|(target, _)| target.subtopic.is_none()),
            "stories have no sub-topics, and no keywords to drop"
        );
        let titles: Vec<_> =
            names.iter().map(|(target, title)| (target.cluster as u64, title.as_str())).collect();
        if kind == Some(Stored::Desk) {
            context.session.desk(path)?.rename(&titles)?;
        } else {
            StoryFile::edit(path, |file| file.rename(&titles))?;
        }
        titles.iter().for_each(|(number, title)| {
            context.status.say(&format!("story {number} is now {title}"))
        });
        return Ok(());
    }
    let changes = Model::edit(path, |model| {
        let before = model.clusters().to_vec();
        for entry in drop_keyword {
            match number_and_name(entry) {
                Ok((target, word)) => model.drop_keyword(Some(target.cluster), &word)?,
                Err(_) => model.drop_keyword(None, entry)?,
            }
        }
        model.rename_targets(
            &names.iter().map(|(target, name)| (*target, name.as_str())).collect::<Vec<_>>(),
        )?;
        let renamed = before.iter().zip(model.clusters()).filter(|(old, new)| old.name != new.name);
        Ok(renamed
            .map(|(old, new)| {
                format!("cluster {} was {}, and is now {}", old.id, old.name, new.name)
            })
            .collect::<Vec<_>>())
    })?;
    changes.iter().for_each(|change| context.status.say(change));
    Ok(())
}

pub fn merge(MergeFlags { model: path, numbers }: &MergeFlags, context: &Context) -> Result<()> {
    let stories: Vec<u64> = numbers.iter().map(|&number| number as u64).collect();
    let joined = match Stored::of_file(path) {
        Some(Stored::Desk) => format!("story {}", context.session.desk(path)?.merge(&stories)?.0),
        Some(Stored::Stories) => {
            format!("story {}", StoryFile::edit(path, |file| file.merge(&stories))?)
        }
        _ => Model::edit(path, |model| {
            model.merge(numbers).map(|id| {
                format!("cluster {id}, {}", model.cluster(id).map_or("", |cluster| &cluster.name))
            })
        })?,
    };
    context.status.say(&format!("they are now {joined}"));
    Ok(())
}

pub fn drop(DropFlags { model: path, numbers }: &DropFlags, context: &Context) -> Result<()> {
    let before = Model::edit(path, |model| {
        let before = model.clusters().to_vec();
        model.drop_clusters(numbers).map(|()| before)
    })?;
    for cluster in before.iter().filter(|cluster| numbers.contains(&cluster.id)) {
        context.status.say(&format!("dropped cluster {}, {}", cluster.id, cluster.name));
    }
    Ok(())
}
