//! Reads a labelled CSV file, clusters it, scores the clusters, and writes a workbook and a report.
//!
//!     cargo run --release --example csv_to_report -- examples/desk.csv category out

#![allow(clippy::print_stdout, reason = "it is a program")]

use shiwake::{ClusterOptions, EvaluateOptions, Export, Input, Report, ReportOptions, Session};
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [csv, labels, folder] = &arguments[..] else {
        return Err("usage: csv_to_report FILE.csv LABEL_COLUMN FOLDER".into());
    };
    let (session, folder) = (Session::default(), Path::new(folder));

    let options = ClusterOptions { by: Some(labels.clone()), ..ClusterOptions::default() };
    let fit = session.cluster(Input::paths([csv]), &options)?;
    for cluster in fit.summary().clusters {
        println!("{:>3}  {} ({})", cluster.id, cluster.name, cluster.size);
    }

    let evaluation = session.evaluate(Input::paths([csv]), &EvaluateOptions::new(labels))?;
    for (metric, estimate) in &evaluation.estimates {
        println!("{metric}: {estimate}");
    }

    std::fs::create_dir_all(folder)?;
    fit.write_file(&folder.join("topics.xlsx"))?;
    fit.write_report(&folder.join("topics.html"), &ReportOptions::default())?;
    Ok(())
}
