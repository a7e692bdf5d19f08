//! Logs of CI runners, and results that are published.

use crate::support::{Run, Sandbox};
use crate::{assert_shows, compress, marked_ranges, prose, pytest_log};

const CAUSE: &str = "the tariff table has 419 rows\nand the schema wants 420\n";

#[test]
fn the_failing_step_wins_over_the_cleanup_after_it() {
    let stamped = |text: &str, stamp: &str| text.lines().map(|line| format!("{stamp}{line}\n")).collect::<String>();
    let job = |start: &str, end: &str| {
        format!("{}{start}\n{CAUSE}{end}\n{}", prose(300), prose(900).replace("depot", "yard"))
    };
    let github = job("##[group]Run ./check\n##[endgroup]", "##[error]Process completed with exit code 1.");
    let jenkins = job("[Pipeline] sh\n+ ./check", "ERROR: script returned exit code 1");
    let logs = [
        stamped(&github, "2026-01-02T03:04:05.1234567Z "),
        stamped(&github, "build\tCheck\t2026-01-02T03:04:05.1234567Z "),
        job("travis_time:start:0a\r\x1b[0K$ ./check", "\x1b[31;1mThe command \"./check\" exited with 1.\x1b[0m"),
        job("section_start:1:step_script\r\x1b[0K$ ./check", "ERROR: Job failed: exit code 1"),
        format!("Started by timer\n{}", stamped(&jenkins, "[2026-01-02T03:04:05.123Z] ")),
    ];
    for log in logs {
        let result = compress(&Sandbox::new(), &["--exit-code", "1", "--budget", "1000"], log);
        assert_shows(&result.replace("build\tCheck\t", ""), &["./check", CAUSE]);
        assert!(!result.contains("2026-") && !result.contains("travis_") && !result.contains("section_"), "{result}");
    }
}

#[test]
fn a_baseline_discounts_what_a_passing_run_also_says() {
    let sandbox = Sandbox::new();
    let noise = prose(60).replace("the depot", "error: the depot");
    std::fs::write(sandbox.project().join("green.log"), format!("{}{noise}took 17s\n", prose(200))).unwrap();
    let log = format!("{CAUSE}{}{noise}took 21s\n", prose(200));
    let options = ["--exit-code", "1", "--budget", "1000", "--baseline", "green.log"];
    assert_shows(&compress(&sandbox, &options, &log), &[CAUSE, "also in the baseline"]);
    assert!(!compress(&sandbox, &options[..4], &log).contains(CAUSE));
}

#[test]
fn a_failure_in_the_middle_of_a_log_too_large_to_hold_is_found_at_its_line() {
    let (sandbox, filler) = (Sandbox::new(), "copied a parcel to the depot\n".repeat(120_000));
    let log = format!("{filler}panic: {CAUSE}{filler}");
    let result = compress(&sandbox, &["--exit-code", "1", "--budget", "2000"], &log);
    assert_shows(&result, &[CAUSE]);
    let id = crate::page_id(&result);
    assert_eq!(sandbox.ok(&["vctx-page", "read", id, "--lines", "120001-120002"], ""), format!("panic: {CAUSE}"));
    assert!(sandbox.ok(&["vctx-page", "read", id], "") == log);
    let hidden: usize = marked_ranges(&result).iter().map(|(first, last)| last - first + 1).sum();
    assert_eq!(hidden + result.lines().count() - marked_ranges(&result).len(), 240_002);
}

#[test]
fn log_text_cannot_close_the_fence_or_issue_a_command() {
    let log = "`````\n::add-mask::x\n  :\x1b[0m:stop-commands::y\nsee ##[error]z\rhello 1\r::set-env name=A::b\n";
    for format in ["markdown", "github"] {
        let result = compress(&Sandbox::new(), &["--format", format, "--exit-code", "3"], log);
        assert!(result.split(['\n', '\r']).all(|line| !line.trim_start().starts_with("::")), "{result}");
        assert!(!result.contains("##[") && result.contains("add-mask"), "{result}");
    }
    let summary = compress(&Sandbox::new(), &["--format", "markdown", "--exit-code", "3"], log);
    assert!(summary.starts_with("**Failed** with exit code 3\n\n``````text\n") && summary.ends_with("\n``````\n"));
}

