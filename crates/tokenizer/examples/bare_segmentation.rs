//! Times lindera alone on standard input, on every core: the yardstick for `assign`.
#![allow(clippy::print_stdout)]

use lindera::{mode::Mode, segmenter::Segmenter};
use rayon::prelude::*;
use std::{error::Error, io, time::Instant};

#[allow(missing_docs, dead_code)]
mod ipadic {
    lindera::dictionary::embedded_dictionary!("/ipadic", Loader);
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let segmenter = Segmenter::new(Mode::Normal, ipadic::load()?, None);
    let started = Instant::now();
    let counts = text.par_lines().map_init(
        || segmenter.new_worker(),
        |worker, line| worker.segment(line).map(|tokens| tokens.len()),
    );
    let tokens = counts.sum::<Result<usize, _>>()?;
    println!("{tokens} tokens in {:.2} s", started.elapsed().as_secs_f64());
    Ok(())
}
