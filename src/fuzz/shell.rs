//! The shell parser and the rewrite. An input is a script.

use crate::rewrite::{PREFIX, Settings, rewrite};
use crate::shell::{self, WRAPPER};

pub fn shell(data: &[u8]) {
    let script = String::from_utf8_lossy(data);
    shell::producers(&script);
    shell::producers_of_plain_words(&script);
    shell::switches_off(&script);
    shell::mentions(&script, &["make test".into()]);
    let settings = Settings::default();
    let first = rewrite(&script, &settings);
    let Some(rewritten) = first.rewritten else { return };
    assert_eq!(rewritten.replace(PREFIX, ""), script.replace(PREFIX, ""), "another byte changed");
    assert_eq!(rewrite(&rewritten, &settings).rewritten, None, "wrapped twice");
    let Ok(after) = shell::parse(&rewritten) else {
        return assert!(rewritten.len() > shell::MAX_COMMAND_BYTES, "no longer parses: {rewritten:?}");
    };
    let before = shell::parse(&script).unwrap();
    assert_eq!(before.len(), after.len());
    for ((before, after), decision) in before.iter().zip(&after).zip(&first.commands) {
        let prefix = if decision.reason.is_none() { &[WRAPPER, "--"][..] } else { &[] };
        let expected = prefix.iter().copied().chain(before.words.iter().map(String::as_str));
        assert!(expected.eq(&after.words), "another command runs: {rewritten:?}");
    }
}
