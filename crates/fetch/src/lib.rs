//! Fetches the addresses that a user has listed, and nothing that they link to.

use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use ureq::http::{StatusCode, header};
use ureq::tls::{RootCerts, TlsConfig};

/// The most that one answer may hold, unpacked. The largest news feeds have a few megabytes.
pub const MAX_BYTES: u64 = 32 << 20;
/// How many requests are under way at once.
const AT_ONCE: usize = 16;
const MAX_REDIRECTS: u32 = 8;

/// One address, with what its server said of the copy that it sent before.
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// An `http` or `https` address.
    pub url: &'a str,
    /// That copy's `ETag`.
    pub etag: Option<&'a str>,
    /// Its `Last-Modified`.
    pub last_modified: Option<&'a str>,
}

/// What a server sent.
#[derive(Clone, Debug)]
pub enum Answer {
    /// The copy that it sent before is still the latest.
    Unchanged,
    /// A new copy.
    Changed {
        /// Its bytes.
        body: Vec<u8>,
        /// Its `ETag`.
        etag: Option<String>,
        /// Its `Last-Modified`.
        last_modified: Option<String>,
    },
}

/// The answer to each request, or why there is none. Each may take `timeout` in all, and none is
/// started once `go_on` is false. Proxies and certificates are the system's.
pub fn fetch_all(
    requests: &[Request],
    timeout: Duration,
    go_on: &(dyn Fn() -> bool + Sync),
) -> Vec<Result<Answer, String>> {
    if requests.is_empty() {
        return Vec::new();
    }
    let (agent, next) = (agent(timeout), AtomicUsize::new(0));
    let answers: Vec<OnceLock<_>> = requests.iter().map(|_| OnceLock::new()).collect();
    let work = || {
        while go_on() {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(request) = requests.get(at) else { break };
            answers[at]
                .get_or_init(|| fetch(&agent, request).map_err(|cause| worded(cause, timeout)));
        }
    };
    std::thread::scope(|scope| {
        (0..AT_ONCE.min(requests.len())).for_each(|_| _ = scope.spawn(work))
    });
    let stopped = || Err("the run was stopped".to_owned());
    answers.into_iter().map(|answer| answer.into_inner().unwrap_or_else(stopped)).collect()
}

#[allow(deprecated, reason = "ring needs only a C compiler, on every system")]
fn agent(timeout: Duration) -> ureq::Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .timeout_global(Some(timeout))
        .max_redirects(MAX_REDIRECTS)
        .user_agent(concat!("shiwake/", env!("CARGO_PKG_VERSION")))
        .build()
        .into()
}

fn fetch(agent: &ureq::Agent, request: &Request) -> Result<Answer, ureq::Error> {
    let conditions =
        [(header::IF_NONE_MATCH, request.etag), (header::IF_MODIFIED_SINCE, request.last_modified)];
    let mut call = agent.get(request.url);
    for (name, value) in conditions.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        call = call.header(name, value);
    }
    let response = call.call()?;
    match response.status() {
        StatusCode::NOT_MODIFIED => return Ok(Answer::Unchanged),
        status if !status.is_success() => return Err(ureq::Error::StatusCode(status.as_u16())),
        _ => {}
    }
    let said = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let (etag, last_modified) = (said(header::ETAG), said(header::LAST_MODIFIED));
    let mut body = Vec::new();
    response.into_body().into_reader().take(MAX_BYTES + 1).read_to_end(&mut body)?;
    if body.len() as u64 > MAX_BYTES {
        return Err(ureq::Error::BodyExceedsLimit(MAX_BYTES));
    }
    Ok(Answer::Changed { body, etag, last_modified })
}

fn worded(error: ureq::Error, timeout: Duration) -> String {
    match error {
        ureq::Error::StatusCode(code) => {
            let reason = StatusCode::from_u16(code).ok().and_then(|code| code.canonical_reason());
            format!("the server answered {code} {}", reason.unwrap_or_default())
                .trim_end()
                .to_owned()
        }
        ureq::Error::Timeout(_) => {
            format!("no whole answer within {} seconds", timeout.as_secs_f32())
        }
        ureq::Error::BodyExceedsLimit(_) => {
            format!("the answer is over the limit of {} MB", MAX_BYTES >> 20)
        }
        ureq::Error::Io(cause) => format!("it could not be fetched: {cause}"),
        other => format!("it could not be fetched: {other}"),
    }
}
