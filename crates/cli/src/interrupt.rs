//! Leaves no temporary file behind when the process is told to stop.

fn stop() {
    const INTERRUPTED: i32 = 130;
    shiwake_pipeline::discard_unfinished_files();
    std::process::exit(INTERRUPTED);
}

#[cfg(unix)]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    // Once SIGXFSZ is caught, a file-size limit is an ordinary write error.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| stop())
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(stop)?)
}
