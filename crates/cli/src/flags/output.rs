//! Where the result goes, and that it replaces nothing that the run reads.

use crate::output::{Format, Output};
use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use same_file::Handle;
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The format of the result [default: from the extension of -o, else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the result to a file, which appears only when it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlags {
    /// Every file that the run writes: this one and `others`. None may be written twice, or be
    /// among the settings and models in `read`.
    pub fn files(&self, others: &[&Option<PathBuf>], read: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut written: Vec<PathBuf> = others.iter().copied().flatten().cloned().collect();
        ensure!(
            !written.contains(&"-".into()),
            "only the result can go to standard output; give a file's name in place of -"
        );
        written.extend(self.output.clone().filter(|path| path != Path::new("-")));
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        // Opening a pipe to identify it could block.
        let identify =
            |path: &PathBuf| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let inputs: Vec<Handle> = read.iter().filter_map(identify).chain(Handle::stdin()).collect();
        for (index, path) in written.iter().enumerate() {
            if written[..index].iter().any(|other| real(other) == real(path)) {
                bail!("{}: two outputs would be written to this one file", path.display());
            }
            if identify(path).is_some_and(|file| inputs.contains(&file)) {
                bail!("{}: this run reads this file, so it cannot also write it", path.display());
            }
        }
        Ok(written)
    }

    pub fn open(&self) -> Result<Output> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let extension =
            path.and_then(Path::extension).unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match (self.format, extension.as_str()) {
            (Some(format), _) => format,
            (None, "html" | "htm") => bail!("-o writes data; for a web page use --report"),
            (None, "xls" | "gz" | "parquet") => {
                bail!("-o cannot write .{extension}; use .xlsx, .csv, .tsv, .json, .jsonl or .txt")
            }
            (None, "ndjson") => Format::Jsonl,
            (None, extension) => Format::from_str(extension, true).unwrap_or(Format::Text),
        };
        Output::open(path, format)
    }
}
