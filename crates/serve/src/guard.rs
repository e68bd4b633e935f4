//! Who is answered, and what the browser is told to allow.
//!
//! The token is in the path and not in a cookie, since every server on this machine, whatever its
//! port, would be sent a cookie.

use crate::Failure;
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use std::io;
use std::sync::Arc;
use subtle::ConstantTimeEq;

/// The page's own policy takes the place of the first.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", "default-src 'none'; frame-ancestors 'none'; sandbox"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// 128 random bits, in hexadecimal.
pub(crate) fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

#[derive(Debug)]
pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        Ok(Self { port, token: secret()? })
    }

    pub fn root(&self) -> String {
        format!("/{}/", self.token)
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}{}", self.port, self.root())
    }

    /// A page elsewhere can point a name of its own at loopback, so only these two are known.
    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
            && port == self.port.to_string()
    }

    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let values = |name| {
            request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default())
        };
        let mut hosts = values(header::HOST)
            .chain(request.uri().authority().map(|named| named.as_str()))
            .peekable();
        let is_own_origin = |origin: &str| {
            origin.strip_prefix("http://").is_some_and(|host| self.is_own_host(host))
        };
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        if hosts.peek().is_none() || !hosts.all(|host| self.is_own_host(host)) {
            Some("this desk answers only at 127.0.0.1 and localhost")
        } else if !values(header::ORIGIN).all(is_own_origin) {
            Some("this desk answers only its own pages")
        } else if !bool::from(token.as_bytes().ct_eq(self.token.as_bytes())) {
            Some(
                "open the whole address that shiwake desk serve printed; it is new each time that it starts",
            )
        } else {
            None
        }
    }
}

pub(crate) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.refusal(&request) {
        Some(cause) => Failure(StatusCode::FORBIDDEN, cause.to_owned()).into_response(),
        None if !request.uri().path().starts_with(&guard.root()) => {
            Redirect::temporary(&guard.root()).into_response()
        }
        None => next.run(request).await,
    };
    if response.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let (most, file) = (crate::MAX_REQUEST_BYTES >> 20, crate::MAX_FILE_BYTES >> 20);
        let cause = format!(
            "a request may have {most} MB, and a file {file} MB; give a larger file to shiwake desk update"
        );
        response = Failure(StatusCode::PAYLOAD_TOO_LARGE, cause).into_response();
    }
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(value));
    }
    response
}
