//! A `model.safetensors` file: the length of a JSON header, that header, then the tensors.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use ndarray::{Array1, Array2};
use serde::Deserialize;
use serde_json::Value;

const MAX_HEADER_BYTES: u64 = 100_000_000;

#[derive(Deserialize)]
struct Tensor {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: (u64, u64),
}

/// Reads on demand: most of a model is its vocabulary, of which a query needs a few rows.
pub struct Weights {
    file: Mutex<File>,
    data_start: u64,
    header: HashMap<String, Value>,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= MAX_HEADER_BYTES, "it is not in the safetensors format");
        let header = serde_json::from_reader(std::io::BufReader::new((&file).take(length)))?;
        Ok(Self { file: Mutex::new(file), data_start: 8 + length, header })
    }

    pub fn vector(&self, name: &str, length: usize) -> Result<Array1<f32>> {
        Ok(self.floats(self.locate(name, &[length])?, length)?.into())
    }

    pub fn matrix(&self, name: &str, rows: usize, columns: usize) -> Result<Array2<f32>> {
        Ok(Array2::from_shape_vec((rows, columns), self.floats(self.locate(name, &[rows, columns])?, rows * columns)?)?)
    }

    /// Some rows of a matrix, in the order asked for.
    pub fn rows(&self, name: &str, shape: [usize; 2], wanted: &[u32]) -> Result<Array2<f32>> {
        let (start, mut values) = (self.locate(name, &shape)?, Vec::new());
        for &row in wanted {
            ensure!((row as usize) < shape[0], "{name} has no row {row}");
            values.extend(self.floats(start + u64::from(row) * shape[1] as u64 * 4, shape[1])?);
        }
        Ok(Array2::from_shape_vec((wanted.len(), shape[1]), values)?)
    }

    /// Where the tensor starts in the file.
    fn locate(&self, name: &str, shape: &[usize]) -> Result<u64> {
        let entry = self.header.get(name).or_else(|| self.header.get(&format!("bert.{name}")));
        let tensor = Tensor::deserialize(entry.with_context(|| format!("it has no tensor {name}"))?)?;
        ensure!(tensor.dtype == "F32" && tensor.shape == shape, "its tensor {name} is not F32 of shape {shape:?}");
        Ok(self.data_start.saturating_add(tensor.data_offsets.0))
    }

    fn floats(&self, start: u64, count: usize) -> Result<Vec<f32>> {
        let mut file = self.file.lock().map_err(|_| anyhow!("another thread failed while reading it"))?;
        file.seek(SeekFrom::Start(start))?;
        let mut bytes = Vec::new();
        (&*file).take(count as u64 * 4).read_to_end(&mut bytes)?;
        ensure!(bytes.len() == count * 4, "it is cut short");
        Ok(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect())
    }
}
