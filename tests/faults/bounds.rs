//! What the store of saved outputs may hold: its size limit, its age limit, and what never enters it.

use std::fs::File;
use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use super::*;

const MIB: usize = 1 << 20;
const DAY: Duration = Duration::from_secs(86_400);

/// Lines of hex digits, which pack to half their size.
fn noise(seed: u64, bytes: usize) -> String {
    let next = |state: &u64| Some(state.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F));
    let states = std::iter::successors(Some(seed), next).skip(1).take(bytes / 17);
    states.map(|state| format!("{:016x}\n", state ^ (state >> 29))).collect()
}

fn save_with(sandbox: &Sandbox, options: &[&str], log: &str) -> String {
    let result = sandbox.ok(&[&["rtk-compress", "--budget", "1k"], options].concat(), log);
    result.split_once("vctx-page read ").unwrap().1[..13].into()
}

fn is_kept(sandbox: &Sandbox, id: &str) -> bool {
    sandbox.home().join(format!("outputs/{id}.zst")).exists()
}

fn stored_bytes(sandbox: &Sandbox) -> usize {
    files(&sandbox.home().join("outputs")).values().map(Vec::len).sum()
}

fn date(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
}

fn limited_to_one_mib() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_config("[outputs]\nmax_mib = 1\n");
    sandbox
}

#[test]
fn the_size_limit_holds_for_sessions_too_and_theirs_go_last() {
    let sandbox = limited_to_one_mib();
    let pinned = save_with(&sandbox, &["--session", "s"], &noise(0, 100_000));
    let loose = Vec::from_iter((1..25).map(|seed| save_with(&sandbox, &[], &noise(seed, 100_000))));
    assert!(is_kept(&sandbox, &pinned) && !is_kept(&sandbox, &loose[0]) && is_kept(&sandbox, &loose[23]));
    for seed in 30..55 {
        let id = save_with(&sandbox, &["--session", &format!("s{seed}")], &noise(seed, 100_000));
        assert!(is_kept(&sandbox, &id) && stored_bytes(&sandbox) <= MIB);
    }
    assert!(!is_kept(&sandbox, &pinned));
    for report in [sandbox.run(&["ctxkit", "doctor"], "").text(), sandbox.ok(&["ctxkit", "stats"], "")] {
        assert!(report.contains(" of 1 MiB"), "{report}");
    }
}

#[test]
fn a_runaway_output_is_folded_and_says_what_was_not_saved() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[outputs]\nmax_mib = 3\n");
    let pinned = save_with(&sandbox, &["--session", "s"], &noise(0, MIB));
    let log = noise(1, 9 * MIB) + "error: out of memory\n";
    let result = sandbox.ok(&["rtk-compress", "--budget", "2k"], &log);
    assert!(result.len() <= 2000 && result.contains("error: out of memory\n"), "{result}");
    assert!(stored_bytes(&sandbox) <= 3 * MIB && is_kept(&sandbox, &pinned));
    let saved = sandbox.ok(&["vctx-page", "read", &result.split_once("vctx-page read ").unwrap().1[..13]], "");
    let note = format!("[not saved from line {} on: ", saved.matches('\n').count() + 1);
    assert!(saved.len() >= 2 * MIB && log.starts_with(&saved) && result.contains(&note), "{result}");
}

#[test]
fn a_killed_save_goes_with_the_next_sweep_or_purge_and_a_live_one_stays() {
    for cleaner in ["--all", "--expired"] {
        let sandbox = Sandbox::new();
        let mut saver = sandbox.command(&["rtk-compress"]).stdin(Stdio::piped()).spawn().unwrap();
        saver.stdin.as_ref().unwrap().write_all(noise(0, 6 * MIB).as_bytes()).unwrap();
        while !sandbox.home().join("outputs").exists() || stored_bytes(&sandbox) < MIB {
            std::thread::sleep(Duration::from_millis(10));
        }
        sandbox.ok(&["vctx-page", "outputs", "purge", cleaner], "");
        assert!(stored_bytes(&sandbox) >= MIB);
        saver.kill().and_then(|()| saver.wait()).unwrap();
        sandbox.ok(&["vctx-page", "outputs", "purge", cleaner], "");
        assert!(stored_bytes(&sandbox) < 1000);
    }
}

#[test]
fn a_clock_that_was_ahead_does_not_stop_expiry() {
    let sandbox = Sandbox::new();
    let (stale, misdated) = (save(&sandbox, &passing_tests("apple")), save(&sandbox, &passing_tests("pear")));
    let path = |id| sandbox.home().join(format!("outputs/{id}.zst"));
    files(&sandbox.home()).keys().for_each(|path| date(path, SystemTime::now() + 365 * DAY));
    date(&path(&stale), SystemTime::now() - 60 * DAY);
    save(&sandbox, &passing_tests("plum"));
    assert!(!is_kept(&sandbox, &stale));
    assert!(path(&misdated).metadata().unwrap().modified().unwrap() <= SystemTime::now());
}

#[test]
fn an_old_output_stays_until_its_session_is_idle() {
    let (sandbox, long_ago) = (Sandbox::new(), SystemTime::now() - 60 * DAY);
    let id = save_with(&sandbox, &["--session", "s"], &passing_tests("apple"));
    date(&sandbox.home().join(format!("outputs/{id}.zst")), long_ago);
    sandbox.ok(&["vctx-page", "outputs", "purge", "--expired"], "");
    assert!(is_kept(&sandbox, &id));
    let sessions = sandbox.home().join("sessions");
    files(&sessions).keys().for_each(|path| date(path, long_ago));
    sandbox.ok(&["vctx-page", "outputs", "purge", "--expired"], "");
    assert!(!is_kept(&sandbox, &id) && files(&sessions).keys().all(|path| path.ends_with("swept")));
}

