//! The one page, and its styles and scripts.

use crate::{App, Failure, guard};
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, header};
use axum::response::{Html, IntoResponse};
use serde::Deserialize;
use shiwake_export::{Lang, locale_lang};
use shiwake_library::Error;
use std::io;

#[derive(Deserialize)]
pub(crate) struct Language {
    lang: Option<String>,
}

impl Language {
    /// The one in the address, or else the server's, or else the browser's.
    pub fn chosen(&self, app: &App, headers: &HeaderMap) -> Lang {
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let of_browser = || accepted?.split(',').find_map(|tag| Lang::named(tag.trim().get(..2)?));
        self.lang
            .as_deref()
            .and_then(Lang::named)
            .or(app.lang)
            .or_else(of_browser)
            .unwrap_or_else(locale_lang)
    }
}

pub(crate) async fn app(
    State(app): State<App>,
    Query(language): Query<Language>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let nonce = guard::secret().map_err(Error::from)?;
    let policy = format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    );
    let page = shiwake_report::render_desk(language.chosen(&app, &headers), &nonce);
    let page = page.map_err(|cause| Error::from(io::Error::other(cause)))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)))
}

pub(crate) async fn asset(Path(name): Path<String>) -> Result<impl IntoResponse, Failure> {
    let (kind, source) = shiwake_report::desk_asset(&name).ok_or_else(Failure::not_found)?;
    Ok(([(header::CONTENT_TYPE, kind)], source))
}
