//! The filters, on what the real tools printed. `scripts/dev/record_fixtures.py` records it.

use crate::support::{Sandbox, fixture};
use crate::{after, assert_shows, compress, numbered};

/// The fixture, the most of it in percent that may remain, and what must.
const CASES: &[(&str, usize, &[&str])] = &[
    ("cargo-test", 40, &["rounds_postage_up ... FAILED", "src/lib.rs:51", "left: 419", "48 passed; 1 failed"]),
    ("cargo-nextest", 40, &["post rounds_postage_up", "right: 420", "48 passed, 1 failed"]),
    ("cargo-build", 10, &["error[E0308]", "src/lib.rs:50:5", "found `&str`", "unused variable", "48 warnings"]),
    ("cargo-clippy", 10, &["unneeded `return`", "writing `&Vec`", "96 warnings"]),
    ("pytest", 25, &["[48 passing tests", "E       assert 419 == 420", "test_post.py:50", "1 failed, 48 passed"]),
    ("unittest", 25, &["FAIL: test_rounds_postage_up", "419 != 420", "Ran 49 tests"]),
    ("mypy", 25, &["post.py:98: error: Name \"tarif\"", "no-any-return", "no-untyped-def", "Found 50 errors"]),
    ("ruff", 15, &["F821 Undefined name `tarif`", "post.py:98", "F841", "Found 49 errors"]),
    ("pip", 15, &["Successfully installed", "flask-"]),
    ("jest", 40, &["[48 passing tests", "Expected: 420", "post.test.js:52", "1 failed, 48 passed"]),
    ("vitest", 20, &["expected 419 to be 420", "post.test.js:52", "1 failed | 48 passed"]),
    ("mocha", 30, &["419 !== 420", "post.test.js:52", "48 passing", "1 failing"]),
    ("node-tap", 20, &["not ok 49 - rounds the postage up", "actual: 419", "post.test.js:52", "# fail 1"]),
    ("node-spec", 30, &["✖ rounds the postage up", "419 == 420", "ℹ fail 1"]),
    ("tsc", 20, &["post.ts(49,1): error TS2304", "TS7006"]),
    ("eslint", 15, &["/project/lake.js", "'tarif' is not defined", "no-var", "1 error, 72 warnings"]),
    ("npm", 5, &["added 71 packages"]),
    ("pnpm", 80, &["+ jest ", "Ignored build scripts", "Done in"]),
    ("go-test", 10, &["post_test.go:52: postage = 419, want 420", "--- FAIL: TestRoundsPostageUp", "FAIL\tpost"]),
    ("make-gcc", 45, &["lake.c:2:12: error", "-o lake.o", "control reaches end", "Error 1"]),
    ("make-clang", 45, &["lake.c:2:12: error", "unused variable 'spare'", "Error 1"]),
    ("maven", 52, &["expected:<420> but was:<419>", "LakeTest.java:5", "Tests run: 37, Failures: 1", "BUILD FAILURE"]),
    ("gradle", 60, &["roundsPostageUp FAILED", "LakeTest.java:5", "37 tests completed, 1 failed"]),
    ("git-log", 90, &["Add src/north/parcels/weighs_small_parcel.py", "Add src/north/parcels/labels_lost_parcel.py"]),
    ("git-status", 20, &["out/chunk-100.json", "[77 rows in out/", "out/chunk-180.json", "src/east/"]),
    ("git-commit", 12, &["81 files changed", "[77 rows in out/"]),
    ("git-lockfile", 5, &["b/package-lock.json", "lines of a generated file", "+{\"dependencies\": {\"express\""]),
    ("googletest", 20, &["[48 passing tests", "post.cpp:50: Failure", "[  FAILED  ] Post.RoundsPostageUp"]),
    ("ctest", 10, &["[48 passing tests", "postage is 419", "1 tests failed out of 49"]),
    ("cmake", 30, &["Building C object CMakeFiles/post.dir/lake.c.o", "lake.c:2:12: error"]),
    ("g++", 40, &["no matching function", "candidate: ‘void weigh(north, int)’"]),
    ("apt", 30, &["7 newly installed"]),
    ("tape", 25, &["[48 passing tests", "# rounds the postage up", "expected: 420", "# fail  1"]),
    ("turbo", 45, &["[48 passing tests", "depot:test:     AssertionError [ERR_ASSERTION]: 419 == 420", "Failed:"]),
    ("terraform", 15, &["terraform_data.van will be created", "Plan: 1 to add"]),
    ("pytest-diff", 35, &["equal lines", "'depot': 20,", "'cents': 419,", "1 failed"]),
    ("pytest-warnings", 12, &["`weighs_small_parcel` is going away", "the tariff is stale", "49 warnings"]),
    ("pylint", 15, &["E0602: Undefined variable 'tarif'", "R0801", "C0116"]),
    ("python-build", 15, &["Successfully built post-1.0"]),
    ("goroutines", 10, &["deadlock!", "main.sort(", "[39 like goroutines"]),
    ("bun", 15, &["lake.test.js:52", "Expected: 420", "(fail) post > rounds the postage up", " 244 pass"]),
    ("biome", 45, &["hill.js:1:76 lint/style/useTemplate", "lint/style/useConst", "hill.js format", "Found 5 errors"]),
    ("golangci-lint", 25, &["airport.go:6:11", "more errors (errcheck)", "lake.go:15:6: func postage is unused"]),
    ("mise", 10, &["[48 passing tests", "[test]     post_test.go:52: postage = 419", "[test] ERROR task failed"]),
    ("dotnet-build", 10, &["Post.cs(50,20): error CS0103", "more warnings (CS0168)", "Build FAILED"]),
    ("dotnet-test", 20, &["[48 passing tests", "Failed Post.RoundsPostageUp", "Post.cs:line 50", "Failed: 1"]),
    ("kubectl", 50, &["The Service \"van\" is invalid", "spec.ports[0].port"]),
    ("docker-build", 25, &["#16 [13/13] COPY north /south/parcels/", "#16 ERROR: lstat"]),
    ("docker-pull", 20, &["Digest: sha256:", "Status: Downloaded newer image"]),
    ("behave", 10, &["[96 successful steps", "Feature: Post", "Scenario: rounds the postage up", "419 is not 420"]),
    ("robot", 12, &["[48 passing tests", "| FAIL |\n419 != 420", "49 tests, 48 passed, 1 failed"]),
    ("jasmine", 42, &["no route to the depot", "48) tracks_failed_parcel\n[failure like line 5", "419 to be 420"]),
    ("bats", 10, &["[48 passing tests", "✗ rounds the postage up", "49 tests, 1 failure"]),
    ("doctest", 65, &["[40 passing tests", "in post.up", "Got:\n    419"]),
    ("shellcheck", 12, &["[46 more findings (SC2086) in post.sh", "line 50:\ncd depot\n^------^ SC2164"]),
    ("cppcheck", 20, &["[arrayIndexOutOfBounds]\nint up() {", "[46 more findings (unreadVariable)"]),
    ("cpplint", 12, &["[legal/copyright]", "46 whitespace/braces, 46 whitespace/tab"]),
    ("sqlfluff", 8, &["== [post.sql] FAIL", "only one select target.", "46 LT09", "Found unparsable section"]),
    ("yamllint", 10, &["post.yml\n", "(document-start)", "45 colons", "(key-duplicates)"]),
    ("flake8", 10, &["F821 undefined name 'tarif'\n    return tarif\n", "46 F841, 46 E302"]),
    ("bandit", 10, &["[47 more findings (B101)", "B307", "49\teval(input())"]),
    ("oxlint", 8, &["[47 more warnings (no-var) in post.js", "no-debugger", "49 | debugger;"]),
    ("grep", 65, &["src/east/parcels/labels_heavy_parcel.py (3 matches)\n  1: tariff = 1\n  2: tariff = 1\n"]),
    ("rg", 65, &["src/south/parcels/weighs_lost_parcel.py (3 matches)"]),
    ("find", 70, &["src/north/parcels/\n", "  labels_heavy_parcel.py\n"]),
    ("ls", 70, &["src/east/parcels/\n  labels_fragile_parcel.py\n"]),
];

