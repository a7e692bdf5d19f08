//! Secrets, and the analysis behind recall. An input is a text and a query.

use super::parts;
use crate::index::{Query, similarity};
use crate::secrets;

pub fn text(data: &[u8]) {
    let input = String::from_utf8_lossy(data);
    let [text, query] = parts(&input);
    check_secrets(text);
    check_recall(text, query);
}

fn check_secrets(text: &str) {
    let lines = |text: &str| text.matches('\n').count();
    assert_eq!(lines(&secrets::mask(text)), lines(text), "masking moved lines");
    assert!(secrets::mask_prose(text) == text || secrets::contains(text), "masked, but not filtered");
    let mut stream = secrets::Survey::new([]).finish();
    assert_eq!(lines(&(stream.push(text) + &stream.finish())), lines(text), "publishing moved lines");
}

fn check_recall(text: &str, query: &str) {
    let whole = Query::new(text);
    let query = Query::new(query);
    assert!((0.0..=1.0).contains(&similarity(&whole, &query)));
    for line in query.matching_lines(text, 3).into_iter().chain(whole.matching_lines(text, 3)) {
        let original = text.lines().nth(line.number as usize - 1).unwrap();
        assert!(original.contains(line.text.trim_matches('…')), "an excerpt is made up");
        assert_eq!(line.pieces().into_iter().map(|(piece, _)| piece).collect::<String>(), line.text);
    }
}
