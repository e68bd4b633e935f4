//! Runs library calls without the GIL, while this thread passes on their notes and Ctrl-C.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use shiwake::{Error, Note, Observer, Progress, Session};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(50);
/// Up to this many texts, waking more threads takes longer than the work.
pub const FEW: usize = 4;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A pool of one thread or of every core. A child of `fork` has none of its parent's threads, so it starts its own.
fn pool(is_small: bool) -> PyResult<&'static ThreadPool> {
    static POOLS: Mutex<[Option<(u32, &ThreadPool)>; 2]> = Mutex::new([None; 2]);
    let slot = &mut lock(&POOLS)[usize::from(is_small)];
    if let Some((_, pool)) = slot.filter(|&(process, _)| process == std::process::id()) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new()
        .num_threads(usize::from(is_small))
        .build()
        .map_err(std::io::Error::other)?;
    Ok(slot.insert((std::process::id(), Box::leak(Box::new(pool)))).1)
}

#[derive(Default)]
struct Heard {
    notes: Vec<Note>,
    stage: &'static str,
    done: usize,
    total: Option<usize>,
}

/// Keeps what a call says until Python can hear it.
#[derive(Default)]
pub struct Relay {
    heard: Mutex<Heard>,
    cancelled: AtomicBool,
}

impl Observer for Relay {
    fn progress(&self, progress: Progress) {
        let mut heard = lock(&self.heard);
        match progress {
            Progress::Stage(name) => heard.stage = name,
            Progress::Expect(total) => (heard.done, heard.total) = (0, total),
            Progress::Advance(count) => heard.done += count,
            _ => {}
        }
    }

    fn note(&self, note: &Note) {
        lock(&self.heard).notes.push(note.clone());
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl Relay {
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    fn pass_notes(&self, py: Python) -> PyResult<()> {
        let notes = std::mem::take(&mut lock(&self.heard).notes);
        let log = |note: &Note| {
            py.import("shiwake._messages")?
                .call_method1(
                    "note",
                    (shiwake::export::printable(&note.to_string()), note.is_warning()),
                )
                .map(drop)
        };
        notes.iter().try_for_each(log)
    }

    /// Runs `work`, which `is_small` if one thread serves it best.
    pub fn run<T: Send>(
        self: &Arc<Self>,
        py: Python,
        is_small: bool,
        work: impl FnOnce(&Session) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (pool, session) = (pool(is_small)?, Session::default().with_observer(self.clone()));
        let (mut meter, mut interruption) = (None::<Py<PyAny>>, None);
        let mut listen = |py: Python| {
            py.check_signals()?;
            self.pass_notes(py)?;
            let shown = match &meter {
                Some(meter) => meter,
                None => {
                    meter.insert(py.import("shiwake._messages")?.call_method0("Meter")?.unbind())
                }
            };
            let state = {
                let heard = lock(&self.heard);
                (heard.stage, heard.done, heard.total)
            };
            shown.call_method1(py, "show", state).map(drop)
        };
        let result = py.detach(|| {
            let (sender, receiver) = channel();
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work(&session))));
                loop {
                    match receiver.recv_timeout(POLL) {
                        Err(RecvTimeoutError::Timeout) if interruption.is_some() => {}
                        Err(RecvTimeoutError::Timeout) => {
                            interruption = Python::attach(&mut listen).err()
                        }
                        // The scope passes on the panic that dropped the sender.
                        ended => break ended.unwrap_or(Err(Error::Cancelled)),
                    }
                    self.cancelled.store(interruption.is_some(), Ordering::Relaxed);
                }
            })
        });
        self.cancelled.store(false, Ordering::Relaxed);
        meter.map(|meter| meter.call_method0(py, "close")).transpose()?;
        self.pass_notes(py)?;
        interruption.map_or_else(|| result.map_err(raised), Err)
    }
}

/// An `OSError` where a file was at fault, and a `ValueError` otherwise.
pub fn raised(error: Error) -> PyErr {
    let message = shiwake::export::printable(&error.to_string()).into_owned();
    match error.io_kind() {
        Some(std::io::ErrorKind::Other) => PyOSError::new_err(message),
        Some(kind) => std::io::Error::new(kind, message).into(),
        None => PyValueError::new_err(message),
    }
}
