//! Texts in, vectors out.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use tokenizers::Tokenizer;

use super::bert::Bert;

/// A vector says little about more than a few sentences, so a longer text gets one for each stretch of this length.
const WINDOW_TOKENS: usize = 62;
const MAX_WINDOWS: usize = 64;
/// A query waits for its vector, so less of it is read.
const MAX_QUERY_WINDOWS: usize = 8;
/// More than those windows can hold.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// With a larger share of unknown tokens, a text is in a language that the model cannot read.
const MAX_UNKNOWN_PCT: usize = 10;
/// Enough rows for the matrix products to run at full speed, and few enough to stay in the processor's cache.
const WINDOWS_AT_ONCE: usize = 8;
/// How many unrelated tokens find the centre, and how far apart they lie in the vocabulary.
const CENTRE_TOKENS: usize = 16;
const CENTRE_STRIDE: usize = 1000;
/// What unrelated sentences still have in common after centring.
const CENTRED_CHANCE_COSINE: f32 = 0.15;

pub struct Model {
    /// Differs between models, but not between copies of one.
    pub id: String,
    tokenizer: Tokenizer,
    unknown: Option<u32>,
    /// The tokens that start and end a text.
    frame: [u32; 2],
    bert: Bert,
    /// What all its vectors share, and each is stripped of. Empty if they need no centring.
    centre: Vec<f32>,
}

impl Model {
    pub fn load(folder: &Path) -> Result<Self> {
        let (bert, tokenizer) = rayon::join(|| Bert::load(folder), || read_tokenizer(&folder.join("tokenizer.json")));
        let bert = bert?;
        let mut tokenizer = tokenizer.context("tokenizer.json")?;
        ensure!(bert.max_tokens() >= WINDOW_TOKENS + 2, "it takes too few tokens at a time");
        tokenizer.with_padding(None).with_truncation(None).map_err(|err| anyhow!(err))?;
        let frame = tokenizer.encode_fast("", true).map_err(|err| anyhow!(err))?.get_ids().try_into();
        let frame = frame.context("its tokenizer does not put one token at each end of a text")?;
        let unknown = ["[UNK]", "<unk>"].into_iter().find_map(|token| tokenizer.token_to_id(token));
        let id = hex::encode(&Sha256::digest(bert.sample()?)[..8]);
        let model = Self { id, tokenizer, unknown, frame, bert, centre: Vec::new() };
        Ok(if model.bert.pools_first { Self { centre: model.find_centre()?, ..model } } else { model })
    }

    /// Models that pool the first token give even unrelated texts a cosine near 0.5, so that everything would be a hit.
    fn find_centre(&self) -> Result<Vec<f32>> {
        let tokens = (1..=CENTRE_TOKENS).map(|step| (step * CENTRE_STRIDE % self.bert.vocabulary_size()) as u32);
        let windows = tokens.map(|token| vec![self.frame[0], token, self.frame[1]]).collect();
        let total = self.encode(&[windows])?.into_iter().flatten().reduce(sum).unwrap_or_default();
        Ok(total.into_iter().map(|value| value / CENTRE_TOKENS as f32).collect())
    }

    /// The cosine that counts as no likeness at all.
    pub fn chance_cosine(&self) -> f32 {
        if self.centre.is_empty() { 0.0 } else { CENTRED_CHANCE_COSINE }
    }

    /// The vectors of each text: none if the model cannot read it.
    ///
    /// A last stretch that is not full is left to the lexical ranking: out of its context it matches by chance.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<Vec<f32>>>> {
        let windows = |text: &&str| {
            let tokens = self.tokens(text)?;
            Ok(self.framed(tokens.chunks_exact(tokens.len().clamp(1, WINDOW_TOKENS)).take(MAX_WINDOWS)))
        };
        self.encode(&texts.iter().map(windows).collect::<Result<Vec<_>>>()?)
    }

    /// One vector for each text, in which all its stretches count alike. `None` if the model cannot read it.
    pub fn embed_whole(&self, texts: &[&str]) -> Result<Vec<Option<Vec<f32>>>> {
        let windows = |text: &&str| Ok(self.framed(self.tokens(text)?.chunks(WINDOW_TOKENS).take(MAX_QUERY_WINDOWS)));
        let vectors = self.encode(&texts.iter().map(windows).collect::<Result<Vec<_>>>()?)?;
        Ok(vectors.into_iter().map(|vectors| vectors.into_iter().map(unit).reduce(sum)).collect())
    }

    /// A vector for each window of each text.
    fn encode(&self, windows: &[Vec<Vec<u32>>]) -> Result<Vec<Vec<Vec<f32>>>> {
        let all: Vec<&[u32]> = windows.iter().flatten().map(Vec::as_slice).collect();
        let mut by_length: Vec<usize> = (0..all.len()).collect();
        by_length.sort_by_key(|index| all[*index].len());
        let alike = by_length.chunk_by(|left, right| all[*left].len() == all[*right].len());
        let batches: Vec<_> = alike.flat_map(|indexes| indexes.chunks(WINDOWS_AT_ONCE)).collect();
        let encode = |batch: &&[usize]| self.bert.encode(&Vec::from_iter(batch.iter().map(|index| all[*index])));
        let encoded = batches.par_iter().map(encode).collect::<Result<Vec<_>>>()?;
        let mut vectors: Vec<_> = by_length.iter().zip(encoded.into_iter().flatten()).collect();
        vectors.sort_by_key(|(index, _)| **index);
        let mut vectors = vectors.into_iter().map(|(_, vector)| self.centred(unit(vector)));
        Ok(windows.iter().map(|windows| vectors.by_ref().take(windows.len()).collect()).collect())
    }

    fn centred(&self, mut vector: Vec<f32>) -> Vec<f32> {
        for (value, centre) in vector.iter_mut().zip(&self.centre) {
            *value -= centre;
        }
        vector
    }

    fn tokens(&self, text: &str) -> Result<Vec<u32>> {
        let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        Ok(self.tokenizer.encode_fast(text, false).map_err(|err| anyhow!(err))?.get_ids().to_vec())
    }

    /// The windows that the model can read, as it takes them.
    fn framed<'a>(&self, windows: impl Iterator<Item = &'a [u32]>) -> Vec<Vec<u32>> {
        let is_readable = |window: &&[u32]| {
            window.iter().filter(|token| Some(**token) == self.unknown).count() * 100 <= window.len() * MAX_UNKNOWN_PCT
        };
        windows.filter(is_readable).map(|window| [&self.frame[..1], window, &self.frame[1..]].concat()).collect()
    }
}

fn sum(left: Vec<f32>, right: Vec<f32>) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left + right).collect()
}

fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    vector.into_iter().map(|value| value / length).collect()
}

fn read_tokenizer(path: &Path) -> Result<Tokenizer> {
    Tokenizer::from_bytes(fs::read(path)?).map_err(|err| anyhow!(err))
}
