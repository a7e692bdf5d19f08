//! Sizes as people write them: `8000`, `8k`, `1.5MB`, `64KiB`.

use std::ops::RangeInclusive;

/// `k`, `M` and `G` are decimal, as in the sizes that ctxkit prints.
const UNITS: [(&str, f64); 7] =
    [("", 1.0), ("k", 1e3), ("m", 1e6), ("g", 1e9), ("ki", 1024.0), ("mi", 1_048_576.0), ("gi", 1_073_741_824.0)];

pub fn parse(text: &str) -> Option<usize> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix('b').unwrap_or(unit);
    let (number, (_, factor)) = (number.trim_end().parse::<f64>().ok()?, UNITS.iter().find(|(name, _)| *name == unit)?);
    (number >= 0.0 && (number.fract() == 0.0 || !unit.is_empty())).then(|| (number * factor).round() as usize)
}

/// For `#[arg(value_parser = size::within(RANGE))]`.
pub fn within(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone + Send + Sync {
    move |text| match parse(text) {
        Some(size) if range.contains(&size) => Ok(size),
        Some(_) => Err(format!("expected a size from {} to {}", range.start(), range.end())),
        None => Err("expected a size such as 8000, 8k or 2MiB".into()),
    }
}
