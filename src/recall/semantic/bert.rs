//! A BERT encoder with mean pooling, as the sentence-transformers models are.

use anyhow::{Result, ensure};
use ndarray::{Array1, Array2, ArrayView2, Axis, s};
use serde::Deserialize;

use super::weights::Weights;

/// A model's `config.json`.
#[derive(Deserialize)]
pub struct Shape {
    model_type: String,
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    pub max_position_embeddings: usize,
    type_vocab_size: usize,
    vocab_size: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    pub shape: Shape,
    weights: Weights,
    /// With the first token type added.
    positions: Array2<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: Norm,
    expand: Linear,
    contract: Linear,
    output_norm: Norm,
}

struct Linear {
    weight: Array2<f32>,
    bias: Array1<f32>,
}

struct Norm {
    weight: Array1<f32>,
    bias: Array1<f32>,
    epsilon: f32,
}

impl Bert {
    pub fn new(shape: Shape, weights: Weights) -> Result<Self> {
        ensure!(shape.model_type == "bert" && shape.hidden_act == "gelu", "only BERT models with GELU are supported");
        let (width, inner) = (shape.hidden_size, shape.intermediate_size);
        ensure!(width > 0 && width.is_multiple_of(shape.num_attention_heads), "its heads do not divide its width");
        let linear = |name: &str, outputs, inputs| -> Result<Linear> {
            let weight = weights.matrix(&format!("{name}.weight"), outputs, inputs)?;
            Ok(Linear { weight, bias: weights.vector(&format!("{name}.bias"), outputs)? })
        };
        let norm = |name: &str| -> Result<Norm> {
            let part = |part| weights.vector(&format!("{name}.LayerNorm.{part}"), width);
            Ok(Norm { weight: part("weight")?, bias: part("bias")?, epsilon: shape.layer_norm_eps })
        };
        let layer = |number| -> Result<Layer> {
            let name = |part| format!("encoder.layer.{number}.{part}");
            Ok(Layer {
                query: linear(&name("attention.self.query"), width, width)?,
                key: linear(&name("attention.self.key"), width, width)?,
                value: linear(&name("attention.self.value"), width, width)?,
                attention_output: linear(&name("attention.output.dense"), width, width)?,
                attention_norm: norm(&name("attention.output"))?,
                expand: linear(&name("intermediate.dense"), inner, width)?,
                contract: linear(&name("output.dense"), width, inner)?,
                output_norm: norm(&name("output"))?,
            })
        };
        let layers = (0..shape.num_hidden_layers).map(layer).collect::<Result<_>>()?;
        let positions =
            weights.matrix("embeddings.position_embeddings.weight", shape.max_position_embeddings, width)?
                + weights.rows("embeddings.token_type_embeddings.weight", [shape.type_vocab_size, width], &[0])?;
        Ok(Self { norm: norm("embeddings")?, layers, positions, shape, weights })
    }

    /// Some of the weights, which tell this model from another.
    pub fn sample(&self) -> Vec<u8> {
        let biases = self.layers.iter().flat_map(|layer| &layer.contract.bias);
        biases.chain(&self.norm.weight).flat_map(|value| value.to_le_bytes()).collect()
    }

    /// One vector for each list of token ids, which is neither empty nor longer than the model's positions.
    ///
    /// The texts are laid end to end in one matrix, so that no work goes into padding.
    pub fn encode(&self, texts: &[&[u32]]) -> Result<Vec<Array1<f32>>> {
        let mut end = 0;
        let mut span = |text: &&[u32]| {
            end += text.len();
            end - text.len()..end
        };
        let spans: Vec<_> = texts.iter().map(&mut span).collect();
        let vocabulary = [self.shape.vocab_size, self.shape.hidden_size];
        let mut states = self.weights.rows("embeddings.word_embeddings.weight", vocabulary, &texts.concat())?;
        for span in &spans {
            states.slice_mut(s![span.clone(), ..]).scaled_add(1.0, &self.positions.slice(s![..span.len(), ..]));
        }
        states = self.norm.apply(states);
        let head_width = self.shape.hidden_size / self.shape.num_attention_heads;
        for layer in &self.layers {
            let [queries, keys, values] = [&layer.query, &layer.key, &layer.value].map(|linear| linear.apply(&states));
            let mut mixed = Array2::zeros(states.raw_dim());
            for span in &spans {
                for head in (0..self.shape.hidden_size).step_by(head_width) {
                    let part = s![span.clone(), head..head + head_width];
                    mixed.slice_mut(part).assign(&attend(queries.slice(part), keys.slice(part), values.slice(part)));
                }
            }
            states = layer.attention_norm.apply(layer.attention_output.apply(&mixed) + states);
            let expanded = layer.expand.apply(&states).mapv_into(gelu);
            states = layer.output_norm.apply(layer.contract.apply(&expanded) + states);
        }
        Ok(spans
            .into_iter()
            .map(|span| states.slice(s![span.clone(), ..]).sum_axis(Axis(0)) / span.len() as f32)
            .collect())
    }
}

impl Linear {
    fn apply(&self, input: &Array2<f32>) -> Array2<f32> {
        input.dot(&self.weight.t()) + &self.bias
    }
}

impl Norm {
    fn apply(&self, mut states: Array2<f32>) -> Array2<f32> {
        for mut row in states.rows_mut() {
            let width = row.len() as f32;
            row -= row.sum() / width;
            row *= (row.dot(&row) / width + self.epsilon).sqrt().recip();
        }
        states * &self.weight + &self.bias
    }
}

fn attend(queries: ArrayView2<f32>, keys: ArrayView2<f32>, values: ArrayView2<f32>) -> Array2<f32> {
    let scale = (queries.ncols() as f32).sqrt().recip();
    let mut shares = queries.dot(&keys.t());
    for mut row in shares.rows_mut() {
        let highest = row.fold(f32::MIN, |highest, score| highest.max(*score));
        // The floor keeps the shares clear of subnormal numbers, which are slow to multiply.
        row.mapv_inplace(|score| ((score - highest) * scale).max(-40.0).exp());
        row *= row.sum().recip();
    }
    shares.dot(&values)
}

/// With the error function of Abramowitz and Stegun 7.1.28, which is within 3e-7 and needs no exponential.
fn gelu(x: f32) -> f32 {
    const COEFFICIENTS: [f32; 7] =
        [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
    let scaled = (x.abs() * std::f32::consts::FRAC_1_SQRT_2).min(6.0);
    let polynomial = COEFFICIENTS.iter().fold(0.0, |sum, coefficient| sum * scaled + coefficient);
    0.5 * (x + x.abs() * (1.0 - polynomial.powi(-16)))
}
