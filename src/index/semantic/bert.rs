//! candle's BERT encoder, pooled as the model's folder says. XLM-RoBERTa is the same encoder with other positions.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use candle_core::safetensors::{Load, MmapedSafetensors};
use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config};

const VOCABULARY: &str = "embeddings.word_embeddings.weight";
const POSITIONS: &str = "embeddings.position_embeddings.weight";
const POOLING_FILE: &str = "1_Pooling/config.json";
/// Every model has this tensor, and training changes it.
const TELLTALE: &str = "encoder.layer.0.output.dense.bias";

pub struct Bert {
    config: Config,
    /// Whether the first token's state stands for the text, in place of the mean of all.
    pub pools_first: bool,
    file: MmapedSafetensors,
    /// The vocabulary stays in the file. It is most of a model, up to 400 MB, and a query needs a few of its rows.
    vocabulary_name: String,
    other_tensors: HashMap<String, Tensor>,
}

impl Bert {
    pub fn load(folder: &Path) -> Result<Self> {
        // Batches run side by side. Their matrix products are too small to be worth splitting as well.
        gemm::set_threading_threshold(usize::MAX);
        let mut config = read_config(&folder.join("config.json")).context("config.json")?;
        let is_roberta = config.model_type.as_deref() != Some("bert");
        // Three files have always been enough for a BERT model.
        let has_pooling = is_roberta || folder.join(POOLING_FILE).exists();
        let pools_first = has_pooling && pools_first(&folder.join(POOLING_FILE)).context(POOLING_FILE)?;
        // SAFETY: nothing here writes to a model's files, and downloaders replace them by renaming.
        let file = unsafe { MmapedSafetensors::new(folder.join("model.safetensors")) }
            .context("model.safetensors is missing, cut short or not in the safetensors format")?;
        let mut vocabulary_name = None;
        let mut other_tensors = HashMap::new();
        for (name, tensor) in file.tensors() {
            match name.trim_start_matches("bert.").trim_start_matches("roberta.") {
                VOCABULARY => vocabulary_name = Some(name),
                short => drop(other_tensors.insert(short.to_owned(), tensor.load(&Device::Cpu)?.to_dtype(DType::F32)?)),
            }
        }
        let vocabulary_name = vocabulary_name.context("model.safetensors has no word embeddings")?;
        if is_roberta && let Some(positions) = other_tensors.get_mut(POSITIONS) {
            // Its first position is the one after the padding token's number.
            let first = config.pad_token_id.saturating_add(1);
            config.max_position_embeddings = config.max_position_embeddings.saturating_sub(first);
            *positions = positions.narrow(0, first, config.max_position_embeddings)?;
        }
        Ok(Self { config, pools_first, file, vocabulary_name, other_tensors })
    }

    pub fn max_tokens(&self) -> usize {
        self.config.max_position_embeddings
    }

    pub fn vocabulary_size(&self) -> usize {
        self.config.vocab_size.max(1)
    }

    /// Some of the weights and the pooling, which tell this model from another.
    pub fn sample(&self) -> Result<Vec<u8>> {
        let tensor = self.other_tensors.get(TELLTALE).context("model.safetensors has no layers")?;
        let weights = tensor.to_vec1::<f32>()?.into_iter().flat_map(f32::to_le_bytes);
        Ok(weights.chain([self.pools_first.into()]).collect())
    }

    /// One vector for each list of token ids. The lists are of one length, so that no work goes into padding.
    pub fn encode(&self, texts: &[&[u32]]) -> Result<Vec<Vec<f32>>> {
        // The model gets a vocabulary of just these tokens, in their order.
        let tokens = texts.concat();
        let mut tensors = self.other_tensors.clone();
        tensors.insert(VOCABULARY.into(), self.vocabulary_rows(&tokens)?);
        let config = Config { vocab_size: tokens.len(), ..self.config.clone() };
        let model = BertModel::load(VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu), &config)?;
        let rows = Tensor::arange(0, u32::try_from(tokens.len())?, &Device::Cpu)?.reshape((texts.len(), ()))?;
        let states = model.forward(&rows, &rows.zeros_like()?, None)?;
        Ok(if self.pools_first { states.get_on_dim(1, 0) } else { states.mean(1) }?.to_vec2()?)
    }

    fn vocabulary_rows(&self, tokens: &[u32]) -> Result<Tensor> {
        let vocabulary = self.file.get(&self.vocabulary_name)?;
        let width = self.config.hidden_size;
        let dtype = DType::try_from(vocabulary.dtype())?;
        ensure!(vocabulary.shape().last() == Some(&width), "its word embeddings are not as wide as config.json says");
        let row = |token: &u32| vocabulary.data().chunks_exact(width * dtype.size_in_bytes()).nth(*token as usize);
        let rows = tokens.iter().map(row).collect::<Option<Vec<_>>>().context("its tokenizer is another model's")?;
        Ok(Tensor::from_raw_buffer(&rows.concat(), dtype, &[tokens.len(), width], &Device::Cpu)?
            .to_dtype(DType::F32)?)
    }
}

fn read_config(path: &Path) -> Result<Config> {
    let config: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    let kind = &config["model_type"];
    ensure!(kind == "bert" || kind == "xlm-roberta", "only BERT and XLM-RoBERTa models are supported, not {kind}");
    let config: Config = serde_json::from_value(config)?;
    let width = config.hidden_size;
    ensure!(width > 0 && width.is_multiple_of(config.num_attention_heads), "its heads do not divide its width");
    Ok(config)
}

fn pools_first(path: &Path) -> Result<bool> {
    let pooling: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
    let is_first = pooling["pooling_mode_cls_token"] == true;
    let is_mean = pooling["pooling_mode_mean_tokens"] == true;
    ensure!(is_first != is_mean, "only pooling by the first token or by the mean is supported");
    Ok(is_first)
}
