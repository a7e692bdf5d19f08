//! The finder: `ctxkit search` with no query, at a terminal.

mod draw;
mod list;
mod reader;
mod screen;

use std::time::Duration;

use anyhow::Result;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use self::list::HitList;
use self::reader::Reader;
use self::screen::Screen;
use super::exit::Exit;
use super::resume;
use crate::base::home::Home;
use crate::search::{self, Kind, SearchRequest};
use crate::session::SessionId;

/// How often the hits are renewed while the index is still catching up.
const REFRESH_INTERVAL: Duration = Duration::from_millis(500);

struct Finder<'a> {
    home: &'a Home,
    list: HitList,
    /// The hit that is being read. It covers the list.
    reader: Option<Reader>,
    /// Why the last key did nothing. The next key clears it.
    refusal: Option<String>,
}

/// How the user leaves the finder.
enum Choice {
    Quit,
    Resume(SessionId),
}

/// `request` holds the filters of the command line, which narrow every search.
pub fn run(home: &Home, request: SearchRequest) -> Result<Exit> {
    search::start_indexer(home);
    let finder = Finder { home, list: HitList::new(home, request), reader: None, refusal: None };
    match finder.interact(Screen::open()?)? {
        Choice::Quit => Ok(Exit::Success),
        Choice::Resume(id) => resume::reopen(home, id),
    }
}

impl Finder<'_> {
    fn interact(mut self, mut screen: Screen) -> Result<Choice> {
        loop {
            // Keys that are waiting go first, so that fast typing starts one search and not many.
            if !event::poll(Duration::ZERO)? {
                screen.draw(|frame| draw::finder(frame, &mut self))?;
                if self.list.needs_update() {
                    self.list.update(self.home);
                    continue;
                }
                if self.list.is_partial() && self.reader.is_none() && !event::poll(REFRESH_INTERVAL)? {
                    self.list.search_again();
                    continue;
                }
            }
            if let Event::Key(key) = event::read()?
                && !key.is_release()
                && let Some(choice) = self.press(key)
            {
                return Ok(choice);
            }
        }
    }

    fn press(&mut self, key: KeyEvent) -> Option<Choice> {
        self.refusal = None;
        // Windows reports AltGr, which types a character, as Control with Alt.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, &mut self.reader) {
            (KeyCode::Char('c' | 'd'), _) if is_control => return Some(Choice::Quit),
            (KeyCode::Char('r'), _) if is_control => return self.conversation_to_resume().map(Choice::Resume),
            (KeyCode::Esc | KeyCode::Char('q'), Some(_)) => self.reader = None,
            (code, Some(reader)) => reader.press(code),
            (KeyCode::Esc, None) => return Some(Choice::Quit),
            (KeyCode::Enter, None) => self.read_selected(),
            (code, None) => self.list.press(code, is_control),
        }
        None
    }

    fn read_selected(&mut self) {
        self.list.update(self.home);
        match self.list.selected().map(|hit| Reader::open(self.home, hit)) {
            Some(Ok(reader)) => self.reader = Some(reader),
            Some(Err(err)) => self.refusal = Some(format!("{err:#}")),
            None => {}
        }
    }

    fn conversation_to_resume(&mut self) -> Option<SessionId> {
        self.list.update(self.home);
        let hit = self.list.selected()?;
        if hit.kind != Kind::Conversation {
            self.refusal = Some("Only a conversation can be resumed.".into());
            return None;
        }
        hit.id.parse().ok()
    }
}
