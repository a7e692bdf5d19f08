//! `ctxkit install` with no host: all that a new user needs, in one go.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::questions::{ask, has_terminal, settle_learning};
use super::{InstallArgs, apply, plan, print_changes, warn_of, welcome};
use crate::base::Error;
use crate::base::home::Home;
use crate::cli::exit::{Exit, warn};
use crate::hosts::installation::{Change, Locations, Options, Setup, is_present};
use crate::hosts::{ADAPTERS, Adapter};

pub fn install(args: &InstallArgs, home: &Home, locations: &Locations) -> Result<Exit> {
    let present: Vec<_> = ADAPTERS.into_iter().filter(|adapter| is_present(*adapter)).collect();
    if present.is_empty() {
        let names = ADAPTERS.map(|adapter| adapter.host().name).join(", ");
        let hint = format!("start your agent once, or name it: `ctxkit install HOST` takes {names}");
        warn("ctxkit", Error::not_found("found no coding agent on this machine").with_hint(hint));
        return Ok(Exit::Nothing);
    }
    let options = Options { locations, profile: None, rewrite: None };
    // One agent's broken settings do not keep the others from being wired.
    let mut exit = Exit::Success;
    let mut planned = Vec::new();
    for adapter in present {
        match plan(adapter, home, &options) {
            Ok(setup) => planned.push((adapter, setup)),
            Err(err) => exit = left_out(adapter, &err),
        }
    }
    let mut out = io::stdout();
    for (adapter, setup) in &planned {
        describe(&mut out, *adapter, setup, args.dry_run)?;
        warn_of(*adapter, setup);
    }
    if args.dry_run || planned.is_empty() {
        return Ok(exit);
    }
    let has_changes = planned.iter().any(|(_, setup)| !setup.changes.is_empty());
    if has_changes && has_terminal() && ask("\nGo ahead?", true)? != Some(true) {
        writeln!(out, "Nothing was changed.")?;
        return Ok(Exit::Nothing);
    }
    let mut wired = Vec::new();
    let mut next_steps = String::new();
    for (adapter, _) in planned {
        // An agent that is running may have changed its files while the question was open.
        match wire(adapter, home, &options) {
            Ok(steps) => {
                wired.push(adapter);
                next_steps.push_str(&steps);
            }
            Err(err) => exit = left_out(adapter, &err),
        }
    }
    write!(out, "{next_steps}")?;
    write!(out, "{}", settle_learning(home, &wired, args.learning())?)?;
    welcome::offer_import_and_conclude(home, has_changes)?;
    Ok(exit)
}

/// Installs in one host, and returns what is left for the user to do there.
fn wire(adapter: &dyn Adapter, home: &Home, options: &Options) -> Result<String> {
    let setup = plan(adapter, home, options)?;
    apply(adapter, home, &setup.changes)?;
    Ok(if setup.changes.is_empty() { String::new() } else { format!("\n{}\n", setup.next_steps) })
}

fn left_out(adapter: &dyn Adapter, err: &anyhow::Error) -> Exit {
    warn("ctxkit", format_args!("{} is left out: {err:#}", adapter.host().title));
    Exit::Failure
}

/// Names the files that will change. Outside a dry run, a plugin's scripts take one line.
fn describe(out: &mut dyn Write, adapter: &dyn Adapter, setup: &Setup, dry_run: bool) -> io::Result<()> {
    let title = adapter.host().title;
    if setup.changes.is_empty() {
        return writeln!(out, "Found {title}, where ctxkit is installed already.");
    }
    if dry_run {
        writeln!(out, "Found {title}.")?;
        return print_changes(out, &setup.changes, true);
    }
    writeln!(out, "Found {title}. This will change:")?;
    let mut places: Vec<&Path> = Vec::new();
    for place in setup.changes.iter().map(Change::place) {
        if !places.contains(&place) {
            writeln!(out, "  {}", place.display())?;
            places.push(place);
        }
    }
    Ok(())
}
