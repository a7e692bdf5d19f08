//! A host's files, of any bytes. An input is a byte that picks one, then a patch file or a session log.

use std::path::PathBuf;

use yaml_rust2::Yaml;

use super::{file_holding, replayed};
use crate::hosts::dsh::patch_file::{PatchFile, inserted};

const ROW: &str = r#"{"insert": [{"id": "fuzzed", "name": "a # b"}]}"#;

pub fn host(data: &[u8]) {
    let Some((choice, data)) = data.split_first() else { return };
    let (_dir, path) = file_holding("input", data);
    if choice % 2 == 0 {
        check_patch_file(path);
        return;
    }
    for session in replayed(&path) {
        assert_eq!(session.context_bytes.len() as u64, session.totals.requests);
    }
}

/// An edit may be refused. If it is not, the user's rows stay.
fn check_patch_file(path: PathBuf) {
    let Ok(mut file) = PatchFile::read(path) else { return };
    let is_ours = |row: &Yaml| inserted(row).iter().any(|plugin| plugin["id"].as_str() == Some("fuzzed"));
    let others = |file: &PatchFile| file.rows().iter().filter(|row| !is_ours(row)).cloned().collect::<Vec<_>>();
    let before = others(&file);
    if file.put(ROW, is_ours).is_ok() {
        assert!(file.rows().iter().any(is_ours));
    }
    let _ = file.remove(is_ours);
    assert_eq!(others(&file), before);
    let _ = file.remove(|_| true);
}
