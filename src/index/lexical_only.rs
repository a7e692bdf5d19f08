//! Stands in for `semantic` in a build without that feature.

use std::path::Path;

use anyhow::{Result, bail};

use super::ranking::Closeness;
use super::segment::Segment;
use super::{Batch, Query, Source};

type Measure = fn(&[Segment]) -> tantivy::Result<Closeness>;

pub enum Meaning {}

impl Meaning {
    pub fn load(_: &Path) -> Result<Self> {
        bail!(
            "a model is set for recall, but this ctxkit was built without semantic recall\n\
             hint: build it with `--features semantic`, or clear recall.model and CTXKIT_MODEL"
        )
    }

    pub fn model_id(&self) -> &str {
        match *self {}
    }

    pub fn close_pairs(&self, _: &[&str]) -> Result<Vec<(usize, usize)>> {
        match *self {}
    }

    pub fn changes(&self, _: &dyn Source, _: Option<&str>, _: &mut Batch) -> Result<()> {
        match *self {}
    }

    pub fn compare(&self, _: &Query) -> Result<Measure> {
        match *self {}
    }
}
