//! One request of a host, and the features that act on it.
//!
//! Features run side by side, so one that fails, panics or hangs costs only its own part.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::debug_log;
use super::event::{Event, Subject};
use super::features::{self, Feature};
use super::reply::{Answer, Reply};
use super::stamps::Stamp;
use super::tools::Caller;
use crate::base::config::{Config, Section};
use crate::base::home::Home;
use crate::base::{self, deadline};
use crate::session::{self, SessionRef};
use crate::settings::hook::Settings;
use crate::transcript::Host;

/// The share of the host's timeout after which waits for locks end, and that after which the reply goes out.
const WAITING_SHARE: f64 = 0.6;
const WORKING_SHARE: f64 = 0.8;
/// That of a main thread, which the shell parser's limits assume.
const STACK_BYTES: usize = 8 << 20;

/// How ctxkit fits into one host.
pub struct Fit {
    pub host: &'static Host,
    /// The most text that the host takes whole from one event.
    pub max_injected_bytes: usize,
    /// What ctxkit does in this host alone.
    pub own_features: &'static [Feature],
}

/// One request of a host: who asks, about which session, and how long it will wait.
pub struct Hook {
    pub host: &'static Host,
    pub max_injected_bytes: usize,
    pub home: Home,
    /// Absent at a plugin's start, and for a route that names none.
    pub session: Option<Subject>,
    own_features: &'static [Feature],
    config: Result<Config, base::Error>,
    started: Instant,
    timeout: Duration,
}

impl Hook {
    /// Without a `timeout_ms`, the host waits for as long as the settings say.
    pub fn open(fit: Fit, home: Home, session: Option<Subject>, timeout_ms: Option<u64>) -> Arc<Self> {
        let Fit { host, max_injected_bytes, own_features } = fit;
        let started = Instant::now();
        let config = Config::load(&home);
        let mut hook =
            Self { host, max_injected_bytes, home, session, own_features, config, started, timeout: Duration::ZERO };
        hook.timeout = Duration::from_millis(timeout_ms.unwrap_or_else(|| hook.own_settings().timeout_ms));
        deadline::set(hook.timeout.mul_f64(WAITING_SHARE));
        Arc::new(hook)
    }

    pub fn settings<S: Section>(&self) -> Result<S> {
        Ok(self.config.as_ref().map_err(Clone::clone)?.section()?)
    }

    /// The defaults where the file is broken, which some feature will report.
    pub fn own_settings(&self) -> Settings {
        self.settings().unwrap_or_default()
    }

    pub fn session(&self) -> Result<&Subject> {
        self.session.as_ref().context("this needs a session")
    }

    /// The session, as the store knows it.
    pub fn session_ref(&self) -> Result<SessionRef<'_>> {
        Ok(SessionRef { host: self.host, id: &self.session()?.id, cwd: self.cwd() })
    }

    /// The session, unless it is a subagent's.
    pub fn users_session(&self) -> Option<&Subject> {
        self.session.as_ref().filter(|session| !session.subagent)
    }

    pub fn session_folder(&self) -> Option<&Path> {
        self.session.as_ref()?.cwd.as_deref()
    }

    /// The session's folder, else this process's.
    pub fn cwd(&self) -> &Path {
        self.session_folder().unwrap_or(Path::new("."))
    }

    pub fn caller(&self) -> Caller<'_> {
        let session = self.session.as_ref().map(|session| &*session.id);
        Caller { home: &self.home, host: self.host.name, session, cwd: self.session_folder() }
    }

    /// Something that this session remembers between events.
    pub fn stamp(&self, name: &str) -> Stamp {
        match self.session_ref() {
            Ok(session) => Stamp::in_folder(&session::folder(&self.home, session.session_id()), name),
            Err(_) => Stamp::new(&self.home, &[self.host.name, name]),
        }
    }

    /// Has each feature act on `events`, in their order, and adds what it did to `reply`.
    pub fn act(self: &Arc<Self>, events: Vec<Event>, mut reply: Reply) -> Reply {
        let events = Arc::new(events);
        let all = features::SHARED.iter().chain(self.own_features);
        let concerned = all.filter(|feature| events.iter().any(|event| feature.is_told_of(event)));
        let running: Vec<_> = concerned.map(|feature| (feature.name, self.start(feature, &events))).collect();
        let mut failures = Vec::new();
        for (name, finished) in running {
            let time_left = self.timeout.mul_f64(WORKING_SHARE).saturating_sub(self.started.elapsed());
            let (ending, errors) = match finished.recv_timeout(time_left) {
                Ok((part, errors)) => {
                    reply.absorb(name, part);
                    ("failed", errors)
                }
                Err(mpsc::RecvTimeoutError::Timeout) => ("timed out", vec![format!("{name} timed out")]),
                Err(mpsc::RecvTimeoutError::Disconnected) => ("crashed", vec![format!("{name} crashed")]),
            };
            if !errors.is_empty() {
                reply.failed.push(name);
                reply.decided(format!("{name} {ending}"));
            }
            failures.extend(errors);
        }
        failures.dedup();
        report(&events, failures, &mut reply);
        if self.own_settings().debug {
            debug_log::record(&self.home, self.host.name, &events, &reply.decisions, self.started.elapsed());
        }
        reply
    }

    /// What a feature did before it failed still counts. A thread that cannot start reads as a crash.
    fn start(
        self: &Arc<Self>,
        feature: &'static Feature,
        events: &Arc<Vec<Event>>,
    ) -> mpsc::Receiver<(Reply, Vec<String>)> {
        let (sender, receiver) = mpsc::channel();
        let hook = Arc::clone(self);
        let events = Arc::clone(events);
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let mut reply = Reply::default();
            let mut errors = Vec::new();
            for event in events.iter().filter(|event| feature.is_told_of(event)) {
                if let Err(err) = (feature.handle)(&hook, event, &mut reply) {
                    errors.push(format!("{err:#}"));
                }
            }
            drop(sender.send((reply, errors)));
        });
        receiver
    }
}

/// Whoever waits for an answer gets the failures. Otherwise the user is warned.
fn report(events: &[Event], failures: Vec<String>, reply: &mut Reply) {
    if failures.is_empty() {
        return;
    }
    let error = failures.join("\n");
    let answer = match events {
        [Event::Route(_)] => Answer::json(500, &serde_json::json!({ "ok": false, "error": error })),
        [Event::Tool(_) | Event::Command { .. }] => Answer::failure(error),
        // Nobody may be waiting for a continuation, and the answer is then dropped.
        [Event::Resume(_)] => {
            reply.warnings.extend(failures);
            Answer::failure(error)
        }
        _ => return reply.warnings.extend(failures),
    };
    reply.answer.get_or_insert(answer);
}
