//! Where the results go. Files are checked and opened before the work is done.

use crate::Context;
use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shiwake_export::{Export, Format, Lang, Output, Report, ReportOptions, locale_lang};
use shiwake_library::{AtomicFile, Error, Stored, check_outputs, is_same_file};
use std::path::{Path, PathBuf};

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The format of the result [default: from the extension of -o, else text]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Format::ALL.map(|(name, _)| name)).try_map(|name| Format::named(&name).ok_or("no format")))]
    format: Option<Format>,
    /// Write the result to a file, which appears only when it is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct ReportFlags {
    /// Also write one HTML file to explore and pass on
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    lang: LangFlag,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct LangFlag {
    /// The language of reports, briefs, clippings and subjects [default: from the locale]
    #[arg(long, ignore_case = true, value_parser = ["ja", "en"])]
    lang: Option<String>,
}

impl LangFlag {
    pub fn lang(&self) -> Lang {
        self.lang.as_deref().and_then(Lang::named).unwrap_or_else(locale_lang)
    }
}

/// For the commands that list articles.
#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub struct ListingFlags {
    #[command(flatten)]
    pub report: ReportFlags,
    /// Put whole texts in the report, not excerpts
    #[arg(long, requires = "report")]
    full_text: bool,
    /// Your own columns to put in the report
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', requires = "report")]
    report_columns: Vec<String>,
    /// List every article, even on a terminal
    #[arg(long)]
    all: bool,
}

/// The files that a run will write.
pub struct Written<'f> {
    output: &'f OutputFlags,
    report: Option<&'f Path>,
    options: ReportOptions,
    lists_all: bool,
    others: Vec<(&'f Path, Option<Stored>)>,
}

/// Those files, open.
pub struct Opened<'c> {
    pub paths: Vec<PathBuf>,
    pub out: Output,
    report: Option<(AtomicFile, ReportOptions)>,
    context: &'c Context,
}

impl<'f> Written<'f> {
    pub fn new(output: &'f OutputFlags) -> Self {
        Self {
            output,
            report: None,
            options: ReportOptions { lang: locale_lang(), ..Default::default() },
            lists_all: false,
            others: Vec::new(),
        }
    }

    pub fn with_report(mut self, flags: &'f ReportFlags) -> Self {
        self.options.lang = flags.lang.lang();
        Self { report: flags.report.as_deref(), ..self }
    }

    pub fn with_listing(mut self, flags: &'f ListingFlags) -> Self {
        (self.options.full_text, self.options.columns) =
            (flags.full_text, flags.report_columns.clone());
        Self { lists_all: flags.all, ..self }.with_report(&flags.report)
    }

    /// One more file, which the command writes itself.
    pub fn and(mut self, path: &'f Option<PathBuf>) -> Self {
        self.others.extend(path.as_deref().map(|path| (path, None)));
        self
    }

    /// A stored file, which may take the place of `previous`.
    pub fn storing(
        mut self,
        kind: Stored,
        path: &'f Option<PathBuf>,
        previous: &Option<PathBuf>,
    ) -> Self {
        self.others.extend(path.as_deref().map(|path| (path, Some(kind))));
        self.options.replaced_input = path
            .as_ref()
            .zip(previous.as_ref())
            .is_some_and(|(path, previous)| is_same_file(path, previous));
        self
    }

    /// None of them may be among the settings and other files in `read`.
    pub fn open<'c>(mut self, read: &[PathBuf], context: &'c Context) -> Result<Opened<'c>> {
        let path = self.output.output.as_deref().filter(|&path| path != Path::new("-"));
        self.others.extend([self.report, path].into_iter().flatten().map(|path| (path, None)));
        check_outputs(&self.others, read)?;
        // A folder that is not there is found now, not after the work.
        self.others
            .iter()
            .filter(|(path, _)| !path.exists())
            .try_for_each(|(path, _)| AtomicFile::create(path).map(drop))?;
        let mut out = match (path, self.output.format) {
            (Some(path), format) => {
                Output::create(path, format.map_or_else(|| Format::of_path(path), Ok)?)?
            }
            (None, format) => Output::stdout(format.unwrap_or(Format::Text))?,
        };
        (out.lang, out.lists_all) = (self.options.lang, self.lists_all);
        let report =
            self.report.map(ReportOptions::create).transpose()?.map(|file| (file, self.options));
        Ok(Opened {
            paths: self.others.iter().map(|(path, _)| path.to_path_buf()).collect(),
            out,
            report,
            context,
        })
    }
}

impl Opened<'_> {
    /// The output, with the progress bar out of its way.
    pub fn into_output(self) -> Output {
        if self.out.is_terminal() {
            self.context.status.clear();
        }
        self.out
    }

    pub fn write(self, result: &impl Export) -> Result<()> {
        Ok(result.write(self.into_output())?)
    }

    pub fn write_with_report(self, result: &(impl Export + Report)) -> Result<()> {
        Ok(self.deliver(result)?)
    }

    /// The report comes first, so that a closed pipe cannot cost the user it.
    pub fn deliver(mut self, result: &(impl Export + Report)) -> Result<(), Error> {
        if let Some((file, options)) = self.report.take() {
            file.commit_bytes(result.report(&options)?.as_bytes())?;
        }
        result.write(self.into_output())
    }
}
