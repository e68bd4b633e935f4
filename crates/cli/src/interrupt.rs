//! Leaves no temporary file behind when the process is told to stop.

fn stop() {
    const INTERRUPTED: i32 = 130;
    shiwake_library::discard_unfinished_files();
    std::process::exit(INTERRUPTED);
}

#[cfg(unix)]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    // Once SIGXFSZ is caught, a file-size limit is an ordinary write error.
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]
        .into_iter()
        .filter(|&signal| signal != SIGHUP || !is_under_nohup());
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || {
        signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| stop())
    });
    Ok(())
}

/// Catching a hang-up that `nohup` ignores would stop the very job that was meant to go on.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_under_nohup() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(stop)?)
}
