//! The fuzz target. An input is three bytes of options, a line with the command, and the output.

use bstr::ByteSlice;

use super::marker::Compressed;
use super::pipeline::{Input, Job, compress};
use super::subject::Subject;
use super::tools::UserRules;
use super::{Baseline, Format, Settings, Tool};

const BUDGETS: [usize; 4] = [256, 700, 3000, 30_000];
const EXIT_CODES: [Option<i32>; 4] = [None, Some(0), Some(1), Some(137)];
const FORMATS: [Format; 4] = [Format::Text, Format::Text, Format::Markdown, Format::Github];
const TOOLS: [&str; 4] = ["bash", "pwsh", "grep", "read"];

pub fn fuzz(data: &[u8]) {
    let Some((&[choices, switches, repeats], rest)) = data.split_first_chunk() else { return };
    let choice = |index: u8| usize::from(choices >> (2 * index) & 3);
    let is_on = |index: u8| switches >> index & 1 == 1;
    let (command, output) = rest.split_once_str("\n").unwrap_or((b"", rest));
    // Small output passes untouched, so a short input is repeated.
    let output = output.repeat(usize::from(repeats).min(4000 / output.len().max(1)) + 1);
    let baseline = is_on(0).then(|| Baseline::read(&output[..output.len() / 3]).unwrap());
    let job = Job {
        subject: &Subject::new(&Tool::named(TOOLS[choice(0)]), &command.to_str_lossy()),
        settings: &Settings { read: is_on(1), ansi: !is_on(2), generic: !is_on(3), ..Settings::default() },
        user_rules: &UserRules::default(),
        budget: BUDGETS[choice(1)],
        exit_code: EXIT_CODES[choice(2)],
        omits_exit_code: is_on(4),
        baseline: baseline.as_ref(),
        format: FORMATS[choice(3)],
        has_page: FORMATS[choice(3)] == Format::Text && !is_on(5),
    };
    let Ok(result) = compress(Input::Whole(&output), &job, None) else {
        return assert!(output.len() <= job.budget && job.format == Format::Text, "it passes whole");
    };
    assert!(result.bytes().len() <= job.budget, "over the budget:\n{}", result.text());
    if is_on(6) {
        assert_eq!(compress(Input::Whole(&output), &job, None).unwrap().text(), result.text());
    }
    if job.format == Format::Text {
        assert!(result.bytes().len() <= output.len(), "longer than the input:\n{}", result.text());
        assert!(result.folds.is_empty() || result.needs_page() == job.has_page, "no way back:\n{}", result.text());
        check_content(&output, &result);
    }
}

fn check_content(output: &[u8], result: &Compressed) {
    let text = result.text();
    if result.filters.contains(&"json") {
        return assert!(serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok(), "broken JSON:\n{text}");
    }
    // Carriage returns make several lines of one, so two folds can share a line.
    let ends = result.folds.iter().flat_map(|fold| [fold.first, fold.last]);
    assert!(ends.is_sorted(), "folds overlap: {:?}", result.folds);
    assert!(result.folds.iter().all(|fold| fold.first >= 1 && fold.last <= output.lines().count() as u64));
    // No filter has a reason to edit a short line of plain words.
    let is_plain = |line: &[u8]| line.len() < 30 && line.iter().all(|byte| matches!(byte, b'g'..=b'z' | b' '));
    for (number, line) in (1..).zip(output.lines()).filter(|(_, line)| is_plain(line)) {
        let is_folded = result.folds.iter().any(|fold| (fold.first..=fold.last).contains(&number));
        assert!(is_folded || result.bytes().contains_str(line.trim_ascii()), "line {number} is lost:\n{text}");
    }
}