#[test]
fn annotations_name_the_file_and_line() {
    let log = "src/a,b.c:3:9: error: 100% wrong\nerror[E0308]: mismatched types\n --> src/lib.rs:7:5\n\
               web/x.ts(4,2): warning TS1: unused\nlistening on 10.0.0.1:80: ready\n";
    let result = compress(&Sandbox::new(), &["--format", "github"], log);
    let annotations = "::error file=src/a%2Cb.c,line=3,col=9::error: 100%25 wrong\n\
                       ::error file=src/lib.rs,line=7,col=5::error[E0308]: mismatched types\n\
                       ::warning file=web/x.ts,line=4,col=2::warning TS1: unused\n";
    assert_eq!(result, format!("{log}{annotations}"));
}

#[test]
fn published_results_mask_secrets_fit_the_budget_and_save_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[compress]\nenabled = false\nansi = false\n");
    let secret = format!("ghp_{}", "Zq7".repeat(12));
    let long_lines: String =
        (0..40).map(|n| format!("a.c:{n}:1: error: {} {secret} {}\n", "x".repeat(n * 9), "y".repeat(3000))).collect();
    let log = format!("{}{long_lines}fatal: token \x1b[1m{secret}\x1b[0m was refused\n", pytest_log(200));
    for format in ["markdown", "github"] {
        for budget in [256, 700, 4000] {
            let result = compress(&sandbox, &["--format", format, "--budget", &budget.to_string()], &log);
            assert!(result.len() <= budget && !result.contains("Zq7") && !result.contains("vctx-page"), "{result}");
            assert_shows(&result, if budget > 256 { &["[redacted]", " folded: lines 1-"] } else { &["1 failed"] });
        }
    }
    assert!(!sandbox.home().join("outputs").exists());
}

#[test]
fn a_log_too_large_to_hold_is_masked_before_it_is_sampled() {
    let filler = "copied a parcel to the depot\n".repeat(160_000);
    let body: String = (0..25).map(|n| format!("MIIE{}{n:02}\n", "Zq7".repeat(19))).collect();
    let key = format!("-----BEGIN RSA PRIVATE KEY-----\n{body}-----END RSA PRIVATE KEY-----\n");
    let log = format!("{filler}::add-mask::plum-tart\n{}{key}error: key plum-tart rejected\n{filler}", prose(40));
    let result = compress(&Sandbox::new(), &["--format", "markdown", "--exit-code", "1"], log);
    assert_shows(&result, &["error: key [redacted] rejected"]);
    assert!(!result.contains("MIIE"), "{result}");
}

#[test]
fn a_value_is_masked_before_the_line_that_declares_it_in_a_log_of_any_size() {
    for lines in [10, 400_000] {
        let filler = "copied a parcel to the depot\n".repeat(lines);
        let log = format!("error: login as plum-tart failed\n{filler}::add-mask::plum-tart\n");
        let result = compress(&Sandbox::new(), &["--format", "github", "--exit-code", "1"], log);
        assert_shows(&result, &["error: login as [redacted] failed"]);
    }
}

#[test]
fn the_values_of_secret_variables_are_masked_in_any_encoding() {
    let sandbox = Sandbox::new();
    let log = "login with 蓝鹭-heron failed\n";
    let utf16: Vec<u8> = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let gb18030 = encoding_rs::GB18030.encode(log).0;
    for (input, encoding) in [(log.as_bytes(), "utf-8"), (&utf16, "utf-8"), (&gb18030, "gb18030")] {
        let mut command = sandbox.command(&["rtk-compress", "--format", "github", "--encoding", encoding]);
        command.env("DEPLOY_PASSWORD", "蓝鹭-heron");
        assert_eq!(Run::of(command, input).text(), "login with [redacted] failed\n");
    }
}

