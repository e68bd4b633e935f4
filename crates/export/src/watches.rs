//! How a desk's watches are doing, in every format.

use crate::evaluation::{write_list, write_verdict};
use crate::text::{cells, counted, or_dash, short, write_table};
use crate::{Export, Format, Output, RowWriter};
use serde_json::json;
use shiwake_library::{Error, Metric, WatchEvaluation, WatchReport, WatchStatus};

/// Text shows so many of the latest weeks.
const WEEKS_SHOWN: usize = 12;

/// As a table it has a row for each week of each watch.
impl Export for WatchReport {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        if out.format == Format::Json {
            return out.finish_with_object(self);
        }
        if out.format != Format::Text {
            let weeks = self
                .watches
                .iter()
                .flat_map(|status| status.weeks.iter().map(move |week| (status, week)));
            let rows = weeks.map(|(status, week)| {
                json!({ "watch": status.watch.name, "week": week.week, "picks": week.picks, "yes": week.yes, "no": week.no,
                    "precision": status.precision, "recall": status.recall })
            });
            return RowWriter::write_all(out, &["watch"], rows);
        }
        out.headline(match self.watches.len() {
            1 => "1 watch".to_owned(),
            count => format!("{count} watches"),
        })?;
        for (place, status) in (1..).zip(&self.watches) {
            out.heading(place, &status.watch.name, &figures(status))?;
            let weeks = &status.weeks[status.weeks.len().saturating_sub(WEEKS_SHOWN)..];
            let header = weeks.first().map(|_| cells!["week of", "picks", "yes", "no"]);
            let rows =
                weeks.iter().map(|week| cells![or_dash(week.week), week.picks, week.yes, week.no]);
            write_table(&mut out, "   ", "<>", header.into_iter().chain(rows))?;
        }
        out.finish()
    }
}

fn figures(status: &WatchStatus) -> String {
    if status.judged == 0 {
        return "too few marks to measure".to_owned();
    }
    let [precision, recall] = [status.precision, status.recall]
        .map(|share| or_dash(share.map(|share| format!("{share:.2}"))));
    format!(
        "precision {precision}, recall {recall}, on {}",
        counted(status.judged, "judged article")
    )
}

/// As a table it has a row for each mistake.
impl Export for WatchEvaluation {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Text => {}
            Format::Json => return out.finish_with_object(self),
            _ => {
                return RowWriter::write_all(
                    out,
                    &["id", "watch", "mistake", "title"],
                    &self.mistakes,
                );
            }
        }
        out.headline(format!(
            "{}, picked by the watches' rules and words",
            counted(self.articles, "article")
        ))?;
        let figures = |scores: &shiwake_library::Scores| {
            [Metric::Precision, Metric::Recall, Metric::F1]
                .map(|metric| format!("{:.3}", scores[&metric]))
        };
        let each = self.by_watch.iter().map(|one| {
            [cells![short(&one.watch), one.labelled, one.picked], figures(&one.scores).into()]
                .concat()
        });
        let mean = [cells!["mean", "", ""], figures(&self.scores).into()].concat();
        let header = cells!["", "labelled", "picked", "precision", "recall", "f1"];
        std::io::Write::write_all(&mut out, b"\n")?;
        write_table(&mut out, "", "<>", [header].into_iter().chain(each).chain([mean]))?;
        let mistakes = self
            .mistakes
            .iter()
            .map(|one| cells![one.id, one.watch, one.mistake, short(&one.title)]);
        write_list(&mut out, "missed or wrongly picked", mistakes)?;
        self.gate.iter().try_for_each(|verdict| write_verdict(&mut out, verdict))?;
        out.finish()
    }
}
