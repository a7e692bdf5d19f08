//! Texts in, unit vectors out.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ndarray::Array1;
use sha2::{Digest, Sha256};
use tokenizers::Tokenizer;

use super::bert::Bert;
use super::weights::Weights;

/// A vector says little about more than a few sentences, so a longer text gets one for each stretch of this length.
const WINDOW_TOKENS: usize = 62;
const MAX_WINDOWS: usize = 64;
/// More than those windows can hold.
const MAX_TEXT_BYTES: usize = 64 << 10;
/// With a larger share of unknown tokens, a text is in a language that the model cannot read.
const MAX_UNKNOWN_PCT: usize = 10;
/// Enough rows for the matrix products to run at full speed, and few enough to stay in the processor's cache.
const WINDOWS_AT_ONCE: usize = 16;

pub struct Model {
    /// Differs between models, but not between copies of one.
    pub id: String,
    tokenizer: Tokenizer,
    unknown: Option<u32>,
    /// The tokens that start and end a text.
    frame: [u32; 2],
    bert: Bert,
}

impl Model {
    pub fn load(folder: &Path) -> Result<Self> {
        let read = |name: &'static str| fs::read(folder.join(name)).context(name);
        let shape = serde_json::from_slice(&read("config.json")?).context("config.json")?;
        let weights = Weights::open(&folder.join("model.safetensors")).context("model.safetensors")?;
        let bert = Bert::new(shape, weights)?;
        ensure!(bert.shape.max_position_embeddings >= WINDOW_TOKENS + 2, "it takes too few tokens at a time");
        let mut tokenizer =
            Tokenizer::from_bytes(read("tokenizer.json")?).map_err(|err| anyhow!("tokenizer.json: {err}"))?;
        tokenizer.with_padding(None).with_truncation(None).map_err(|err| anyhow!(err))?;
        let frame = tokenizer.encode_fast("", true).map_err(|err| anyhow!(err))?.get_ids().try_into();
        let frame = frame.context("its tokenizer does not put one token at each end of a text")?;
        let unknown = ["[UNK]", "<unk>"].into_iter().find_map(|token| tokenizer.token_to_id(token));
        Ok(Self { id: hex::encode(&Sha256::digest(bert.sample())[..8]), tokenizer, unknown, frame, bert })
    }

    /// The vectors of each text: none if the model cannot read it.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<Array1<f32>>>> {
        let windows = texts.iter().map(|text| self.windows(text)).collect::<Result<Vec<_>>>()?;
        let all: Vec<&[u32]> = windows.iter().flatten().map(Vec::as_slice).collect();
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        let encode = |share: &[&[u32]]| -> Result<Vec<_>> {
            Ok(share.chunks(WINDOWS_AT_ONCE).map(|batch| self.bert.encode(batch)).collect::<Result<Vec<_>>>()?.concat())
        };
        let shares = std::thread::scope(|scope| {
            let shares = all.chunks(all.len().div_ceil(threads).max(WINDOWS_AT_ONCE));
            let running: Vec<_> = shares.map(|share| scope.spawn(move || encode(share))).collect();
            running
                .into_iter()
                .map(|thread| thread.join().map_err(|_| anyhow!("it crashed"))?)
                .collect::<Result<Vec<_>>>()
        })?;
        let mut vectors = shares.into_iter().flatten().map(|vector| &vector / vector.dot(&vector).sqrt());
        Ok(windows.iter().map(|windows| vectors.by_ref().take(windows.len()).collect()).collect())
    }

    /// A last stretch that is not full is left to the lexical ranking: out of its context it matches by chance.
    fn windows(&self, text: &str) -> Result<Vec<Vec<u32>>> {
        let text = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let encoding = self.tokenizer.encode_fast(text, false).map_err(|err| anyhow!(err))?;
        let tokens = encoding.get_ids();
        let is_readable = |window: &&[u32]| {
            window.iter().filter(|token| Some(**token) == self.unknown).count() * 100 <= window.len() * MAX_UNKNOWN_PCT
        };
        let windows = tokens.chunks_exact(tokens.len().clamp(1, WINDOW_TOKENS)).take(MAX_WINDOWS).filter(is_readable);
        Ok(windows.map(|window| [&self.frame[..1], window, &self.frame[1..]].concat()).collect())
    }
}
