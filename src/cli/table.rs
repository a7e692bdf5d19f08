//! Rows of figures in columns.

use console::{Alignment, measure_text_width, pad_str};

use super::terminal::{human_bytes, one_line};

/// Headings, then rows. The first column holds names, and the others figures.
pub struct Table<const COLUMNS: usize> {
    rows: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub fn new(headings: [&str; COLUMNS]) -> Self {
        Self { rows: vec![headings.map(String::from)] }
    }

    pub fn add(&mut self, row: [String; COLUMNS]) {
        self.rows.push(row.map(|cell| one_line(&cell)));
    }

    /// The line of headings, then one for each row. All are equally wide.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(); self.rows.len()];
        for column in 0..COLUMNS {
            let width = self.rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
            let (gap, alignment) = if column == 0 { ("", Alignment::Left) } else { ("  ", Alignment::Right) };
            for (line, row) in lines.iter_mut().zip(&self.rows) {
                line.push_str(gap);
                line.push_str(&pad_str(&row[column], width, alignment, None));
            }
        }
        lines
    }
}

pub fn size(bytes: u64) -> String {
    human_bytes(bytes.try_into().unwrap_or(i64::MAX))
}

/// A small sum has more digits, so that it does not show as nothing.
pub fn dollars(usd: f64) -> String {
    if usd < 0.1 { format!("${usd:.4}") } else { format!("${usd:.2}") }
}
