//! DeepSeek Harness. The script in `scripts/dsh/` sends each event here and applies the reply.
//!
//! Each feature has a seat. Seats run side by side, so one that fails, panics or hangs costs only its own part.

mod dashboard;
pub mod doctor;
mod event;
pub mod install;
mod memory;
pub mod migrate;
pub(super) mod output;
mod pages;
mod paging;
pub(crate) mod patch_file;
mod patch_layout;
mod plugins;
mod reply;
mod rtk;

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::event::{Event, Session};
use self::reply::{Answer, Reply};
use super::settings::Settings;
use crate::config::{Config, Section};
use crate::home::Home;

/// Raised whenever an installed script and this code would misread each other.
const PROTOCOL: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Seat {
    Rtk,
    Paging,
    Pages,
    Memory,
    Dashboard,
}

impl Seat {
    /// In the order that their injected messages take.
    const ALL: [Self; 5] = [Self::Rtk, Self::Paging, Self::Memory, Self::Pages, Self::Dashboard];

    /// What a seat did before it failed still counts.
    fn run(self, hook: &Hook) -> (Reply, Result<()>) {
        let handle = match self {
            Self::Rtk => rtk::handle,
            Self::Paging => paging::handle,
            Self::Pages => pages::handle,
            Self::Memory => memory::handle,
            Self::Dashboard => dashboard::handle,
        };
        let mut reply = Reply::default();
        let result = handle(hook, &mut reply);
        (reply, result)
    }
}

/// One event, with all that a seat needs to act on it.
struct Hook {
    home: Home,
    config: Result<Config, String>,
    /// Absent at the start, and for a route that names none.
    session: Option<Session>,
    event: Event,
}

impl Hook {
    fn settings<S: Section>(&self) -> Result<S> {
        Ok(self.config.as_ref().map_err(|reason| anyhow!("{reason}"))?.section()?)
    }

    fn session(&self) -> Result<&Session> {
        self.session.as_ref().context("this needs a session")
    }

    /// The session's folder, else this process's.
    fn cwd(&self) -> &Path {
        self.session.as_ref().and_then(|session| session.cwd.as_deref()).unwrap_or(Path::new("."))
    }
}

#[derive(Deserialize)]
struct Request<'a> {
    protocol: u32,
    #[serde(default)]
    timeout_ms: u64,
    session: Option<Session>,
    #[serde(borrow)]
    event: &'a RawValue,
}

/// Sent with every reply, so that the script starts no process for an event that nothing wants.
#[derive(Default, Serialize)]
struct Interests {
    before_tool: Vec<&'static str>,
    after_tool: Vec<&'static str>,
    /// How many live results a step lists.
    results: usize,
    timeout_ms: u64,
}

#[derive(Serialize)]
struct Response {
    protocol: u32,
    interests: Interests,
    #[serde(flatten)]
    reply: Reply,
}

/// Answers one request of the hook script.
pub fn respond(home: Home, request: &[u8]) -> Result<impl Serialize + use<>> {
    let request: Request = serde_json::from_slice(request).context("this is not an event of the hook script")?;
    ensure!(
        request.protocol == PROTOCOL,
        "the hook script is from another version of ctxkit\nhint: ctxkit install dsh"
    );
    let event = serde_json::from_str(request.event.get()).context("cannot read the hook script's event")?;
    let config = Config::load(&home).map_err(|err| err.to_string());
    let hook = Arc::new(Hook { home, config, session: request.session, event });
    // Short of the script's limit, so that the seats that did finish are heard.
    let reply = dispatch(&hook, Duration::from_millis(request.timeout_ms / 5 * 4));
    Ok(Response { protocol: PROTOCOL, interests: interests(&hook), reply })
}

fn interests(hook: &Hook) -> Interests {
    let (before_tool, after_tool) = rtk::watched_tools(hook).unwrap_or_default();
    let timeout_ms = hook.settings::<Settings>().unwrap_or_default().timeout_ms;
    Interests { before_tool, after_tool, results: paging::results_wanted(hook), timeout_ms }
}

fn dispatch(hook: &Arc<Hook>, patience: Duration) -> Reply {
    let started = Instant::now();
    let seats = Seat::ALL.into_iter().filter(|candidate| match hook.event {
        Event::Resume { seat, .. } => seat == *candidate,
        Event::BeforeTool(_) | Event::AfterTool(_) => *candidate == Seat::Rtk,
        _ => true,
    });
    let running: Vec<_> = seats.map(|seat| (seat, start(seat, Arc::clone(hook)))).collect();
    let (mut joined, mut failures) = (Reply::default(), Vec::new());
    for (seat, finished) in running {
        let (reply, result) = finished.recv_timeout(patience.saturating_sub(started.elapsed())).unwrap_or_else(|err| {
            let what = if err == mpsc::RecvTimeoutError::Timeout { "timed out" } else { "crashed" };
            (Reply::default(), Err(anyhow!("{} {what}", format!("{seat:?}").to_lowercase())))
        });
        joined.absorb(seat, reply);
        failures.extend(result.err().map(|err| format!("{err:#}")));
    }
    if joined.answer.is_none() && !failures.is_empty() {
        let error = failures.join("\n");
        joined.answer = match hook.event {
            Event::Tool(_) | Event::Command { .. } => Some(Answer::failure(error)),
            Event::Route(_) => Some(Answer::json(500, &serde_json::json!({ "ok": false, "error": error }))),
            // Whoever waits for a continuation gets this; in the background it is dropped.
            Event::Resume { .. } => Some(Answer::failure(error)),
            _ => None,
        };
    }
    if !matches!(hook.event, Event::Tool(_) | Event::Command { .. } | Event::Route(_)) {
        joined.warnings.extend(failures);
    }
    joined
}

fn start(seat: Seat, hook: Arc<Hook>) -> mpsc::Receiver<(Reply, Result<()>)> {
    let (sender, receiver) = mpsc::channel();
    // The stack of a main thread, which the shell parser's limits assume. A failed start reads as a crash.
    let _ = std::thread::Builder::new().stack_size(8 << 20).spawn(move || drop(sender.send(seat.run(&hook))));
    receiver
}
