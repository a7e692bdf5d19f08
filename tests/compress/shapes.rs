//! The shapes that tools share, known without a command, and what their markers say.

use crate::support::Sandbox;
use crate::{after, assert_shows, compress, marked_ranges, numbered, prose};

fn folded(output: impl AsRef<[u8]>) -> String {
    compress(&Sandbox::new(), &["--no-save"], output)
}

/// A word of its own for each number.
fn word(n: usize) -> String {
    n.to_string().bytes().map(|digit| char::from(digit - b'0' + b'g')).collect()
}

/// 30 kinds of style finding, each ten times and with its source, and one warning near the end.
fn offences() -> String {
    let finding = |n: usize| {
        let label = if n == 290 { "W: Lint/Shadow".into() } else { format!("C: Style/Rule{}", word(n % 30)) };
        format!("lib/post.rb:{n}:3: {label}: Prefer another way to write this.\nrate_{n} = 1\n  ^^^^")
    };
    numbered(300, finding) + "300 offenses detected\n"
}

#[test]
fn every_kind_of_finding_stays_with_its_source_and_a_count() {
    let result = folded(offences());
    for kind in 0..30 {
        let rule = format!("Style/Rule{}", word(kind));
        assert_shows(&result, &[&format!("{rule}: Prefer another way to write this.\nrate_{kind} = 1\n  ^^^^\n")]);
    }
    assert_shows(&result, &["Lint/Shadow", "[260 more findings (9 Style/Ruleg, ", "300 offenses detected"]);
}

#[test]
fn over_the_budget_the_severe_and_rare_finding_goes_in_first_and_none_loses_its_source() {
    let result = compress(&Sandbox::new(), &["--no-save", "--budget", "700"], offences());
    assert_shows(&result, &["Lint/Shadow", "300 offenses detected"]);
    assert_eq!(result.matches("Prefer another").count(), result.matches(" = 1\n  ^^^^").count(), "{result}");
}

#[test]
fn errors_with_one_message_stay_if_their_details_differ() {
    let error = |n: usize| {
        let symbol = if n == 25 { "tarif" } else { "cents" };
        format!("Post{n}.java:5: error: cannot find symbol\n  rate({n});\n  ^\n  symbol:   variable {symbol}")
    };
    assert_shows(&folded(numbered(30, error) + "30 errors\n"), &[&error(25), "more errors (like line 1)"]);
}

#[test]
fn a_verdict_may_stand_before_or_after_a_name_in_words_or_symbols() {
    let forms = [
        ("NAME = 0.00 s = .", "NAME = 0.00 s = F"),
        ("NAME:\t\t.: (0.000200)", "NAME:\t\tF: (0.000200)"),
        ("3/90 NAME      OK     0.01s", "3/90 NAME      FAIL     0.01s   exit status 1"),
        ("│  ├─ NAME ✔", "│  ├─ NAME ✘ expected 420"),
        ("  [+] NAME 12ms", "  [-] NAME 12ms"),
        ("NAME ... ok (0.2s)", "NAME ... FAILED (0.2s)"),
        ("[PASS] NAME", "[FAIL] NAME"),
    ];
    for (pass, failure) in forms {
        let passes = numbered(60, |n| pass.replace("NAME", &format!("weighs an error of {}", word(n))));
        let failure = failure.replace("NAME", "rounds the postage up");
        assert_shows(&folded(format!("{passes}{failure}\n61 tests ran\n")), &["[60 passing tests", &failure]);
    }
}

#[test]
fn a_step_that_ended_in_another_way_stays_among_passes() {
    let step = |n: usize| format!("  Applying users.{n:04}... {}", if n == 52 { "FAKED" } else { "OK" });
    assert_shows(&folded(numbered(90, step)), &["[52 successful steps", &step(52)]);
}

#[test]
fn names_alone_fold_only_if_the_tally_counts_them_and_a_failure_keeps_its_headings() {
    let group = |n: usize| {
        let mark = if n == 20 { " (FAILED - 1)" } else { "" };
        format!("\nDepot {0}\n  when it is {0}\n    weighs {0} parcels{mark}\n    raises an error for {0}", word(n))
    };
    let list = numbered(40, group);
    let result = after("rspec --format documentation", format!("{list}\n80 examples, 1 failure\n"));
    assert_shows(
        &result,
        &["[40 passing tests", "Depot ig\n  when it is ig\n    weighs ig parcels (FAILED - 1)\n[39 passing"],
    );
    let other_text = format!("{list}\n7 examples, 1 failure\n");
    assert_eq!(folded(&other_text), other_text);

    let flat =
        numbered(90, |n| format!("test_parcel_{}{}", word(n), if n == 50 { "\nASSERT: expected 420" } else { "" }));
    assert_shows(&folded(flat + "\nRan 90 tests.\n"), &["[50 passing tests", "test_parcel_lg\nASSERT: expected 420"]);
}

