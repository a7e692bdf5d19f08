//! OpenCode's database. Version 2 has tables of its own, and copies the sessions of version 1 into them.

use std::path::Path;

use rusqlite::{Connection, OpenFlags, Result, Row};
use serde_json::{Value, json};

use super::{OPENCODE, decode};
use crate::transcript::log::{Header, Item, Parent, Record, json};

/// How the title of a session starts until a model or the user has named it.
const NO_TITLE: [&str; 2] = ["New session - ", "Child session - "];

/// The database, opened for reading.
pub struct Database {
    connection: Connection,
    tables: Vec<String>,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let select = "SELECT name FROM sqlite_master WHERE type = 'table'";
        let tables = connection.prepare(select)?.query_map([], |row| row.get(0))?.collect::<Result<_>>()?;
        Ok(Self { connection, tables })
    }

    /// Oldest first, so that a fork comes after its parent.
    pub fn sessions(&self) -> Result<Vec<Header>> {
        let selects: &[&str] = match (self.has("session"), self.has("session_v2")) {
            (_, false) => &["SELECT * FROM session"],
            (false, true) => &["SELECT * FROM session_v2"],
            (true, true) => {
                &["SELECT * FROM session WHERE id NOT IN (SELECT id FROM session_v2)", "SELECT * FROM session_v2"]
            }
        };
        let mut headers = Vec::new();
        for select in selects {
            let mut statement = self.connection.prepare(&format!("{select} ORDER BY time_created"))?;
            for header in statement.query_map([], header)? {
                headers.push(header?);
            }
        }
        Ok(headers)
    }

    fn has(&self, table: &str) -> bool {
        self.tables.iter().any(|name| name == table)
    }

    /// The `data` of each row. A damaged one is `null`.
    fn data(&self, select: &str, key: &str) -> Result<Vec<Value>> {
        let data =
            |row: &Row| Ok(row.get_ref(0)?.as_bytes().ok().and_then(|data| json::parse(data).ok()).unwrap_or_default());
        self.connection.prepare_cached(select)?.query_map([key], data)?.collect()
    }

    /// In the form that a plugin gets it.
    fn first_version_message(&self, id: &str) -> Result<Value> {
        let mut info = self.data("SELECT data FROM message WHERE id = ?", id)?.pop().unwrap_or_default();
        if let Some(fields) = info.as_object_mut() {
            fields.insert("id".into(), id.into());
        }
        let parts = self.data("SELECT data FROM part WHERE message_id = ? ORDER BY id", id)?;
        Ok(json!({ "info": info, "parts": parts }))
    }

    /// `None` if it is damaged.
    fn second_version_record(&self, id: &str, kind: &str) -> Result<Option<Record>> {
        let data = self.data("SELECT data FROM session_message WHERE id = ?", id)?.pop();
        let Some(message) = data.filter(Value::is_object) else { return Ok(None) };
        let mut content = Vec::new();
        if kind == "assistant" && self.has("session_part") {
            content = self.data("SELECT data FROM session_part WHERE message_id = ? ORDER BY ordinal", id)?;
        }
        content.extend_from_slice(json::list(&message["content"]));
        Ok(Some(super::second_version::decode(id, kind, &message, &content)))
    }
}

fn header(row: &Row) -> Result<Header> {
    let text = |column: &str| row.get::<_, String>(column).ok();
    Ok(Header {
        session: row.get("id")?,
        cwd: text("directory").unwrap_or_default().into(),
        is_subagent: text("parent_id").is_some(),
        parent: text("fork_session_id").map(|session| Parent { session, ends_before: None }),
    })
}

/// The records of one session, read one at a time. A damaged message is `None`.
pub struct Messages {
    database: Database,
    /// The id of each message, and in version 2 its type.
    messages: std::vec::IntoIter<(String, Option<String>)>,
    /// It comes last, so that a session with a title has said something first.
    title: Option<Item>,
}

impl Messages {
    pub fn open(path: &Path, session: &str) -> Result<Self> {
        let database = Database::open(path)?;
        let connection = &database.connection;
        let is_second_version = database.has("session_v2")
            && connection.prepare("SELECT 1 FROM session_v2 WHERE id = ?")?.exists([session])?;
        let (select_session, select_messages) = if is_second_version {
            (
                "SELECT * FROM session_v2 WHERE id = ?",
                "SELECT id, type FROM session_message WHERE session_id = ? ORDER BY seq",
            )
        } else {
            (
                "SELECT * FROM session WHERE id = ?",
                "SELECT id, NULL FROM message WHERE session_id = ? ORDER BY time_created, id",
            )
        };
        let title = connection.query_row(select_session, [session], |row| Ok(row.get::<_, String>("title").ok()))?;
        let title = title.filter(|title| !NO_TITLE.iter().any(|start| title.starts_with(start)));
        let messages: Vec<_> = connection
            .prepare(select_messages)?
            .query_map([session], |row| Ok((row.get(0)?, row.get(1)?)))?
            .collect::<Result<_>>()?;
        Ok(Self { database, messages: messages.into_iter(), title: Item::title(title.as_deref(), false) })
    }
}

impl Iterator for Messages {
    type Item = Result<Option<Record>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.messages.next() {
            Some((id, Some(kind))) => self.database.second_version_record(&id, &kind),
            Some((id, None)) => self.database.first_version_message(&id).map(|message| decode(&message)),
            None => Ok(Some(Record::new(&OPENCODE, String::new(), None, vec![self.title.take()?]))),
        })
    }
}
