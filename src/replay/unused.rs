//! The tools, MCP servers and skills that a user pays for in every request and never calls.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use crate::transcript::{HOSTS, Host, Removal, Transcript};

/// In fewer sessions than this, it says little that something was not called.
pub const MANY_SESSIONS: u64 = 10;
/// Definitions are prose and JSON. The figure is high, so that a saving is not overstated.
const BYTES_PER_TOKEN: f64 = 4.0;

/// Something that a host declares, and what it has cost.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    /// In one request, as of the latest session.
    pub bytes: u64,
    pub sessions: u64,
    /// Over the requests with a price.
    pub usd: Option<f64>,
}

/// Something that was never called, with the setting that removes it.
#[derive(Debug)]
pub struct Unused {
    pub host: &'static Host,
    pub removal: Removal,
    pub declared: Declared,
}

/// What the sessions so far have declared and called, for each host by its name.
#[derive(Default)]
pub(super) struct Survey {
    hosts: BTreeMap<&'static str, HostSurvey>,
}

#[derive(Default)]
struct HostSurvey {
    declared: BTreeMap<Removal, Declared>,
    called: BTreeSet<Removal>,
    /// When the latest session ended, and what it declared. What is not among that has been removed already.
    latest: Option<(Option<Timestamp>, BTreeMap<Removal, u64>)>,
}

impl Survey {
    pub fn add(&mut self, transcript: &Transcript, is_subagent: bool, usd_per_token: Option<f64>) {
        let host = transcript.host;
        let survey = self.hosts.entry(host.name).or_default();
        survey.called.extend(transcript.entries.iter().flat_map(|entry| host.removals_ruled_out_by(&entry.event)));
        let mut sizes = BTreeMap::<Removal, u64>::new();
        for definition in &transcript.definitions {
            if let Some(removal) = host.removal(definition) {
                *sizes.entry(removal).or_default() += definition.bytes;
            }
        }
        for (removal, bytes) in &sizes {
            let declared = survey.declared.entry(removal.clone()).or_default();
            declared.sessions += u64::from(!is_subagent);
            if let Some(usd) = usd_per_token {
                *declared.usd.get_or_insert_default() += usd * *bytes as f64 / BYTES_PER_TOKEN;
            }
        }
        let end = transcript.entries.iter().rev().find_map(|entry| entry.time);
        let is_latest = survey.latest.as_ref().is_none_or(|(latest_end, _)| *latest_end <= end);
        if is_latest && !is_subagent && !transcript.definitions.is_empty() {
            survey.latest = Some((end, sizes));
        }
    }

    /// By host and by the place of the setting, the largest first.
    pub fn unused(&self) -> Vec<Unused> {
        let mut unused = Vec::new();
        for host in HOSTS {
            let Some(HostSurvey { declared, called, latest: Some((_, sizes)) }) = self.hosts.get(host.name) else {
                continue;
            };
            let start = unused.len();
            for (removal, declared) in declared {
                if let Some(&bytes) = sizes.get(removal)
                    && declared.sessions >= MANY_SESSIONS
                    && !called.contains(removal)
                {
                    unused.push(Unused { host, removal: removal.clone(), declared: Declared { bytes, ..*declared } });
                }
            }
            unused[start..].sort_by_key(|it| (it.removal.place, std::cmp::Reverse(it.declared.bytes)));
        }
        unused
    }
}
