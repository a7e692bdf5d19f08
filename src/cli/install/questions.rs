//! What `install` asks a person. A script is asked nothing.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::base::home::Home;
use crate::hosts::Adapter;
use crate::memory;
use crate::transcript::DSH;

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Asks until the answer is yes, no or empty, which gives `default`. `None` if the input ends first.
pub fn ask(question: &str, default: bool) -> io::Result<Option<bool>> {
    let mut out = io::stdout();
    loop {
        write!(out, "{question} {} ", if default { "[Y/n]" } else { "[y/N]" })?;
        out.flush()?;
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            writeln!(out)?;
            return Ok(None);
        }
        match answer.trim().to_lowercase().as_str() {
            "" => return Ok(Some(default)),
            "y" | "yes" => return Ok(Some(true)),
            "n" | "no" => return Ok(Some(false)),
            _ => writeln!(out, "Please answer y or n.")?,
        }
    }
}

/// Stores whether memory may call the hosts' models: as `given`, or as a person answers the first time.
///
/// Returns the lines that the user is yet to be told.
pub fn settle_learning(home: &Home, adapters: &[&dyn Adapter], given: Option<bool>) -> Result<String> {
    if let Some(learns) = given {
        memory::choose_learning(home, learns)?;
        return Ok(if learns {
            format!("Learning is on. {}\n", memory::LEARNING_NOTICE)
        } else {
            "Learning is off.\n".into()
        });
    }
    // The Harness lends its model whatever the answer.
    if adapters.iter().all(|adapter| adapter.host() == &DSH) || memory::learning_choice(home)?.is_some() {
        return Ok(String::new());
    }
    if !has_terminal() {
        return Ok("Memory calls no model. `ctxkit install --learn` lets it learn from your conversations.\n".into());
    }
    writeln!(io::stdout(), "\n{}", memory::LEARNING_NOTICE)?;
    if let Some(learns) = ask("Learn from your conversations?", false)? {
        memory::choose_learning(home, learns)?;
    }
    Ok(String::new())
}