/// The same, for listings that only their command tells from content.
const NAMED_CASES: &[(&str, usize, &[&str])] = &[
    ("tree", 12, &["node_modules", "rows in node_modules/", "labels_heavy_parcel.py", " directories, "]),
    ("ls-recursive", 12, &["rows in ./node_modules/", "./src/east/parcels:", "labels_heavy_parcel.py"]),
    ("npm-ls", 5, &["express@4", "nested packages"]),
];

pub struct Recording {
    pub command: String,
    pub exit_code: String,
    pub output: String,
}

impl Recording {
    pub fn named(name: &str) -> Self {
        let text = std::fs::read_to_string(fixture(&format!("compress/{name}.txt"))).unwrap();
        let [command, exit_code, output] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{name}") };
        Self { command: command[2..].into(), exit_code: exit_code[2..].into(), output: output.into() }
    }

    pub fn hints(&self) -> [&str; 4] {
        ["--command", &self.command, "--exit-code", &self.exit_code]
    }
}

#[test]
fn each_tool_keeps_its_facts_and_loses_its_noise_with_or_without_hints() {
    let sandbox = Sandbox::new();
    for (name, percent, facts) in CASES {
        let recording = Recording::named(name);
        for hints in [&recording.hints()[..], &[]] {
            let result = compress(&sandbox, hints, &recording.output);
            assert_shows(&result, facts);
            assert!(result.len() * 100 <= recording.output.len() * percent, "{name} {hints:?}:\n{result}");
            assert!(!result.contains('\x1b'), "{name}");
            assert_eq!(compress(&sandbox, hints, &result), result, "{name} changed when compressed again");
        }
    }
}

