//! A desk as a local web app. Each request is one call of the library, and nothing is kept between
//! them, so the command line, a scheduled job and several tabs can all use the desk at once.

mod changing;
mod failure;
mod guard;
mod pages;
mod reading;
mod updating;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use failure::Failure;
use guard::Guard;
use shiwake_export::Lang;
use shiwake_library::{Desk, Error};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

/// The most that a request may send, unless it is a file.
const MAX_REQUEST_BYTES: usize = 1 << 20;
const MAX_FILE_BYTES: usize = 256 << 20;

/// A server that has its port, and does not answer yet.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    guard: Guard,
    app: App,
}

/// What every request is given.
#[derive(Clone, Debug)]
struct App {
    desk: Desk,
    /// Without one, each browser gets the language that it asks for.
    lang: Option<Lang>,
    updates: Arc<updating::Updates>,
}

impl App {
    /// Runs a call of the library, which may wait for a writer, beside the other requests.
    async fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Desk) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Failure> {
        let desk = self.desk.clone();
        Ok(tokio::task::spawn_blocking(move || call(desk))
            .await
            .map_err(|cause| Error::from(io::Error::other(cause)))??)
    }
}

impl Server {
    /// Listens on loopback, at `port` or with 0 at any that is free.
    ///
    /// # Errors
    /// If the port is taken, or the system gives no random numbers.
    pub fn bind(desk: Desk, port: u16, lang: Option<Lang>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Self { listener, guard, app: App { desk, lang, updates: Arc::default() } })
    }

    /// The address to open. It holds the token, without which nothing is answered.
    pub fn address(&self) -> String {
        self.guard.address()
    }

    /// Answers until the process ends.
    ///
    /// # Errors
    /// If it cannot start.
    pub fn run(self) -> io::Result<()> {
        let own = |path: &str| format!("{}{path}", self.guard.root());
        let routes = Router::new()
            .route(&own(""), get(pages::app))
            .route(&own("assets/{*name}"), get(pages::asset))
            .route(&own("api/desk"), get(reading::overview))
            .route(&own("api/today"), get(reading::today))
            .route(&own("api/brief"), get(reading::brief))
            .route(&own("api/search"), get(reading::search))
            .route(&own("api/list"), get(reading::list))
            .route(&own("api/story"), get(reading::story))
            .route(&own("api/article"), get(reading::article))
            .route(&own("api/watches"), get(reading::watches))
            .route(&own("api/preview"), post(reading::preview))
            .route(&own("api/decide"), post(changing::decide))
            .route(&own("api/settings"), post(changing::settings))
            .route(&own("api/sent"), post(changing::sent))
            .route(&own("api/update"), get(updating::progress).post(updating::from_sources))
            .route(
                &own("api/file"),
                post(updating::from_file).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)),
            )
            .fallback(async || Failure::not_found())
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::admit))
            .with_state(self.app);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })
    }
}
