//! Input that would take all the stack or memory. `scripts/dev/scale.py` has many more shapes, and judges time too.

use super::*;

fn run_in_300_mb(sandbox: &Sandbox, script: &str) -> Run {
    sandbox.run(&["sh", "-c", &format!("ulimit -d 300000; {script}")], "")
}

#[test]
fn a_patch_file_that_nests_or_multiplies_without_end_is_refused() {
    let doubling: String = (1..40).map(|level| format!("- &a{level} [*a{0}, *a{0}]\n", level - 1)).collect();
    for text in ["- ".repeat(100_000), format!("- &a0 x\n{doubling}")] {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.root().join(".dsh")).unwrap();
        fs::write(sandbox.root().join(".dsh/cordis.patch.yml"), text).unwrap();
        assert_refused(&run_in_300_mb(&sandbox, "ctxkit install dsh"), "the limit of", "mend the file");
    }
}

#[test]
fn an_output_of_one_huge_line_is_searched_without_being_held() {
    let sandbox = Sandbox::new();
    let log = format!("An apple{}\nA pear.\n", " ".repeat(120_000_000));
    let output = save(&sandbox, &log);
    for word in ["apple", "pear"] {
        let run = run_in_300_mb(&sandbox, &format!("vctx-page search {word}"));
        assert!(run.text().contains(&output) && run.text().contains(word), "{}", run.stderr);
    }
}

#[test]
fn a_file_descriptor_that_overflows_is_left_alone_without_a_word() {
    let run = Sandbox::new().run(&["rtk-rewrite", "make 99999999999>log"], "");
    assert_eq!((run.code, &*run.stderr), (1, ""));
}

#[test]
fn a_hook_event_without_end_is_refused() {
    let run = Sandbox::new().run(&["sh", "-c", "ulimit -d 900000; ctxkit hook dsh < /dev/zero"], "");
    assert!(run.code == 2 && run.stderr.contains("the limit of 256 MiB"), "{}", run.stderr);
}

#[test]
fn a_window_is_read_from_one_huge_line_without_holding_it() {
    let sandbox = Sandbox::new();
    let output = save(&sandbox, &format!("{}pear.\n", " ".repeat(60_000_000)));
    let script = format!("ulimit -d 40000; vctx-page read {output} --grep pear --around 2");
    assert_eq!(sandbox.ok(&["sh", "-c", &script], ""), "1:…  pear.\n");
}