#[test]
fn listings_lose_what_tools_installed() {
    for (name, percent, facts) in NAMED_CASES {
        let recording = Recording::named(name);
        let result = compress(&Sandbox::new(), &recording.hints(), &recording.output);
        assert_shows(&result, facts);
        assert!(result.len() * 100 <= recording.output.len() * percent, "{name}:\n{result}");
    }
}

#[test]
fn the_result_for_go_is_its_failure_and_one_marker() {
    let recording = Recording::named("go-test");
    let result = compress(&Sandbox::new(), &["--no-save"], &recording.output);
    let failure = recording.output.split_once("=== RUN   TestRoundsPostageUp").unwrap().1;
    assert_eq!(result, format!("[48 passing tests folded: lines 1-144]\n=== RUN   TestRoundsPostageUp{failure}"));
}

#[test]
fn the_command_is_read_as_shell() {
    let (sandbox, output) = (Sandbox::new(), Recording::named("cargo-test").output);
    let explained = |command| sandbox.run(&["rtk-compress", "--explain", "--command", command], &output);
    let run = explained("cd x && cargo test 2>&1 | tail -200");
    assert_shows(&run.stderr, &["cargo: ", "filters: cargo", "folded lines 6-53: 48 passing tests"]);
    let run = explained("cat build/cargo test.txt");
    assert_shows(&run.stderr, &["unchanged, since it is content"]);
    assert_eq!(run.text(), output);
}

#[test]
fn a_failing_tests_own_output_stays_even_where_it_looks_like_passes() {
    let passes = |name: &str| (0..40).map(|n| format!("test {name}_{n} ... ok\n")).collect::<String>();
    let log = format!("{}failures:\n{}test result: FAILED. 40 passed; 1 failed\n", passes("outer"), passes("inner"));
    let result = compress(&Sandbox::new(), &["--command", "cargo test"], log);
    assert_shows(&result, &["[40 passing tests", &passes("inner")]);
}

