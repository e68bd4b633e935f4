//! Leaves no temporary file behind when the process is told to stop.

use shiwake_library::discard_unfinished_files;

/// The process then dies by the signal itself, so that a shell's loop around it stops too.
#[cfg(unix)]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    let wanted =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    // Once SIGXFSZ is caught, a file-size limit is an ordinary write error.
    let mut signals = signal_hook::iterator::Signals::new(wanted.chain([SIGXFSZ]))?;
    std::thread::spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            discard_unfinished_files();
            // It fails only for a signal that it does not know.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Catching a signal that `nohup` or the shell has set aside would stop a job that is meant to go on.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn clean_up_on_interrupt() -> anyhow::Result<()> {
    /// What Windows itself gives a process that Ctrl-C ends.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    Ok(ctrlc::set_handler(|| {
        discard_unfinished_files();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    })?)
}
