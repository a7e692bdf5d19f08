//! Saved outputs and the sampler. An input is a byte that picks a check, a number, and the bytes.

use std::io::{self, Read};

use encoding_rs::UTF_8;

use super::file_holding;
use crate::base::home::Home;
use crate::compress::Sampler;
use crate::outputs::{Origin, Store};

const ID: &str = "o0123456789ab";
/// More than the sampler keeps of an input's end, where a line weighs 16 bytes more than its text.
const SAMPLED_WEIGHT: usize = 1_300_000;

pub fn outputs(data: &[u8]) {
    let Some((&[choice, number], bytes)) = data.split_first_chunk() else { return };
    match choice % 4 {
        0 => read_damaged(bytes, number),
        1 => read_damaged(&with_index(bytes), number),
        2 => check_round_trip(bytes, number),
        _ => check_sampler(bytes, number),
    }
}

/// Two sound frames, and then `index`.
fn with_index(index: &[u8]) -> Vec<u8> {
    let frame = zstd::bulk::compress(b"one\ntwo\n", 1).unwrap();
    [&frame, &frame, index, &(index.len() as u32).to_le_bytes()].concat()
}

fn read_damaged(file: &[u8], line: u8) {
    let (dir, _) = file_holding(&format!("outputs/{ID}.zst"), file);
    if let Ok(output) = Store::new(&Home::at(dir.path())).open(ID.parse().unwrap()) {
        let _ = output.text_from(line.into()).and_then(|text| io::copy(&mut text.take(1 << 20), &mut io::sink()));
    }
}

fn check_round_trip(bytes: &[u8], number: u8) {
    let dir = tempfile::tempdir().unwrap();
    let store = Store::new(&Home::at(dir.path()));
    let mut writer = store.writer(UTF_8).unwrap();
    bytes.chunks(bytes.len() / 8 + 1).for_each(|frame| writer.append(frame).unwrap());
    let output = store.open(store.commit(&mut writer, &Origin::default()).unwrap()).unwrap();
    let lines: Vec<_> = bytes.split_inclusive(|byte| *byte == b'\n').collect();
    assert_eq!(output.lines(), lines.len() as u64);
    let skipped = usize::from(number) % lines.len().max(1);
    let mut read = Vec::new();
    output.text_from(skipped as u64 + 1).unwrap().read_to_end(&mut read).unwrap();
    assert_eq!(read, lines[skipped..].concat());
}

/// Each excerpt is the lines that it says it is, in order, and the input's ends are there.
fn check_sampler(piece: &[u8], number: u8) {
    let piece = [piece, b"\n"].concat();
    let lines: Vec<_> = piece.split_inclusive(|byte| *byte == b'\n').collect();
    let repeats = SAMPLED_WEIGHT / (piece.len() + 16 * lines.len()) + 1;
    let mut sampler = Sampler::new(256);
    piece.repeat(repeats).chunks(usize::from(number) * 200 + 1000).for_each(|chunk| sampler.push(chunk));
    let mut next_line = 0;
    for excerpt in sampler.finish() {
        let first = excerpt.first_line as usize - 1;
        assert!(first >= next_line && (next_line > 0 || first == 0), "excerpts are out of order");
        let kept = excerpt.bytes.split_inclusive(|byte| *byte == b'\n').next();
        assert!(kept.is_none_or(|kept| kept == lines[first % lines.len()]), "line {first} is another");
        next_line = first + memchr::memchr_iter(b'\n', &excerpt.bytes).count();
    }
    assert_eq!(next_line, lines.len() * repeats);
}
