//! An error as a status and a line of plain text.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use shiwake_library::{Error, reword};

pub(crate) struct Failure(pub StatusCode, pub String);

impl Failure {
    pub fn not_found() -> Self {
        Self(StatusCode::NOT_FOUND, "there is no such page".to_owned())
    }

    pub fn bad(cause: impl ToString) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

/// A message of the library, without the marks around the settings that it names.
pub(crate) fn plain(message: &str) -> String {
    reword(message, |name, value| {
        Some(value.map_or(name.to_owned(), |value| format!("{name}={value}")))
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::File { .. } | Error::Model { .. } | Error::Output(_) => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            _ => StatusCode::BAD_REQUEST,
        };
        Self(status, plain(&error.to_string()))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
