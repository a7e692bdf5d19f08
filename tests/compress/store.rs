//! Saved originals: reading, listing, expiry, and what happens when they cannot be saved.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::support::{Run, Sandbox, fixture};
use crate::{assert_shows, compress, page_id, pytest_log};

fn save(sandbox: &Sandbox, passes: usize) -> String {
    page_id(&compress(sandbox, &["--command", "pytest -v"], pytest_log(passes))).into()
}

fn age(sandbox: &Sandbox, name: &str, days: u64) {
    let file = File::options().write(true).open(sandbox.home().join("outputs").join(name)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
}

#[test]
fn a_markers_command_prints_the_folded_lines() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100));
    fs::write(sandbox.project().join("run.log"), &log).unwrap();
    let result = compress(&sandbox, &["run.log"], "");
    let (marker, rest) = result.split_once("]\n").unwrap();
    let command: Vec<&str> = marker.strip_prefix("[100 passing tests folded: ").unwrap().split(' ').collect();
    assert_eq!(sandbox.ok(&command, "") + rest, log);
    let found = sandbox.ok(&["vctx-page", "read", page_id(&result), "--grep", r"parcel_4\b"], "");
    assert_eq!(found, "5:tests/test_post.py::test_parcel_4 PASSED [ 50%]\n");
}

#[test]
fn reads_tell_an_unknown_id_from_a_purged_one_and_from_a_bad_range() {
    let sandbox = Sandbox::new();
    let id = save(&sandbox, 100);
    assert_shows(&sandbox.ok(&["vctx-page", "outputs", "list"], ""), &[&id, "pytest -v"]);
    assert_shows(&sandbox.run(&["vctx-page", "read", &id, "--lines", "500-600"], "").stderr, &["only 102 lines"]);
    sandbox.ok(&["vctx-page", "outputs", "purge", &id], "");
    for (id, cause) in [(&*id, "expired or was purged"), ("o0123456789ab", "no saved output")] {
        let run = sandbox.run(&["vctx-page", "read", id], "");
        assert_eq!(run.code, 1);
        assert_shows(&run.stderr, &[cause]);
    }
}

#[test]
fn a_later_save_expires_old_outputs_but_not_those_read_since() {
    let sandbox = Sandbox::new();
    let (stale, used) = (save(&sandbox, 100), save(&sandbox, 101));
    [format!("{stale}.zst"), format!("{used}.zst"), "swept".into()].iter().for_each(|name| age(&sandbox, name, 31));
    sandbox.ok(&["vctx-page", "read", &used], "");
    save(&sandbox, 102);
    assert_shows(&sandbox.run(&["vctx-page", "read", &stale], "").stderr, &["expired"]);
    assert_eq!(sandbox.ok(&["vctx-page", "read", &used], ""), pytest_log(101));
}

#[test]
fn a_ranged_read_unpacks_only_the_frames_that_it_needs() {
    let sandbox = Sandbox::new();
    let id = save(&sandbox, 60_000);
    let path = sandbox.home().join(format!("outputs/{id}.zst"));
    let mut packed = fs::read(&path).unwrap();
    packed[..100].fill(0);
    fs::write(&path, packed).unwrap();
    assert_shows(&sandbox.ok(&["vctx-page", "read", &id, "--lines", "59000"], ""), &["test_parcel_58999 "]);
    assert_eq!(sandbox.run(&["vctx-page", "read", &id], "").code, 2);
}

#[test]
fn what_cannot_be_saved_passes_whole_with_one_warning() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.home(), "a file where the folder should be").unwrap();
    for log in [pytest_log(100), pytest_log(100_000)] {
        let run = sandbox.run(&["rtk-compress"], &log);
        assert!(run.code == 0 && run.text() == log);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert_shows(&run.stderr, &["cannot be saved"]);
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_halfway_loses_nothing() {
    let (sandbox, log) = (Sandbox::new(), crate::prose(300_000));
    let run = sandbox.run(&["sh", "-c", "trap '' XFSZ; ulimit -f 600; exec rtk-compress"], &log);
    assert!(run.code == 0 && run.text() == log, "{}", run.stderr);
    assert_shows(&run.stderr, &["cannot be saved"]);
    assert_eq!(fs::read_dir(sandbox.home().join("outputs")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn all_that_is_stored_is_for_its_owner_only() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    save(&sandbox, 100);
    let entries = [sandbox.home(), sandbox.home().join("outputs")].map(|dir| fs::read_dir(dir).unwrap());
    for path in entries.into_iter().flatten().map(|entry| entry.unwrap().path()).chain([sandbox.home()]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_closed_stdout_is_a_quiet_success() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.project().join("run.log"), pytest_log(100)).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::from(sandbox.command(&["rtk-compress", "run.log"]).stdout(writer).output().unwrap());
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn the_first_stored_format_opens() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.home().join("outputs")).unwrap();
    let mut id = String::new();
    for entry in fs::read_dir(fixture("outputs-v1/outputs")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), sandbox.home().join("outputs").join(entry.file_name())).unwrap();
        id = entry.path().file_stem().unwrap().to_str().unwrap().into();
    }
    for name in ["stats.jsonl", "config.toml"] {
        fs::copy(fixture("outputs-v1").join(name), sandbox.home().join(name)).unwrap();
    }
    assert_eq!(sandbox.run(&["ctxkit", "stats", "--json"], "").json_lines()[0]["bytes_in"], pytest_log(100).len());
    assert_eq!(sandbox.ok(&["vctx-page", "read", &id], ""), pytest_log(100));
    assert_shows(&sandbox.ok(&["vctx-page", "outputs", "list"], ""), &["pytest -v"]);
    assert_shows(&sandbox.ok(&["ctxkit", "config"], ""), &["budget = 20000", "command = \"./deploy.sh\""]);
}
