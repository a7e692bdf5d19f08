//! The ids that wait to be indexed.

use std::collections::HashSet;
use std::fmt::{Display, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The last one in is the first one out. It is one string, since every search parses it and it may hold a whole store.
#[derive(Default, Serialize, Deserialize)]
pub struct Waiting(String);

impl Waiting {
    pub fn push(&mut self, id: impl Display) {
        let _ = write!(self.0, " {id}");
    }

    pub fn pop<Id: FromStr>(&mut self) -> Option<Id> {
        self.0.split_off(self.0.rfind(' ')?).trim_start().parse().ok()
    }

    pub fn len(&self) -> usize {
        self.0.matches(' ').count()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn remove(&mut self, ids: &HashSet<String>) {
        self.0 = self.0.split_whitespace().filter(|id| !ids.contains(*id)).flat_map(|id| [" ", id]).collect();
    }
}
