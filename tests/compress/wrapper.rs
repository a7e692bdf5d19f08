//! `rtk-compress -- CMD`, and signals.

use std::io::Write;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Run, Sandbox};
use crate::{assert_shows, page_id, pytest_log};

fn wrap(sandbox: &Sandbox, script: &str) -> Run {
    sandbox.run(&["rtk-compress", "--", "sh", "-c", script], "")
}

fn start(sandbox: &Sandbox, argv: &[&str]) -> Child {
    sandbox.command(argv).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_for(sandbox: &Sandbox, file: &str) {
    while !sandbox.project().join(file).exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_argv_and_stdin_reach_the_child_as_given() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.ok(&["rtk-compress", "--", "printf", "<%s>", "a b", "$HOME", "", "--json"], ""),
        "<a b><$HOME><><--json>"
    );
    assert_eq!(sandbox.ok(&["rtk-compress", "--", "cat"], "from stdin"), "from stdin");
}

#[test]
fn the_status_is_the_childs() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.project().join("run.log"), pytest_log(100)).unwrap();
    let run = sandbox.run(&["rtk-compress", "--", "env", "sh", "-c", "cat run.log; echo late >&2; exit 7"], "");
    assert_eq!((run.code, &*run.stderr), (7, ""));
    assert_shows(&run.text(), &["[100 passing tests", "100 passed in 1s ===\nlate\n"]);
    let killed = wrap(&sandbox, "echo so far; kill -9 $$");
    assert_eq!((killed.code, &*killed.text()), (137, "so far\n"));
    assert_eq!(sandbox.run(&["rtk-compress", "--", "no-such-program"], "").code, 127);
    assert_eq!(sandbox.run(&["rtk-compress", "--", "./run.log"], "").code, 126);
    assert_eq!(wrap(&sandbox, "exec >&- 2>&-; sleep 0.1; exit 5").code, 5);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut closed = sandbox.command(&["rtk-compress", "--", "sh", "-c", "echo unread; exit 9"]);
    assert_eq!(closed.stdout(writer).status().unwrap().code(), Some(9));
}

#[test]
fn stderr_that_the_caller_sets_aside_stays_aside() {
    let sandbox = Sandbox::new();
    let script = "rtk-compress -- sh -c 'echo out; echo err >&2'";
    assert_eq!(
        sandbox.ok(&["sh", "-c", &format!("{script} 2>/dev/null; {script} 2>log; cat log")], ""),
        "out\nout\nerr\n"
    );
}

#[test]
fn a_daemon_that_holds_the_pipe_is_not_waited_for() {
    let sandbox = Sandbox::new();
    // Each daemon ends only once the wrapper has, so waiting for one would hang.
    for daemon in ["while [ ! -e stop ]; do sleep 0.05; done", "while echo chatter; do :; done"] {
        let run = wrap(&sandbox, &format!("echo started; ({daemon}) </dev/null &"));
        assert!(run.code == 0 && run.text().starts_with("started\n"));
    }
    std::fs::write(sandbox.project().join("stop"), "").unwrap();
    std::thread::sleep(Duration::from_millis(200));
}

#[test]
fn signals_reach_the_child_and_its_output_is_printed() {
    for (signal, name) in [(Signal::TERM, "TERM"), (Signal::USR1, "USR1")] {
        let sandbox = Sandbox::new();
        let script = format!(
            "trap 'echo caught; exit 42' {name}; echo before; sleep 0.2; touch ready; while :; do sleep 0.02; done"
        );
        let wrapper = start(&sandbox, &["rtk-compress", "--", "sh", "-c", &script]);
        wait_for(&sandbox, "ready");
        kill_process(Pid::from_child(&wrapper), signal).unwrap();
        let run = Run::from(wrapper.wait_with_output().unwrap());
        assert_eq!((run.code, &*run.text()), (42, "before\ncaught\n"));
    }
}

#[test]
fn output_is_released_while_a_child_outlasts_a_request_to_stop() {
    use std::io::{BufRead, BufReader, Read};

    let sandbox = Sandbox::new();
    let script = "trap '' TERM; echo before; touch ready; read go; echo after; exit 3";
    let mut wrapper = start(&sandbox, &["rtk-compress", "--", "sh", "-c", script]);
    wait_for(&sandbox, "ready");
    kill_process(Pid::from_child(&wrapper), Signal::TERM).unwrap();
    let (mut out, mut text) = (BufReader::new(wrapper.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    drop(wrapper.stdin.take());
    out.read_to_string(&mut text).unwrap();
    assert_eq!((wrapper.wait().unwrap().code(), &*text), (Some(3), "before\nafter\n"));
}

#[test]
fn an_interrupted_filter_saves_and_prints_what_has_arrived() {
    for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let (sandbox, log) = (Sandbox::new(), pytest_log(5000));
        let mut filter = start(&sandbox, &["rtk-compress"]);
        // More than a pipe holds, so the filter is reading by the time this returns.
        let mut stdin = filter.stdin.take().unwrap();
        stdin.write_all(log.as_bytes()).unwrap();
        kill_process(Pid::from_child(&filter), signal).unwrap();
        let run = Run::from(filter.wait_with_output().unwrap());
        assert_eq!(run.code, status);
        assert!(sandbox.ok(&["vctx-page", "read", page_id(&run.text())], "") == log);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_person_at_a_terminal_is_told_that_it_waits() {
    let sandbox = Sandbox::new();
    let on_terminal = |line: &str| sandbox.ok(&["script", "-qec", line, "/dev/null"], "");
    // The record starts with the command line, which the brackets keep from matching.
    let until_told = "until grep -q -e for.the.in[p]ut -e stil[l].running typed; do sleep 0.1; done; echo end";
    for (line, notice) in
        [("(#) | rtk-compress", "waiting for the input"), ("rtk-compress -- sh -c '#'", "still running")]
    {
        let line = line.replace('#', until_told);
        let shown = sandbox.ok(&["script", "-qfec", &line, "typed"], "");
        assert_eq!(shown.matches(notice).count(), 1, "{shown}");
        std::fs::remove_file(sandbox.project().join("typed")).unwrap();
    }
    assert_eq!(on_terminal("rtk-compress -- echo quick").trim(), "quick");
}
