//! Facts that say the same in other words or another language. Only a semantic model finds them, and only
//! the user can tell which to keep, so a dream notes them for review.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::base::files;
use crate::base::home::Home;
use crate::index;
use crate::memory::store::{Folder, SIMILAR_FILE};

/// Of the newest facts. Each costs the model a pass.
const MAX_FACTS: usize = 500;
const MAX_FACT_BYTES: usize = 600;

/// The pairs that a dream found. It is a cache, and holds only ids.
#[derive(Default, Serialize, Deserialize)]
pub struct SimilarFacts {
    compared: Vec<String>,
    /// The newer fact, then the older.
    pub pairs: Vec<(String, String)>,
}

impl SimilarFacts {
    pub fn load(folder: &Folder) -> Self {
        serde_json::from_slice(&std::fs::read(folder.path.join(SIMILAR_FILE)).unwrap_or_default()).unwrap_or_default()
    }

    /// Returns how many pairs are new.
    pub fn refresh(home: &Home, folder: &Folder) -> Result<usize> {
        if index::model_folder(home)?.is_none() {
            return Ok(0);
        }
        let mut facts: Vec<_> = folder.facts()?.into_iter().map(|(_, fact)| fact).collect();
        facts.retain(|fact| fact.given_id.is_none() && fact.text.len() <= MAX_FACT_BYTES);
        facts.sort_by_cached_key(|fact| Reverse(fact.recency()));
        facts.truncate(MAX_FACTS);
        let known = Self::load(folder);
        let compared: Vec<_> = facts.iter().map(|fact| fact.id()).collect();
        if compared == known.compared {
            return Ok(0);
        }
        let mut close = index::close_pairs(home, &facts.iter().map(|fact| &*fact.text).collect::<Vec<_>>())?;
        // A model hardly notices a number, and facts that differ in one are different facts.
        close.retain(|(newer, older)| numbers_in(&facts[*newer].text) == numbers_in(&facts[*older].text));
        let pairs: Vec<_> =
            close.into_iter().map(|(newer, older)| (compared[newer].clone(), compared[older].clone())).collect();
        let new = pairs.iter().filter(|pair| !known.pairs.contains(pair)).count();
        files::replace_file(&folder.path.join(SIMILAR_FILE), &serde_json::to_vec(&Self { compared, pairs })?)?;
        Ok(new)
    }
}

fn numbers_in(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect()
}
