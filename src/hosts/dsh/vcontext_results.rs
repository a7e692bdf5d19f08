//! The tool results that later versions of dsh-vcontext took out of their sessions. Each becomes a saved output.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Connection, Row};
use serde_json::Value;

use crate::base::home::Home;
use crate::base::{At, files};
use crate::notes::PrivateCopy;
use crate::notes::import::ImportReport;
use crate::outputs::{Origin, Store};

/// The ids of the results that were imported, one a line. A result that has since expired or was purged stays gone.
const IMPORTED_FILE: &str = "imported-results";
const RESULTS: &str = "SELECT result_id, session_id, tool_name, created_at, content \
    FROM vcr_results LEFT JOIN vc_objects USING (content_hash) ORDER BY created_at";
const FOLDER: &str = "SELECT root_path FROM vc_sessions JOIN vc_projects USING (project_id) WHERE session_id = ?";

/// Saves the results in `database` that no earlier import has, and adds them to `report`.
pub fn import(home: &Home, database: &Path, dry_run: bool, report: &mut ImportReport) -> Result<()> {
    let copy = PrivateCopy::of(database).at(database)?;
    let db = Connection::open(copy.path())?;
    if !db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'vcr_results'")?.exists([])? {
        return Ok(());
    }
    let mut statement = match db.prepare(RESULTS) {
        Ok(statement) => statement,
        Err(cause) => {
            report.leave_behind(format!("the tool results in vcr_results, which cannot be read: {cause}"));
            return Ok(());
        }
    };
    let list = home.join(IMPORTED_FILE);
    let imported = fs::read_to_string(&list).if_present(&list)?.unwrap_or_default();
    let imported: BTreeSet<&str> = imported.lines().collect();
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let reference = format!("vctx://result/{}", row.get::<_, String>("result_id")?.replace(char::is_control, ""));
        if imported.contains(&*reference) {
            continue;
        }
        let Some(text) = row.get::<_, String>("content").ok().and_then(|json| text_of(&json)) else {
            report.leave_behind(format!("{reference}: its text is missing or unreadable"));
            continue;
        };
        if !dry_run {
            let origin = origin_of(&db, row, &reference);
            Store::new(home)
                .save(text.as_bytes(), encoding_rs::UTF_8, &origin)
                .with_context(|| format!("cannot save {reference}"))?;
            files::append_line(&list, &reference).at(&list)?;
        }
        report.tool_results += 1;
    }
    Ok(())
}

/// The text in the JSON of a result's event.
fn text_of(json: &str) -> Option<String> {
    let event: Value = serde_json::from_str(json).ok()?;
    let blocks = event["message"]["content"].as_array()?;
    let texts: Vec<_> = blocks.iter().filter_map(|block| block["text"].as_str()).collect();
    Some(texts.join("\n"))
}

/// The stub in the session names the result by `reference`, so that is its title.
fn origin_of(db: &Connection, row: &Row, reference: &str) -> Origin {
    let session: Option<String> = row.get("session_id").ok();
    Origin {
        tool: row.get("tool_name").unwrap_or_default(),
        command: reference.into(),
        cwd: db.query_row(FOLDER, [&session], |row| row.get(0)).unwrap_or_default(),
        session,
        at: row.get::<_, f64>("created_at").ok().map(|seconds| seconds as i64),
        ..Origin::default()
    }
}
