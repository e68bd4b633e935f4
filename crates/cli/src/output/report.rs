//! The HTML report, and the account of a run that it shares with the JSON output.

use super::row::{Row, row};
use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::Value;
use shiwake_corpus::Skipped;
use shiwake_pipeline::AtomicFile;
use shiwake_report::{Lang, Page};
use std::path::PathBuf;

/// More points make a page slow to open and too large to mail.
pub const MAX_DOCUMENTS: usize = 10_000;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Language {
    Ja,
    En,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct ReportFlags {
    /// Also write one HTML file to explore and pass on
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// The language of the report [default: from the locale]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
}

/// A report that is yet to be written. Opening it first finds a bad path before the work is done.
pub struct Report {
    file: AtomicFile,
    lang: Lang,
}

impl ReportFlags {
    pub fn open(&self) -> Result<Option<Report>> {
        let Some(path) = &self.report else { return Ok(None) };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_data = super::Format::from_str(&extension, true).is_ok()
            || ["txt", "pdf", "docx"].contains(&extension.as_str());
        anyhow::ensure!(
            !is_data,
            "{}: --report writes a web page, so name it .html; for data use -o",
            path.display()
        );
        let lang = match self.lang {
            Some(Language::Ja) => Lang::Ja,
            None if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja")) => {
                Lang::Ja
            }
            _ => Lang::En,
        };
        Ok(Some(Report { file: AtomicFile::create(path)?, lang }))
    }
}

impl Report {
    pub fn write(self, page: Page, data: &impl serde::Serialize) -> Result<()> {
        Ok(self.file.commit_bytes(shiwake_report::render(page, self.lang, data)?.as_bytes())?)
    }
}

/// How a result was made. `own` has what only some commands know.
pub fn run(inputs: &[PathBuf], seed: u32, skipped: &[Skipped], own: Row) -> Value {
    let mut run = row! {
        "version": env!("CARGO_PKG_VERSION"),
        "command": command(),
        "inputs": inputs.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "seed": seed,
        "skipped": skipped,
    };
    run.extend(own);
    run.into()
}

/// The command that repeats the result. Flags that only say where it goes or how fast are left
/// out, so that equal results have equal bytes.
fn command() -> String {
    const WITH_VALUE: [&str; 7] =
        ["--threads", "-o", "--output", "--report", "--save", "--save-baseline", "--write-best"];
    const ALONE: [&str; 3] = ["-q", "--quiet", "--timings"];
    let mut arguments =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let mut kept = vec!["shiwake".to_owned()];
    while let Some(argument) = arguments.next() {
        let flag = if argument.starts_with("-o") {
            "-o"
        } else {
            argument.split('=').next().unwrap_or_default()
        };
        if WITH_VALUE.contains(&argument.as_str()) {
            arguments.next();
        } else if !WITH_VALUE.contains(&flag) && !ALONE.contains(&flag) {
            kept.push(shlex::try_quote(&argument).map_or_else(|_| argument.clone(), String::from));
        }
    }
    kept.join(" ")
}
