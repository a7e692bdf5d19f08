//! What an index mirrors.

use anyhow::Result;

use super::Batch;
use super::semantic::Meaning;

pub trait Source {
    /// A short text that changes whenever the content does. Every search asks for it, so it must be cheap.
    fn state(&self) -> Result<String>;

    /// Whether an index that has reached `state` lacks nothing. A source that names its own states tells them apart here.
    fn is_at(&self, state: &str) -> Result<bool> {
        Ok(self.state()? == state)
    }

    /// Tells `batch` what changed after the state `since`, or everything if there is none. What was removed, it must
    /// tell at once. The rest can wait for the next batch when this one is full.
    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()>;
}

/// A searcher may borrow its source, or share it through an `Rc`.
impl<P: std::ops::Deref<Target: Source>> Source for P {
    fn state(&self) -> Result<String> {
        (**self).state()
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        (**self).is_at(state)
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        (**self).changes(since, batch)
    }
}

/// A source whose documents get vectors, if a model is set.
pub struct WithMeaning<'a> {
    pub source: Box<dyn Source + 'a>,
    pub meaning: Option<Meaning>,
}

impl WithMeaning<'_> {
    /// What each state starts with, so that an index without this model's vectors is not taken for current.
    fn mark(&self) -> String {
        format!("[{}]", self.meaning.as_ref().map_or("", Meaning::model_id))
    }
}

impl Source for WithMeaning<'_> {
    fn state(&self) -> Result<String> {
        Ok(self.mark() + &self.source.state()?)
    }

    fn is_at(&self, state: &str) -> Result<bool> {
        match state.strip_prefix(&self.mark()) {
            Some(state) => self.source.is_at(state),
            None => Ok(false),
        }
    }

    fn changes(&self, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let since = since.and_then(|state| state.strip_prefix(&self.mark()));
        if since.is_none() {
            batch.clear();
        }
        match &self.meaning {
            Some(meaning) => meaning.changes(&*self.source, since, batch)?,
            None => self.source.changes(since, batch)?,
        }
        batch.outcome.state = batch.outcome.state.take().map(|state| self.mark() + &state);
        Ok(())
    }
}
