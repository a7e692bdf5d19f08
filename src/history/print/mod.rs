//! Printing a conversation, or the part of it that was asked for.

mod matches;
mod talk;

use std::io::{self, Write};

use anyhow::{Context, Result};

use self::matches::Placed;
use super::{Conversation, Entry, open};
use crate::base::home::Home;
use crate::base::{Error, stats};
use crate::outputs::read::{LineRanges, Selection};
use crate::session::SessionId;
use crate::transcript::{Caller, LineRange};

/// What statistics call a conversation.
const TOOL: &str = "conversation";
/// The lines of a turn's heading, which stand before its first entry.
const HEADING_LINES: u64 = 1;

/// The form in which a conversation is printed, and which of its turns or calls.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub form: Form,
    pub turns: Option<LineRange>,
    pub call: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Form {
    /// All that was saved, with the lines that hits and markers name.
    #[default]
    Text,
    /// Markdown with the prompts, the replies and a line for each call.
    Talk,
    /// What someone needs to carry on, in at most so many bytes.
    Brief(usize),
}

/// Prints the selection of the conversation's text, and returns its size.
pub fn read(home: &Home, id: SessionId, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    read_view(home, id, &View::default(), selection, out)
}

/// Prints the view and returns its size. Of the selection, talk and a brief heed only who the reader is.
pub fn read_view(home: &Home, id: SessionId, view: &View, selection: &Selection, out: &mut dyn Write) -> Result<u64> {
    let conversation = open(home, id)?;
    let lines = lines_of(&conversation, view)?;
    let range = lines.first().copied().unwrap_or(LineRange { first: 1, last: u64::MAX });
    let for_reader = Selection { is_for_model: selection.is_for_model, ..Selection::default() };
    let printed = match view.form {
        Form::Text => {
            let selection = Selection { lines: LineRanges::of(lines).or(selection.lines.clone()), ..selection.clone() };
            selection.ensure_within(&id.to_string(), conversation.lines())?;
            print_text(&conversation, &selection, out)
        }
        Form::Talk => for_reader.print(talk::markdown(&conversation, range)?.as_bytes(), out),
        Form::Brief(budget) => {
            let brief = conversation.brief_of_lines(budget, range)?;
            out.write_all(brief.as_bytes()).map(|()| brief.len() as u64)
        }
    };
    let printed = printed.with_context(|| format!("cannot print {id}"))?;
    // A person's own reading costs no model anything.
    let most_shown =
        if selection.is_for_model { Some(printed) } else { Caller::of_this_process().map(|it| it.host.shown_bytes) };
    if let Some(most) = most_shown {
        stats::count(home, Some(&conversation.card().session), stats::RowKind::ReadBack, TOOL, 0, printed.min(most));
    }
    Ok(printed)
}

fn print_text(conversation: &Conversation, selection: &Selection, out: &mut dyn Write) -> io::Result<u64> {
    let text = conversation.text_from(selection.first_line());
    if selection.grep.is_none() {
        return selection.print(text, out);
    }
    let has_context = selection.before > 0 || selection.after > 0;
    let mut placed = Placed::new(conversation.outline()?, !has_context, out);
    selection.print(text, &mut placed)?;
    placed.finish()
}

/// The lines of the view's turns, or of its call and that call's result. Empty if it names neither.
fn lines_of(conversation: &Conversation, view: &View) -> Result<Vec<LineRange>> {
    if view.call.is_none() && view.turns.is_none() {
        return Ok(Vec::new());
    }
    let entries = conversation.outline()?;
    let missing = |what: &str, asked: u64, number_of: fn(&Entry) -> u64| {
        let last = entries.iter().map(number_of).max().unwrap_or_default();
        let error = Error::invalid(format!("{} has no {what} {asked}; its last is {last}", conversation.id()));
        error.with_hint(format!("vctx-page read {} --talk", conversation.id()))
    };
    if let Some(turns) = view.turns {
        let mut inside = entries.iter().filter(|entry| (turns.first..=turns.last).contains(&entry.turn));
        let first = inside.next().ok_or_else(|| missing("turn", turns.first, |entry| entry.turn))?;
        let last = inside.next_back().unwrap_or(first);
        return Ok(vec![LineRange { first: (first.lines.first - HEADING_LINES).max(1), last: last.lines.last }]);
    }
    let lines: Vec<_> = entries.iter().filter(|entry| entry.call == view.call).map(|entry| entry.lines).collect();
    if lines.is_empty() {
        return Err(missing("call", view.call.unwrap_or_default(), |entry| entry.call.unwrap_or_default()).into());
    }
    Ok(lines)
}
