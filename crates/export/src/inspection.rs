//! Explanations, uses of a word, and near articles, in every format.

use crate::text::{cells, counted, or_dash, short, write_table};
use crate::{Export, Format, Output, RowWriter, printable};
use shiwake_library::{Concordance, Error, Explanation, Similar};
use std::collections::BTreeMap;
use std::io::{self, Write};

impl Export for Explanation {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Json => out.finish_with_object(self),
            Format::Text => {
                explain(self, &mut out).map_err(Error::from).and_then(|()| out.finish())
            }
            _ => RowWriter::write_all(out, &[], &self.terms),
        }
    }
}

fn explain(found: &Explanation, out: &mut Output) -> io::Result<()> {
    out.headline(format!("{}  {}", found.id, short(&found.title)))?;
    let cluster = |id, name: &Option<String>| {
        format!("{}  {}", or_dash(id), name.as_deref().unwrap_or("none"))
    };
    let facts = [
        Some(cells!["cluster", cluster(found.cluster, &found.cluster_name)]),
        Some(cells!["fit", or_dash(found.fit.map(|fit| format!("{fit:.2}")))]),
        found.confidence.map(|confidence| cells!["confidence", format!("{confidence:.2}")]),
        Some(cells!["runner-up", cluster(found.second, &found.second_name)]),
        found.is_example.then(|| cells!["example", "it was taught, and keeps its category"]),
        found.novel.then(|| cells!["novel", "it fits no cluster, and has the nearest"]),
    ];
    write_table(out, "", "<", facts.into_iter().flatten())?;

    let used: Vec<_> = found.terms.iter().filter(|term| term.dropped_by.is_none()).collect();
    writeln!(
        out,
        "\n{}. A positive pull is towards the cluster, a negative one towards the runner-up.",
        counted(used.len(), "term")
    )?;
    let lines = used.iter().map(|t| {
        cells![
            or_dash(t.pull.map(|pull| format!("{pull:+.3}"))),
            format!("{:.3}", t.weight),
            t.count,
            or_dash(t.df),
            t.term
        ]
    });
    write_table(
        out,
        "  ",
        ">>>><",
        [cells!["pull", "weight", "count", "df", "term"]].into_iter().chain(lines),
    )?;

    let mut dropped = BTreeMap::<&str, Vec<&str>>::new();
    found.terms.iter().for_each(|term| {
        term.dropped_by.into_iter().for_each(|why| dropped.entry(why).or_default().push(&term.term))
    });
    dropped.iter().try_for_each(|(why, terms)| {
        writeln!(out, "\nNot used ({why}): {}", printable(&terms.join(" ")))
    })?;
    if !found.footers.is_empty() {
        writeln!(out, "\nRemoved as a footer that many articles share:")?;
        found.footers.iter().try_for_each(|footer| writeln!(out, "  {}", printable(footer)))?;
    }
    if found.vector.is_empty() {
        return writeln!(out, "\nVector: the weights above.");
    }
    let values: Vec<String> = found.vector.iter().map(|value| format!("{value:.2}")).collect();
    writeln!(out, "\nVector ({}): {}", counted(values.len(), "dimension"), values.join(" "))
}

impl Export for Concordance {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        if out.format != Format::Text {
            return RowWriter::write_all(
                out,
                &["id", "cluster", "cluster_name", "before", "match", "after"],
                &self.uses,
            );
        }
        out.headline(format!("{} of {}", counted(self.uses.len(), "use"), self.word))?;
        for group in self.uses.chunk_by(|a, b| a.cluster == b.cluster) {
            out.heading(
                or_dash(group[0].cluster),
                group[0].cluster_name.as_deref().unwrap_or("no cluster"),
                &counted(group.len(), "use"),
            )?;
            write_table(
                &mut out,
                "  ",
                "><",
                group.iter().map(|used| {
                    cells![used.before, format!("[{}]", used.found), used.after, used.id]
                }),
            )?;
        }
        out.finish()
    }
}

impl Export for Similar {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        if out.format != Format::Text {
            return RowWriter::write_all(out, &["id", "similarity", "title"], &self.neighbours);
        }
        out.headline(format!(
            "{} nearest to {}",
            counted(self.neighbours.len(), "article"),
            short(&self.query)
        ))?;
        write_table(
            &mut out,
            "  ",
            "><",
            self.neighbours
                .iter()
                .map(|near| cells![format!("{:.3}", near.similarity), near.id, short(&near.title)]),
        )?;
        out.finish()
    }
}