#[test]
fn copies_of_a_report_fold_and_their_names_stay() {
    let report = |n: usize| {
        let message = if n == 7 { "the depot answered 419" } else { "the depot answered 420" };
        format!("{n}) PostTest::test_{}\nError: {message}\n\n/app/Depot.php:9\n/app/PostTest.php:{n}\n", word(n))
    };
    let result =
        folded(format!("There were 20 errors:\n\n{}Tests: 20, Errors: 20.\n", numbered(20, |n| report(n + 1))));
    assert_shows(&result, &[&report(1), &report(7), "19) PostTest::test_hp\n[failure like line 3: ", "Errors: 20."]);
    assert_eq!(result.matches(") PostTest::test_").count(), 20);
}

#[test]
fn the_sides_of_a_comparison_never_fold_as_similar() {
    for comparison in
        ["Expected: depot_# holds 420\nActual: depot_# holds 419", "#c#\n< depot_# e=3\n---\n> depot_# e=6"]
    {
        let comparisons = numbered(200, |n| comparison.replace('#', &n.to_string()));
        assert_shows(&folded(crate::pytest_log(40) + &comparisons), &[&comparisons]);
    }
}

#[test]
fn a_long_preamble_is_shown_once() {
    let variables = numbered(12, |n| format!("DEPOT_{n}=halt_on_error=1")).replace('\n', " ");
    let step = |n: usize| format!("{variables}SEED={n} ./run\nthe {} depot is open", word(n));
    let sandbox = Sandbox::new();
    let result = compress(&sandbox, &[], numbered(8, step));
    assert_eq!(result.matches(&variables).count(), 1, "{result}");
    assert_shows(&result, &["[… cut from line 15 …] SEED=7 ./run", "vctx-page read "]);
}

#[test]
fn a_marker_that_holds_failures_says_so() {
    let block = format!("{}ERROR: the depot is closed\n", prose(20));
    let log = format!("north\n{block}south\n{block}end\n");
    assert_shows(&folded(log), &["[21 repeated lines (same as lines 2-22) with failures"]);
}

#[test]
fn a_single_line_gets_no_marker_and_a_log_over_the_budget_few_gaps() {
    let log = numbered(900, |n| match n % 6 {
        0 => format!("error: the {} depot is closed", word(n)),
        _ => format!("the van from {} reached the yard at {} with all of its parcels", word(n), word(n * 7)),
    });
    let ranges = marked_ranges(&compress(&Sandbox::new(), &["--budget", "9000", "--exit-code", "1"], log));
    assert!(ranges.len() <= 40 && ranges.iter().all(|(first, last)| first < last), "{ranges:?}");
}

#[test]
fn a_place_may_stand_before_within_or_after_the_message() {
    let layouts = [
        "Warning 8 in post.tex line #: MESSAGE.\nrate #\n  ^",
        "lib/Post.pm: MESSAGE at line #, column 3.  See the manual.",
        "post.html\n    L# |<p>rate #</p>\n        ^ MESSAGE. (some-rule)",
    ];
    for layout in layouts {
        let finding = |n: usize| {
            let message = if n == 70 { "The depot is unknown" } else { "A space is missing" };
            layout.replace('#', &n.to_string()).replace("MESSAGE", message)
        };
        let result = folded(numbered(100, finding));
        assert_shows(&result, &[&finding(0), &finding(70), " more "]);
    }
}

#[test]
fn names_alone_stay_above_what_their_tests_printed_however_alike_that_is() {
    let print = |n: usize| if (20..30).contains(&n) { "\nno carrier was found\nthe test gave up here" } else { "" };
    let list = numbered(200, |n| format!("test_parcel_{n}{}", print(n)));
    let result = folded(list + "\nRan 200 tests.\n");
    assert_shows(&result, &["[20 passing tests", "test_parcel_25\nno carrier"]);
}

#[test]
fn the_tally_of_a_passing_run_stays_above_its_lone_verdict() {
    let run = numbered(40, |n| format!("test_{n} (shop.Shop.test_{n}) ... ok")) + "\nRan 40 tests in 0.020s\n\nOK\n";
    for runs in [1, 9] {
        let log = numbered(runs, |n| run.replace("Ran 40", &format!("Ran 4{n}")));
        assert_shows(&folded(log), &["[40 passing tests", "Ran 40 tests in 0.020s\n\nOK\n"]);
    }
}