#[test]
fn a_go_test_that_never_ended_stays() {
    let passes: String = (0..40).map(|n| format!("=== RUN   Test{n}\n--- PASS: Test{n} (0.00s)\n")).collect();
    let log = format!("=== RUN   TestHangs\n    a_test.go:9: dialling\n{passes}");
    let result = compress(&Sandbox::new(), &["--command", "go test -v", "--exit-code", "124"], log);
    assert_shows(&result, &["=== RUN   TestHangs\n    a_test.go:9: dialling\n", "[exit code: 124]\n"]);
}

#[test]
fn bun_keeps_what_the_failing_file_printed() {
    let file =
        |n: usize| format!("src/p{n}.test.ts:\n{}\n", crate::prose(3 * n + 3).replace("depot", &"x".repeat(n + 1)));
    let log = format!(
        "{}src/bad.test.ts:\nerror: expected 420\n(fail) postage\n\n 99 pass\n 1 fail\nRan 100 tests across 6 files.\n",
        (0..5).map(file).collect::<String>()
    );
    let result = compress(&Sandbox::new(), &["--no-save"], log);
    assert!(result.starts_with("[50 lines of passing tests folded: lines 1-54]\nsrc/bad.test.ts:\nerror:"), "{result}");
}

#[test]
fn findings_that_differ_all_stay() {
    let log: String = (0..30).map(|n| format!("cmd/main.go:{n}:2: declared and not used: depot_{n}\n")).collect();
    assert_eq!(compress(&Sandbox::new(), &["--command", "go vet"], &log), log);
}

#[test]
fn matches_group_under_windows_paths_but_not_under_times() {
    let sandbox = Sandbox::new();
    let rows = |path: &str| (10..50).map(|n| format!("{path}:{n}:45 the tariff applies here\n")).collect::<String>();
    let grouped = compress(&sandbox, &["--command", "rg -n tariff"], rows(r"C:\src\post.rs"));
    assert!(grouped.starts_with("C:\\src\\post.rs (40 matches)\n  10: 45 the"), "{grouped}");
    assert_eq!(compress(&sandbox, &["--command", "rg -n tariff"], rows("12")), rows("12"));
}

#[test]
fn a_files_heading_counts_its_matches_across_passages() {
    let passage = |n: usize| format!("src/post/rates.rs-{n}0-before\nsrc/post/rates.rs:{n}1:tariff\n");
    let output = (1..=30).map(passage).collect::<Vec<_>>().join("--\n");
    let result = compress(&Sandbox::new(), &["--command", "grep -rn -B1 tariff"], output);
    assert!(result.starts_with("src/post/rates.rs (30 matches)\n  10- before\n  11: tariff\n  --\n  20- "), "{result}");
}

#[test]
fn pytest_reports_of_one_failure_fold_but_another_failure_and_every_name_stay() {
    let report = |n: usize| {
        let error = if n == 33 { "KeyError: 'depot'".into() } else { format!("assert {n} == 0") };
        format!("____ test_p[{n}] ____\n\n>       check(n)\nE       {error}\n\ntest_post.py:8: AssertionError\n")
    };
    let names: String = (0..60).map(|n| format!("FAILED test_post.py::test_p[{n}]\n")).collect();
    let reports: String = (0..60).map(report).collect();
    let log = format!("==== FAILURES ====\n{reports}==== short test summary info ====\n{names}==== 60 failed ====\n");
    let result = compress(&Sandbox::new(), &["--command", "pytest"], log);
    assert_shows(&result, &[&report(4), &report(33), &names, " failures like line 2"]);
    assert!(!result.contains(&report(5)), "{result}");
}

