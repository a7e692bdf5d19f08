//! The entry of ctxkit's MCP server in the text of Codex's `config.toml`.

use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{Array, Document, DocumentMut, Item, Table, value};

use crate::base::config;
use crate::base::home::HOME_VARIABLE;
use crate::hosts::installation::{MCP_ARGUMENTS, is_ctxkit};

pub const SERVERS: &str = "mcp_servers";
pub const SERVER: &str = "ctxkit";
/// Codex passes a server only the variables that it is told to.
const PASSED_VARIABLES: [&str; 3] = [HOME_VARIABLE, "CTXKIT", "XDG_DATA_HOME"];
const BOM: &str = "\u{feff}";

/// The settings with ctxkit's server. If the user has added it already, it keeps its arguments.
pub fn with_server(text: &str, executable: &str) -> Result<String> {
    edited(text, |settings| {
        let is_own = has_own_server(settings);
        let servers = settings.entry(SERVERS).or_insert_with(|| {
            let mut servers = Table::new();
            servers.set_implicit(true);
            Item::Table(servers)
        });
        let servers = servers.as_table_like_mut().with_context(|| format!("{SERVERS} is not a table"))?;
        match servers.get_mut(SERVER).and_then(Item::as_table_like_mut) {
            Some(server) if is_own => config::assign(server, "command", executable),
            Some(_) => {}
            None => {
                let fields = [
                    ("command", value(executable)),
                    ("args", value(Array::from_iter(MCP_ARGUMENTS))),
                    ("env_vars", value(Array::from_iter(PASSED_VARIABLES))),
                ];
                servers.insert(SERVER, Item::Table(Table::from_iter(fields)));
            }
        }
        Ok(())
    })
}

/// The settings without ctxkit's server. Every comment on a line of its own stays.
pub fn without_server(text: &str) -> Result<String> {
    let settings = Document::parse(text)?;
    if !has_own_server(&settings) {
        return Ok(text.into());
    }
    let Some(server) = settings[SERVERS][SERVER].as_table() else {
        // An inline table holds no comment.
        return edited(text, |settings| {
            if let Some(servers) = settings[SERVERS].as_table_like_mut() {
                servers.remove(SERVER);
            }
            Ok(())
        });
    };
    // The editor would take the comments above the table with it, so its lines are cut out of the text.
    let mut lines = lines_of(server, text);
    lines.sort_by_key(|range| range.start);
    let mut kept = String::new();
    let mut position = 0;
    for range in lines {
        kept.push_str(&text[position..range.start.max(position)]);
        position = position.max(range.end);
    }
    Ok(kept + &text[position..])
}

/// The whole lines of a table, of the tables in it, and the blank one before each header.
fn lines_of(table: &Table, text: &str) -> Vec<Range<usize>> {
    let line_start =
        |at: usize| text[..at].rfind('\n').map_or(if text.starts_with(BOM) { BOM.len() } else { 0 }, |end| end + 1);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let mut lines = Vec::new();
    if !table.is_implicit()
        && !table.is_dotted()
        && let Some(header) = table.span()
    {
        let start = line_start(header.start);
        let blank = ["\r\n", "\n"].into_iter().find(|blank| text[..start].ends_with(&format!("\n{blank}")));
        lines.push(start - blank.map_or(0, str::len)..line_end(header.start));
    }
    for (_, item) in table {
        match item {
            Item::Table(inner) => lines.extend(lines_of(inner, text)),
            Item::ArrayOfTables(tables) => lines.extend(tables.iter().flat_map(|inner| lines_of(inner, text))),
            _ => lines.extend(item.span().map(|value| line_start(value.start)..line_end(value.end))),
        }
    }
    lines
}

/// The text after `edit`, with the BOM and the carriage returns that the editor drops.
fn edited(old: &str, edit: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<String> {
    let mut settings: DocumentMut = old.parse()?;
    let before = settings.to_string();
    edit(&mut settings)?;
    let after = settings.to_string();
    if after == before {
        return Ok(old.into());
    }
    let bom = if old.starts_with(BOM) { BOM } else { "" };
    let after = if old.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after };
    Ok(format!("{bom}{after}"))
}

fn has_own_server(settings: &Table) -> bool {
    settings.get(SERVERS).and_then(|servers| servers.get(SERVER)?.get("command")?.as_str()).is_some_and(is_ctxkit)
}
