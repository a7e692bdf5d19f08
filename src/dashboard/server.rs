//! The loopback server, and the checks that keep everyone else out.
//!
//! The token is the first part of each path. A cookie would also go to every other server on 127.0.0.1.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::{Query, Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::api::{self, Outcome};
use super::assets;
use crate::base::home::Home;
use crate::memory::Pool;
use crate::memory::api::{dream_result, failure};

const MAX_BODY_MIB: usize = 1;
/// A file's address holds the token, so it never names another version of the file.
const KEEP_FOR_A_DAY: &str = "private, max-age=86400, immutable";
/// `index.html` holds the rest of the policy, so that it also applies inside a host.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];
const OLD_ADDRESS_PAGE: &str = include_str!("old_address.html");

pub struct Server {
    listener: TcpListener,
    site: Site,
}

struct Site {
    home: Home,
    port: u16,
    token: String,
}

/// Why a request may not come in.
enum Refusal {
    Foreign(&'static str),
    /// As after a restart on the same port.
    WrongToken,
}

impl Server {
    pub fn bind(home: Home, port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            anyhow::anyhow!("cannot listen on port {port}: {cause}\nhint: leave --port out to take a free one")
        })?;
        listener.set_nonblocking(true)?;
        let mut token = [0; 16];
        getrandom::fill(&mut token).ok().context("the system gives no random numbers for the token")?;
        let site = Site { home, port: listener.local_addr()?.port(), token: hex::encode(token) };
        Ok(Self { listener, site })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.token)
    }

    pub fn run(self) -> Result<()> {
        let router = axum::Router::new().fallback(serve).with_state(Arc::new(self.site));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { Ok(axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await?) })
    }
}

impl Site {
    /// The rest of the path, if the request may come in.
    fn admit<'a>(&self, head: &'a Parts) -> Result<&'a str, Refusal> {
        let host = head.headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        // Any other name could be a site that has pointed itself at 127.0.0.1.
        if !matches!(name, "127.0.0.1" | "localhost") || port.parse() != Ok(self.port) {
            return Err(Refusal::Foreign("the Host header names another server"));
        }
        if head.headers.get(ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
            return Err(Refusal::Foreign("the request comes from another site"));
        }
        match head.uri.path().strip_prefix('/').and_then(|path| path.split_once('/')) {
            // Digests, so that the time taken says nothing of the token.
            Some((token, rest)) if Sha256::digest(token) == Sha256::digest(&self.token) => Ok(rest),
            _ => Err(Refusal::WrongToken),
        }
    }

    fn call(&self, is_post: bool, query: &BTreeMap<String, String>, body: &[u8]) -> (u16, Value) {
        let cwd = std::env::current_dir().ok();
        let pool = |settings: &_| Pool::of_commands(&[], settings);
        match api::handle(&self.home, &api::DashboardRequest { is_post, query, body, cwd: cwd.as_deref(), pool }) {
            Outcome::Json(status, body) => (status, body),
            Outcome::Dream(job) => dream_result(&job.run(&self.home)),
            Outcome::LiveContext { .. } => (200, super::live::without_host()),
        }
    }
}

async fn serve(State(site): State<Arc<Site>>, request: Request) -> impl IntoResponse {
    let (head, body) = request.into_parts();
    let response = match (site.admit(&head), &head.method) {
        (Err(Refusal::Foreign(reason)), _) => refuse(403, "forbidden", reason),
        (Err(Refusal::WrongToken), _) => old_address(&head),
        (Ok(api::NAME), &Method::GET | &Method::POST) => call(site, &head, body).await,
        (Ok(name), &Method::GET | &Method::HEAD) => {
            match assets::find(if name.is_empty() { assets::PAGE } else { name }) {
                Some(asset) => file(asset),
                None => refuse(404, "not_found", "there is no such file"),
            }
        }
        (Ok(_), _) => refuse(405, "method_not_allowed", "files take GET, and the API takes GET or POST"),
    };
    (HEADERS, response)
}

async fn call(site: Arc<Site>, head: &Parts, body: axum::body::Body) -> Response {
    let Ok(Query(query)) = Query::try_from_uri(&head.uri) else {
        return refuse(400, "bad_request", "the query cannot be read");
    };
    let Ok(body) = axum::body::to_bytes(body, MAX_BODY_MIB << 20).await else {
        return refuse(413, "too_large", &format!("the body is cut short, or over {MAX_BODY_MIB} MiB"));
    };
    let is_post = head.method == Method::POST;
    match tokio::task::spawn_blocking(move || site.call(is_post, &query, &body)).await {
        Ok((status, body)) => json(status, &body),
        Err(_) => refuse(500, "failed", "the request crashed"),
    }
}

fn file(asset: &assets::Asset) -> Response {
    let caching = if asset.name == assets::PAGE { "no-store" } else { KEEP_FOR_A_DAY };
    ([(CONTENT_TYPE, asset.content_type()), (CACHE_CONTROL, caching)], asset.text).into_response()
}

/// A person gets a page, and a page that is still open gets an error that it can show.
fn old_address(head: &Parts) -> Response {
    if head.uri.path().rsplit('/').next() == Some(api::NAME) {
        let error = "the token is missing or old: open the address that ctxkit dashboard printed";
        return refuse(403, "old_address", error);
    }
    let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CACHE_CONTROL, "no-store")];
    (StatusCode::FORBIDDEN, headers, OLD_ADDRESS_PAGE).into_response()
}

fn refuse(status: u16, code: &str, error: &str) -> Response {
    json(status, &failure(code, error))
}

fn json(status: u16, body: &Value) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    (status, [(CONTENT_TYPE, "application/json"), (CACHE_CONTROL, "no-store")], body.to_string()).into_response()
}
