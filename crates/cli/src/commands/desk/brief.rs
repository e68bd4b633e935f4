//! `shiwake desk brief`

use super::Chosen;
use crate::flags::LangFlag;
use crate::{Context, SUCCESS};
use anyhow::{Result, anyhow};
use clap::Args;
use shiwake_export::{BriefForm, Format, Output, write_brief};
use shiwake_library::BriefOptions;
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    chosen: Chosen,
    /// Once the brief is written, leave its articles out of later ones
    #[arg(long, help_heading = "Output")]
    sent: bool,
    /// First take back the last --sent, as after a mail that was lost
    #[arg(long, help_heading = "Output")]
    again: bool,
    /// Write it to a .md, .html, .txt or .xlsx file. Give -o again for several forms
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// md, html, text, xlsx, json, jsonl, csv or tsv [default: from the extension of -o, else text]
    #[arg(long, value_parser = |name: &str| BriefForm::named(name).ok_or("no such form"), help_heading = "Output")]
    format: Option<BriefForm>,
    #[command(flatten)]
    lang: LangFlag,
}

pub fn run(flags: &Flags, context: &Context) -> Result<u8> {
    let (desk, selection) = (context.session.desk(&flags.chosen.desk)?, flags.chosen.selection()?);
    let open = |path: Option<&PathBuf>| -> Result<(BriefForm, Output)> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            let form = flags.format.unwrap_or(BriefForm::Other(Format::Text));
            return Ok((form, Output::stdout(form.format())?));
        };
        let form = flags.format.map_or_else(|| BriefForm::of_path(path), Ok)?;
        Ok((form, Output::create(path, form.format())?))
    };
    let paths = flags.output.iter().map(Some).chain(flags.output.is_empty().then_some(None));
    let outputs = paths.map(open).collect::<Result<Vec<_>>>()?;

    flags.output.iter().try_for_each(|path| desk.keep_unread_marks(path))?;
    let options = BriefOptions { selection, ..BriefOptions::default() };
    if flags.again {
        desk.unsend(&options)?;
    }
    let brief = desk.brief(&options)?;
    context.status.clear();
    for (form, mut out) in outputs {
        out.lang = flags.lang.lang();
        match write_brief(&brief, form, out) {
            // A closed pipe is no success here.
            Err(error) if flags.sent => {
                return Err(anyhow!("{error}; the brief was not recorded as sent"));
            }
            written => written?,
        }
    }
    if flags.sent {
        desk.record_sent(&brief)?;
    }
    Ok(SUCCESS)
}
