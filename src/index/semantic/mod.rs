//! Recall by meaning. Each document's vectors are kept in the index, so they come and go with it.
//!
//! The column holds a hash of the model and the text, then each vector as signed bytes, eight to a number.

mod bert;
mod model;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use sha2::{Digest, Sha256};
use tantivy::TantivyDocument;
use tantivy::schema::Value;

use self::model::Model;
use super::ranking::Closeness;
use super::schema::{TERMS, VECTORS, VECTORS_NAME};
use super::segment::Segment;
use super::{Batch, Query, Source};

/// Bounds the memory that vectors take before they are packed.
const TEXTS_AT_ONCE: usize = 2000;
/// From this cosine on, two texts are shown for review. Translations of one short fact mostly lie above it.
const SAME_MEANING_COSINE: f32 = 0.7;

#[derive(Clone)]
pub struct Meaning {
    folder: PathBuf,
    model: Arc<Model>,
}

impl Meaning {
    /// A process that searches many times loads its model once.
    pub fn load(folder: &Path) -> Result<Self> {
        static LOADED: Mutex<Option<Meaning>> = Mutex::new(None);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(meaning) = loaded.as_ref().filter(|meaning| meaning.folder == folder) {
            return Ok(meaning.clone());
        }
        let model = Model::load(folder).map_err(|err| failure(folder, err))?;
        Ok(loaded.insert(Self { folder: folder.into(), model: Arc::new(model) }).clone())
    }

    pub fn model_id(&self) -> &str {
        &self.model.id
    }

    pub fn close_pairs(&self, texts: &[&str]) -> Result<Vec<(usize, usize)>> {
        let vectors = self.embed_whole(texts)?.into_iter().enumerate();
        let vectors: Vec<_> = vectors.filter_map(|(index, vector)| Some((index, vector?))).collect();
        let mut pairs = Vec::new();
        for (place, (left, vector)) in vectors.iter().enumerate() {
            let close = vectors[place + 1..].iter().filter(|(_, other)| cosine(vector, other) >= SAME_MEANING_COSINE);
            pairs.extend(close.map(|(right, _)| (*left, *right)));
        }
        Ok(pairs)
    }

    pub fn changes(&self, source: &dyn Source, since: Option<&str>, batch: &mut Batch) -> Result<()> {
        let known = batch.hold(known_vectors);
        source.changes(since, batch)?;
        batch.release(|documents| {
            for some in documents.chunks_mut(TEXTS_AT_ONCE) {
                self.add_vectors(some, &known)?;
            }
            Ok(())
        })
    }

    /// A function that measures each document's cosine with `query`.
    pub fn compare(&self, query: &Query) -> Result<impl Fn(&[Segment]) -> tantivy::Result<Closeness> + use<>> {
        let wanted = self.embed_whole(&[&query.text])?.pop().flatten().unwrap_or_default();
        let chance = self.model.chance_cosine();
        Ok(move |segments: &[Segment]| {
            if wanted.is_empty() {
                return Ok(Closeness::new());
            }
            segments.iter().map(|segment| cosines(segment, &wanted, chance)).collect()
        })
    }

    /// Embeds only new texts: a topic that gains one fact is put again whole.
    fn add_vectors(&self, documents: &mut [TantivyDocument], known: &Known) -> Result<()> {
        let texts: Vec<_> = documents.iter().map(text_of).collect();
        let hashes: Vec<_> = texts.iter().map(|text| self.hash(text)).collect();
        let new = texts.iter().zip(&hashes).filter(|(_, hash)| !known.contains_key(hash));
        let mut embedded = self.embed(&Vec::from_iter(new.map(|(text, _)| *text)))?.into_iter();
        for (document, hash) in documents.iter_mut().zip(hashes) {
            let numbers: Vec<u64> = match known.get(&hash) {
                Some((column, doc)) => column.values_for_doc(*doc).skip(1).collect(),
                None => embedded.next().iter().flatten().flat_map(|vector| pack(vector)).collect(),
            };
            for number in [hash].into_iter().chain(numbers) {
                document.add_u64(VECTORS, number);
            }
        }
        Ok(())
    }

    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<Vec<f32>>>> {
        self.model.embed(texts).map_err(|err| failure(&self.folder, err))
    }

    /// One packed vector for each text that the model can read.
    fn embed_whole(&self, texts: &[&str]) -> Result<Vec<Option<Vec<u64>>>> {
        let vectors = self.model.embed_whole(texts).map_err(|err| failure(&self.folder, err))?;
        Ok(vectors.iter().map(|vector| vector.as_deref().map(pack)).collect())
    }

    fn hash(&self, text: &str) -> u64 {
        let digest = Sha256::new().chain_update(&self.model.id).chain_update(text).finalize();
        u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }
}

/// Where the index already has the vectors for a hash.
type Known = HashMap<u64, (Arc<tantivy::columnar::Column<u64>>, tantivy::DocId)>;

fn known_vectors(segments: &[Segment]) -> tantivy::Result<Known> {
    let mut known = Known::new();
    for segment in segments {
        let column = Arc::new(segment.reader.fast_fields().u64(VECTORS_NAME)?);
        known.extend((0..segment.reader.max_doc()).filter_map(|doc| Some((column.first(doc)?, (column.clone(), doc)))));
    }
    Ok(known)
}

fn text_of(document: &TantivyDocument) -> &str {
    document.get_first(TERMS).and_then(|value| value.as_str()).unwrap_or_default()
}

fn pack(vector: &[f32]) -> Vec<u64> {
    let scale = 127.0 / vector.iter().fold(f32::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
    let byte = |index: usize| vector.get(index).map_or(0, |value| (value * scale).round() as i8).cast_unsigned();
    let number = |start: usize| u64::from_le_bytes(std::array::from_fn(|offset| byte(start + offset)));
    (0..vector.len()).step_by(8).map(number).collect()
}

/// A document is as close as its closest vector, on a scale where `chance` is 0.
fn cosines(segment: &Segment, wanted: &[u64], chance: f32) -> tantivy::Result<Vec<f32>> {
    let column = segment.reader.fast_fields().u64(VECTORS_NAME)?;
    let wanted_square = dot(wanted, wanted);
    let mut numbers = Vec::new();
    let closeness = |doc| {
        numbers.clear();
        numbers.extend(column.values_for_doc(doc).skip(1));
        let cosine = |vector: &[u64]| dot(vector, wanted) / (dot(vector, vector) * wanted_square).sqrt();
        (numbers.chunks_exact(wanted.len()).map(cosine).fold(chance, f32::max) - chance) / (1.0 - chance)
    };
    Ok((0..segment.reader.max_doc()).map(closeness).collect())
}

fn cosine(left: &[u64], right: &[u64]) -> f32 {
    dot(left, right) / (dot(left, left) * dot(right, right)).sqrt()
}

fn dot(left: &[u64], right: &[u64]) -> f32 {
    let eight = |(left, right): (&u64, &u64)| -> i32 {
        let pairs = left.to_le_bytes().into_iter().zip(right.to_le_bytes());
        pairs.map(|(left, right)| i32::from(left.cast_signed()) * i32::from(right.cast_signed())).sum()
    };
    left.iter().zip(right).map(eight).sum::<i32>() as f32
}

fn failure(folder: &Path, cause: anyhow::Error) -> anyhow::Error {
    anyhow!(
        "cannot use the model in {}: {cause:#}\n\
         hint: recall.model names a folder with config.json, tokenizer.json, model.safetensors and 1_Pooling/config.json",
        folder.display()
    )
}
