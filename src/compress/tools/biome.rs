//! Biome, which follows a finding with the edit that `--write` would make, and may so reprint a whole file.

use foldhash::HashSet;

use crate::compress::line::{Line, Reason, contains_any, fold_all};

const OPENS_EDIT: &[&str] = &["Safe fix: ", "Unsafe fix: ", "Formatter would have printed "];
/// Of the first edit for each rule. Its start shows what the rule wants.
const KEPT_EDIT_LINES: usize = 8;

pub fn recognises(text: &str) -> bool {
    rule_of(text).is_some()
}

pub fn apply(lines: &mut [Line]) {
    let mut seen = HashSet::default();
    for finding in lines.chunk_by_mut(|_, next| next.is_blank() || next.indent() >= 2) {
        let Some(rule) = rule_of(&finding[0].text) else { continue };
        let kept = if seen.insert(rule.to_owned()) { KEPT_EDIT_LINES } else { 0 };
        for advice in finding.chunk_by_mut(|_, next| next.is_blank() || next.has_gutter()) {
            if contains_any(&advice[0].text, OPENS_EDIT) {
                fold_all(advice.get_mut(1 + kept..).unwrap_or_default(), Reason::ProposedEdit);
                for line in &mut advice[1..] {
                    line.is_quoted = true;
                }
            }
        }
    }
}

/// From `src/a.ts:1:2 lint/style/useConst  FIXABLE  ━━━`. In some terminals, ` at ` comes first.
fn rule_of(text: &str) -> Option<&str> {
    let mut words = text.strip_suffix("━━━")?.split(' ');
    words.rfind(|word| *word == "format" || word.starts_with("lint/") || word.starts_with("assist/"))
}