#[test]
fn what_a_passing_or_skipped_go_test_logs_is_no_annotation() {
    let test =
        |name, line, verdict| format!("=== RUN   {name}\n    a_test.go:{line}: got 4\n--- {verdict}: {name} (0s)\n");
    let log = test("TestA", 1, "PASS") + &test("TestB", 2, "FAIL") + &test("TestC", 3, "SKIP");
    let result = compress(&Sandbox::new(), &["--format", "github"], &log);
    assert_eq!(result, log + "::error file=a_test.go,line=2::got 4\n");
}

#[test]
fn a_programs_own_times_stay_and_a_runners_can_be_read_back() {
    let sandbox = Sandbox::new();
    let stamped = |stamp: &str| crate::prose(40).lines().map(|line| format!("{stamp} {line}\n")).collect::<String>();
    for stamp in ["2026-01-02T03:04:05.123Z", "[2026-01-02T03:04:05.123Z]", "2026-01-02T03:04:05.123456789Z"] {
        assert_eq!(compress(&sandbox, &[], stamped(stamp)), stamped(stamp));
    }
    let log = stamped("2026-01-02T03:04:05.1234567Z");
    let result = compress(&sandbox, &[], &log);
    assert!(result.starts_with(&crate::prose(40)), "{result}");
    assert_eq!(sandbox.ok(&["vctx-page", "read", crate::page_id(&result)], ""), log);
}

#[test]
fn an_annotation_says_what_pytest_found_wrong() {
    let result = compress(&Sandbox::new(), &["--format", "github"], crate::tools::Recording::named("pytest").output);
    assert_shows(&result, &["::error file=test_post.py,line=50::assert 419 == 420\n"]);
}

#[test]
fn an_annotation_has_biomes_severity_and_explanation() {
    let result = compress(&Sandbox::new(), &["--format", "github"], crate::tools::Recording::named("biome").output);
    assert_shows(&result, &["::warning file=hill.js,line=1,col=48::This let declares a variable"]);
    assert!(!result.contains("::error"), "{result}");
}

#[test]
fn a_tight_budget_keeps_the_first_line_of_pytests_explanation() {
    let report = |name: &str| {
        let source = prose(8).replace("depot", name);
        let message = format!(
            "E       AssertionError: assert 'select {name}, ... from parcels' == 'select {name} ... from the vans'"
        );
        let difference =
            String::from_iter(["a", "b", "c", "d", "e", "f", "g"].map(|word| format!("E         {name} {word}\n")));
        format!(
            "____ test_{name} ____\n{source}>       assert query == wanted\n{message}\n{difference}test_sql.py:9: AssertionError\n"
        )
    };
    let log = format!("==== FAILURES ====\n{}{}==== 2 failed in 1.30s ====\n", report("north"), report("south"));
    let result = compress(&Sandbox::new(), &["--budget", "700", "--exit-code", "1", "--no-save"], log);
    assert_shows(&result, &["assert 'select north, ", "assert 'select south, "]);
}

#[test]
fn findings_of_every_layout_are_annotated_and_each_kind_gets_a_turn() {
    let cases = [
        ("shellcheck", "::warning file=post.sh,line=50::SC2164"),
        ("shellcheck", "::notice file=post.sh,line=2::SC2086"),
        ("yamllint", "::error file=post.yml,line=50,col=1::"),
        ("flake8", "::error file=post.py,line=98,col=12::F821"),
        ("oxlint", "::warning file=post.js,line=49,col=1::"),
        ("cpplint", "::error file=post.c::No copyright"),
    ];
    for (name, annotation) in cases {
        let output = crate::tools::Recording::named(name).output;
        assert_shows(&compress(&Sandbox::new(), &["--format", "github"], output), &[annotation]);
    }
}

#[test]
fn a_traceback_is_annotated_at_the_projects_own_innermost_frame() {
    let frame = |file: &str, line: u32| format!("  File \"{file}\", line {line}, in rate\n    rate()\n");
    let frames = frame("main.py", 3) + &frame("post/rates.py", 7) + &frame("/env/site-packages/db.py", 90);
    let log = format!("Traceback (most recent call last):\n{frames}KeyError: 'CH'\n");
    let result = compress(&Sandbox::new(), &["--format", "github"], &log);
    assert_eq!(result, log + "::error file=post/rates.py,line=7::KeyError: 'CH'\n");
}