#[test]
fn each_death_of_a_test_file_stays_though_only_its_numbers_differ() {
    let file = |status: usize| {
        let passes = numbered(30, |n| format!("ok {n} - case {n}"));
        format!(
            "HTTP {status} at t/{status}.t line 2.\n# Looks like your test exited with 255 just after 30.\n\
             t/{status}.t ..\n{passes}1..30\nDubious, test returned {status} (wstat 65280, 0xff00)\nAll 30 subtests passed\n"
        )
    };
    let result = after("prove -v", [404, 500, 401].map(file).concat());
    assert_shows(&result, &["HTTP 404", "HTTP 500", "HTTP 401", "returned 500", "returned 401", "30 passing tests"]);
}

#[test]
fn proves_passing_files_fold_whole() {
    let file = |n: usize| format!("t/p{n}.t ..\nok 1 - weighs\nok 2 - labels\n1..2\nok\n");
    let failure = "t/bad.t ..\nnot ok 1 - rounds\n1..1\nResult: FAIL\n";
    let result = compress(&Sandbox::new(), &["--no-save"], (0..30).map(file).collect::<String>() + failure);
    assert_eq!(result, format!("[60 passing tests folded: lines 1-150]\n{failure}"));
}

#[test]
fn a_history_with_shortened_hashes_names_the_original() {
    let (sandbox, log) = (Sandbox::new(), Recording::named("git-log").output);
    let result = compress(&sandbox, &[], &log);
    assert_eq!(sandbox.ok(&["vctx-page", "read", crate::page_id(&result)], ""), log);
}

#[test]
fn a_failure_that_starts_or_ends_as_routine_lines_do_stays() {
    let cases = [
        ("libtool: compile: gcc -c p#.c", "libtool:   error: cannot find the library 'libpost.la'"),
        ("checking for p#.h... yes", "checking build system type... configure: error: cannot guess"),
        ("PASS: test #", "PASS: test 80, but its cleanup FAILED"),
        ("test_# PASSED", "test_postage NOT PASSED"),
        ("test_# PASSED", "AssertionError: expected FAILED but was PASSED"),
    ];
    for (routine, failure) in cases {
        let lines: String = (0..80).map(|n| routine.replace('#', &n.to_string()) + "\n").collect();
        let result = compress(&Sandbox::new(), &[], format!("{lines}{failure}\n{lines}"));
        assert_shows(&result, &[failure, " folded: "]);
    }
}

#[test]
fn jests_like_console_calls_fold_but_another_message_or_value_stays() {
    let call = |n: usize| {
        let message = match n {
            20 => "the tariff is stale".into(),
            _ => format!("depot {n} answered {}", if n == 40 { 503 } else { 200 }),
        };
        format!(
            "  console.warn\n    {message}\n\n    > {n} | warn(depot);\n      99 | }}\n\n      at Object.warn (a.test.js:{n}:3)\n"
        )
    };
    let result = compress(&Sandbox::new(), &[], (0..60).map(call).collect::<String>());
    assert_shows(&result, &[&call(0), &call(20), &call(40), &call(59)]);
    assert_eq!(result.matches("console.warn").count(), 6, "{result}");
}

#[test]
fn golangci_lint_names_duplicate_code_without_quoting_it() {
    let finding = |name| format!("{name}.go:3: 3-40 lines are duplicate of `post.go:5-42` (dupl)\n");
    let quote = |word| crate::prose(30).replace("depot", word);
    let log = format!("{}{}{}{}2 issues:\n* dupl: 2\n", finding("a"), quote("north"), finding("b"), quote("south"));
    let result = compress(&Sandbox::new(), &["--command", "golangci-lint run"], log);
    assert_shows(&result, &[&finding("a"), &finding("b"), "2 issues:"]);
    assert!(!result.contains("north") && !result.contains("south"), "{result}");
}

#[test]
fn a_docker_step_that_prints_keeps_its_title() {
    let step = "#17 [14/14] RUN make\n#17 0.210 built the tariff\n#17 DONE 0.3s\n";
    let log = format!("{}\n{step}", Recording::named("docker-build").output);
    assert_shows(&compress(&Sandbox::new(), &[], log), &["#17 [14/14] RUN make\n#17 0.210 built the tariff\n"]);
}