#[test]
fn named_commands_fold_without_being_saved_and_say_so() {
    let (sandbox, log) = (Sandbox::new(), passing_tests("vault"));
    sandbox.write_config("[outputs]\nnever_save = ['kubectl get secret', 'deploy.sh']\n");
    let named =
        ["cd a && ./deploy.sh | tail -300", "ssh host 'sudo ./deploy.sh'", "x=$(kubectl -n a get secret); make"];
    for command in named {
        let result = sandbox.ok(&["rtk-compress", "--budget", "500", "--command", command, "--", "cat"], &log);
        assert!(result.len() <= 500 && !result.contains("vctx-page"), "{result}");
        assert!(result.ends_with("[not saved: outputs.never_save names this command]\n"), "{result}");
    }
    assert_eq!(sandbox.ok(&["rtk-compress", "--command", "./deploy.sh"], "small\n"), "small\n");
    assert!(!sandbox.home().join("outputs").exists());
    save_with(&sandbox, &["--command", "kubectl get pods"], &log);
}

#[test]
fn a_secret_in_a_command_is_neither_stored_nor_listed() {
    let (sandbox, secret) = (Sandbox::new(), "Zq81mmXk22");
    let command = format!("PGPASSWORD={secret} make test");
    let id = save_with(&sandbox, &["--command", &command], &passing_tests("apple"));
    assert!(files(&sandbox.home()).values().all(|bytes| !String::from_utf8_lossy(bytes).contains(secret)));
    // As version 0.1 wrote it.
    let origin = serde_json::json!({ "tool": "make", "command": command, "cwd": "/" });
    fs::write(sandbox.home().join(format!("outputs/{id}.origins")), format!("{origin}\n")).unwrap();
    let listed = sandbox.ok(&["vctx-page", "outputs", "list"], "");
    assert!(listed.contains("make test") && !listed.contains(secret), "{listed}");
}

#[test]
fn an_output_is_listed_by_its_command_or_its_file() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.project().join("nightly.log"), passing_tests("apple")).unwrap();
    save_with(&sandbox, &["nightly.log", "--session", "s"], "");
    let listed = &sandbox.run(&["vctx-page", "--json", "outputs", "list"], "").json_lines()[0];
    assert_eq!((&listed["title"], &listed["session"]), (&"nightly.log".into(), &"s".into()));
}

#[cfg(unix)]
#[test]
fn a_tilde_in_the_home_means_the_users_folder() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["env", "CTXKIT_HOME=~/ck", "rtk-compress"], passing_tests("apple"));
    assert!(sandbox.root().join("ck/outputs").is_dir() && !sandbox.project().join("~").exists());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap"]
fn on_a_full_disk_expired_outputs_make_room() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.home()).unwrap();
    fs::write(sandbox.project().join("old.log"), noise(0, MIB)).unwrap();
    let script = r#"rtk-compress old.log >/dev/null; touch -d '60 days ago' "$CTXKIT_HOME"/outputs/*.zst
        cat /dev/zero >"$CTXKIT_HOME/other"; rtk-compress"#;
    let home = sandbox.home().display().to_string();
    let small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", &home, "sh", "-c", script];
    assert!(sandbox.ok(&small_disk, passing_tests("apple")).contains("vctx-page read"));
}

#[test]
fn search_keeps_up_whatever_becomes_of_the_journal() {
    let sandbox = Sandbox::new();
    let journal = sandbox.home().join("outputs/journal");
    let mishaps: [(&str, &dyn Fn()); 4] = [
        ("apple", &|| ()),
        ("pear", &|| fs::remove_file(&journal).unwrap()),
        ("plum", &|| fs::write(&journal, "start 1\n".repeat(20)).unwrap()),
        ("quince", &|| File::options().append(true).open(&journal).unwrap().write_all(b"o0123").unwrap()),
    ];
    for (fruit, mishap) in mishaps {
        let before = save(&sandbox, &passing_tests(&format!("{fruit}s::before{fruit}")));
        mishap();
        let after = save(&sandbox, &passing_tests(&format!("{fruit}s::after{fruit}")));
        for (id, word) in [(before, "before"), (after, "after")] {
            assert!(sandbox.ok(&["vctx-page", "search", &format!("{word}{fruit}")], "").contains(&id), "{fruit}");
        }
    }
}

#[test]
fn a_store_with_sessions_a_killed_run_and_rolled_up_statistics_opens() {
    let (sandbox, stored) = (Sandbox::new(), support::fixture("outputs-v2"));
    for (path, bytes) in files(&stored) {
        let copy = sandbox.home().join(path.strip_prefix(&stored).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::write(copy, bytes)).unwrap();
    }
    let listed = sandbox.run(&["vctx-page", "--json", "outputs", "list"], "").json_lines();
    let text_of = |title: &str| {
        let row = listed.iter().find(|row| row["title"] == title).unwrap();
        sandbox.ok(&["vctx-page", "read", row["id"].as_str().unwrap()], "")
    };
    assert_eq!(text_of("nightly.log").lines().count(), 300);
    assert_eq!(text_of("echo test hangs_here; exec sleep 5"), "test hangs_here\n");
    let sessions = sandbox.run(&["ctxkit", "stats", "--json", "--by", "session"], "").json_lines();
    let counts = ["calls", "results_paged_out", "summaries_avoided"].map(|name| sessions[0][name].clone());
    assert_eq!(counts, [3002, 3000, 3000]);
    assert_eq!(sandbox.ok(&["ctxkit", "config", "get", "outputs.never_save"], ""), "[\"deploy.sh\"]\n");
}
