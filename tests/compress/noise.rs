//! Noise folds however it was reached, and markers say what they hold.

use crate::tools::Recording;
use crate::{after, assert_shows, numbered, prose, pytest_log};

#[test]
fn other_commands_in_the_line_do_not_switch_folding_off() {
    let commands = [
        "sed -i s/a/b/ f.py && pytest -v",
        "cp a b; ls -l && pytest -v",
        "git diff --stat && pytest -v",
        "pytest -v > run.txt 2>&1; tail -n 200 run.txt",
        "cat f.py && pytest -v",
        "grep -n rate f.py; make test",
        "head -3 f.py; ./ci.sh",
    ];
    for command in commands {
        assert_shows(&after(command, pytest_log(100)), &["[100 passing tests"]);
    }
}

#[test]
fn what_the_other_commands_printed_stays() {
    let files = numbered(300, |n| format!("parcel_{n}.csv"));
    assert_shows(&after("ls && make", format!("{}{files}{}", prose(20), pytest_log(50))), &[&files, "[50 passing"]);
    let source = numbered(100, |n| format!("\n\nrate({n}, 'depot')  "));
    assert_shows(&after("cat f.py && pytest -v", source.clone() + &pytest_log(50)), &[&source, "[50 passing"]);
}

#[test]
fn a_log_folds_however_it_is_read() {
    let log = numbered(200, |n| format!("2026-03-01 10:00:{:02} INFO served parcel {n}", n % 60));
    for command in ["cat app.log", "tail -n 200 app.log.1", "cat notes.txt", "docker logs web", "kubectl -n x logs web"]
    {
        assert_shows(&after(command, &log), &["similar lines"]);
    }
    for command in ["cat events.csv", "sed -n 1,200p app.log", "cat app.log | grep served"] {
        assert_eq!(after(command, &log), log, "{command}");
    }
}

#[test]
fn a_runners_prefix_hides_no_passes() {
    let prefixed = |prefix: &str| pytest_log(50).lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
    assert_shows(
        &after("docker compose logs", prefixed("web-1  | ")),
        &["[50 passing tests", "web-1  | FAILED tests/"],
    );
    let result =
        after("gh run view 7 --log-failed | tail -60", prefixed("test\tRun pytest\t2026-03-01T10:00:00.1234567Z "));
    assert!(result.starts_with("test\tRun pytest\n") && result.contains("\nFAILED tests/"), "{result}");
}

#[test]
fn generated_things_stay_when_the_command_names_them() {
    let diff = Recording::named("git-lockfile").output;
    assert_eq!(after("git show -- package-lock.json", &diff), diff);
    let paths = "./src/post.js\n".to_owned() + &numbered(80, |n| format!("./node_modules/p{n}/index.js"));
    assert_shows(&after("find . -type f", &paths), &["./src/post.js", "[80 rows in ./node_modules/"]);
    assert_eq!(after("find src node_modules -type f", &paths), paths);
}

#[test]
fn a_long_run_of_one_status_folds_but_no_conflict_does() {
    let status = |code: &'static str| numbered(100, move |n| format!("{code} src/generated/client_{n}.ts"));
    let output = status(" M") + &status("UU");
    assert_shows(&after("git status -s", &output), &["[96 rows in src/generated/", &status("UU")]);
    assert_eq!(after("git status --porcelain", &output), output);
}

#[test]
fn a_package_with_a_problem_stays_under_those_that_need_it() {
    let nested = numbered(60, |n| format!("  ├── helper-{n}@1.0.0"));
    let problem = "  ├─┬ stamps@2.0.0\n  │ └── glue@1.0.0 invalid: \"^2\" from stamps\n";
    assert_shows(
        &after("npm ls --all", format!("post@1.0.0\n└─┬ mail@3.0.0\n{nested}{problem}{nested}")),
        &[problem, "[60 nested"],
    );
}

#[test]
fn a_marker_names_the_code_and_the_files_of_its_findings() {
    let log = numbered(40, |n| format!("src/f{}.ts({n},1): error TS2339: Property 'cents' does not exist.", n / 2));
    assert_shows(
        &after("tsc", log + "Found 40 errors.\n"),
        &["[37 more errors (TS2339) in src/f1.ts, src/f2.ts, ", " more files"],
    );
}

#[test]
fn a_marker_names_the_lines_that_it_repeats() {
    let log = format!("start\n{}middle\n{}end\n", prose(20), prose(20));
    assert_shows(&after("./deploy.sh", log), &["[20 repeated lines (same as lines 2-21)"]);
}

#[test]
fn tracebacks_with_the_same_frames_fold_only_if_their_exception_is_the_same() {
    let traceback = |n: usize| {
        let error = if n == 20 { "ValueError: no depot" } else { "KeyError: 'CH'" };
        format!(
            "Traceback (most recent call last):\n  File \"post.py\", line 7, in rate\n    return rates[land]\n{error}"
        )
    };
    let result = after("python post.py", numbered(40, traceback) + "done\n");
    assert_shows(&result, &[&traceback(0), "ValueError: no depot"]);
    assert_eq!(result.matches("KeyError").count(), 1, "{result}");
}

#[test]
fn xcodebuilds_steps_fold_but_not_the_one_that_failed() {
    let step =
        |n: usize| format!("SwiftCompile normal arm64 /App/View{n}.swift (in target 'App' from project 'App')\n");
    let error = |n: usize| if n == 9 { "/App/View9.swift:3:5: error: cannot find 'tarif' in scope\n" } else { "" };
    let log = numbered(30, |n| {
        format!("{}    cd /App\n    builtin-swiftTaskExecution -- swift-frontend\n{}", step(n), error(n))
    });
    let result = after("xcodebuild build", log + "** BUILD FAILED **\n");
    assert_shows(&result, &[&step(9), error(9), "** BUILD FAILED **"]);
    assert!(result.len() < 600, "{result}");
}
