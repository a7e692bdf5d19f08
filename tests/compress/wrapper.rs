//! `rtk-compress -- CMD`, and signals.

use std::io::{BufRead, BufReader, Read, Write};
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
fn stderr_that_leads_to_a_file_of_its_own_is_folded_there() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.project().join("run"), crate::pytest_log(100)).unwrap();
    assert_eq!(sandbox.ok(&["sh", "-c", "rtk-compress -- sh -c 'echo out; sh -s' 2>log"], "cat run >&2"), "out\n");
    let errors = std::fs::read_to_string(sandbox.project().join("log")).unwrap();
    assert_shows(&errors, &["[100 passing tests", "assert 419 == 420"]);
    assert_eq!(sandbox.ok(&["vctx-page", "read", crate::page_id(&errors)], ""), crate::pytest_log(100));
}

#[test]
fn a_published_result_takes_in_stderr_wherever_that_leads() {
    let script = "rtk-compress --format markdown -- sh -c 'echo refused DB_PASSWORD=hunter2hunter2 >&2' 2>log; cat log";
    let shown = Sandbox::new().ok(&["sh", "-c", script], "");
    assert!(shown.contains("```text\nrefused DB_PASSWORD=") && !shown.contains("hunter2"), "{shown}");
}

#[test]
fn a_daemon_that_holds_the_pipe_is_not_waited_for() {
    let sandbox = Sandbox::new();
    // Each daemon ends only once the wrapper has, so waiting for one would hang.
    for daemon in ["while [ ! -e stop ]; do sleep 0.05; done", "while [ ! -e stop ]; do echo chatter; done"] {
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

/// Runs `script`, which then waits for its stdin to end and runs `rest`. Gives stdout up to `awaited`, and after it.
fn stall(sandbox: &Sandbox, script: &str, awaited: &str, rest: &str) -> (String, String) {
    let mut wrapper = start(sandbox, &["rtk-compress", "--", "sh", "-c", &format!("{script}; read go; {rest}")]);
    let (mut out, mut early, mut late) = (wrapper.stdout.take().unwrap(), Vec::new(), String::new());
    while !early.ends_with(awaited.as_bytes()) {
        let mut byte = [0];
        out.read_exact(&mut byte).unwrap();
        early.push(byte[0]);
    }
    drop(wrapper.stdin.take());
    out.read_to_string(&mut late).unwrap();
    assert!(wrapper.wait().unwrap().success());
    (String::from_utf8(early).unwrap(), late)
}

#[test]
fn a_small_output_that_stalls_is_shown_at_once_and_not_repeated() {
    let shown = stall(&Sandbox::new(), "printf 'listening\nGo on? '", "Go on? ", "echo done");
    assert_eq!(shown, ("listening\nGo on? ".into(), "done\n".into()));
}

#[test]
fn a_start_that_was_shown_and_then_folds_is_set_apart_from_the_result() {
    let sandbox = Sandbox::new();
    let passes = |first, last| format!("seq -f 'test rate::case_%g ... ok' {first} {last}");
    let (_, late) = stall(&sandbox, &passes(1, 3), "case_3 ... ok\n", &passes(4, 300));
    assert!(late.starts_with("[the whole run:]\n[") && late.contains("passing tests folded"), "{late}");
}

#[test]
fn a_long_run_that_stalls_shows_its_last_lines_and_then_its_result() {
    let sandbox = Sandbox::new();
    let script = r"seq -f 'test rate::case_%g ... ok' 300; printf '10%%\r\033[1m99%%\033[0m\ntest hangs ... '";
    let (early, late) = stall(&sandbox, script, "test hangs ... ", "echo ok");
    assert!(early.starts_with("[still running; the last lines so far:]\ntest rate::case_295 "), "{early}");
    assert!(early.ends_with("case_300 ... ok\n99%\ntest hangs ... "), "{early}");
    assert!(late.starts_with("\n[the whole run:]\n["), "{late}");
    assert!(sandbox.ok(&["vctx-page", "read", page_id(&late)], "").ends_with("test hangs ... ok\n"));
}

#[test]
fn the_last_lines_of_what_a_program_may_read_go_to_stderr() {
    let sandbox = Sandbox::new();
    let mut wrapper = start(&sandbox, &["rtk-compress", "--", "cat"]);
    let text = crate::prose(100);
    wrapper.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    let (mut errors, mut heading) = (BufReader::new(wrapper.stderr.take().unwrap()), String::new());
    errors.read_line(&mut heading).unwrap();
    assert_shows(&heading, &["still running"]);
    assert_eq!(Run::from(wrapper.wait_with_output().unwrap()).text(), text);
}

#[test]
fn after_sigkill_the_child_is_gone_and_its_output_is_saved() {
    let sandbox = Sandbox::new();
    assert!(sandbox.command(&["mkfifo", "alive"]).status().unwrap().success());
    let script = "exec 3>alive; seq 3000; echo test hangs_here; exec sleep 600";
    let mut wrapper = start(&sandbox, &["rtk-compress", "--", "sh", "-c", script]);
    let mut alive = std::fs::File::open(sandbox.project().join("alive")).unwrap();
    let is_copied =
        |entry: walkdir::DirEntry| std::fs::read(entry.path()).is_ok_and(|it| it.ends_with(b"hangs_here\n"));
    while !walkdir::WalkDir::new(sandbox.home()).into_iter().flatten().any(is_copied) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(sandbox.run(&["vctx-page", "outputs", "list"], "").code, 1, "a live run is not taken");
    wrapper.kill().and_then(|()| wrapper.wait()).unwrap();
    // The pipe ends when the child does.
    alive.read_to_end(&mut Vec::new()).unwrap();
    let listed = sandbox.run(&["vctx-page", "--json", "outputs", "list"], "").json_lines();
    assert_eq!((listed.len(), &listed[0]["command"], &listed[0]["lines"]), (1, &script.into(), &3001.into()));
    assert_shows(&sandbox.ok(&["vctx-page", "search", "hangs_here"], ""), &[listed[0]["id"].as_str().unwrap()]);
}

#[test]
fn a_run_that_ends_leaves_no_copy() {
    let sandbox = Sandbox::new();
    assert_eq!(wrap(&sandbox, "echo private").text(), "private\n");
    assert_eq!(std::fs::read_dir(sandbox.home().join("outputs/running")).unwrap().count(), 0);
}

#[test]
fn a_service_that_the_command_leaves_behind_can_still_write() {
    let sandbox = Sandbox::new();
    let service = "trap '' PIPE; until [ -e go ]; do sleep 0.05; done; seq 100000; echo $? >status; mv status wrote";
    assert_eq!(wrap(&sandbox, &format!("({service}) </dev/null & echo started")).text(), "started\n");
    std::fs::write(sandbox.project().join("go"), "").unwrap();
    wait_for(&sandbox, "wrote");
    assert_eq!(std::fs::read_to_string(sandbox.project().join("wrote")).unwrap(), "0\n");
}

#[test]
fn a_script_without_an_interpreter_line_runs_as_in_a_shell() {
    let script = r#"echo 'echo "built $1"; exit 4' >gradlew; chmod +x gradlew
        rtk-compress -- ./gradlew 'a b'; PATH=$PWD:$PATH rtk-compress -- gradlew c"#;
    let run = Sandbox::new().run(&["sh", "-c", script], "");
    assert_eq!((run.code, &*run.text()), (4, "built a b\nbuilt c\n"));
}

#[test]
fn a_file_size_limit_binds_the_child_and_spares_the_wrapper() {
    let sandbox = Sandbox::new();
    let limited =
        |script: &str| sandbox.run(&["sh", "-c", &format!("ulimit -f 16; rtk-compress -- sh -c '{script}'")], "");
    let run = limited("seq 200000; exit 3");
    assert!(run.code == 3 && run.text().ends_with("\n200000\n"), "{}", run.stderr);
    assert_eq!(limited("exec seq 200000 >file").code, 128 + Signal::XFSZ.as_raw());
}

#[test]
fn the_off_switch_passes_the_output_and_stores_nothing() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100));
    assert_eq!(sandbox.ok(&["env", "CTXKIT=off", "rtk-compress", "--", "cat"], &log), log);
    for command in ["CTXKIT=off pytest", "export CTXKIT='0'; pytest", "$env:CTXKIT = \"off\"; pytest"] {
        assert_eq!(sandbox.ok(&["rtk-compress", "--command", command], &log), log);
    }
    assert!(!sandbox.home().exists());
    for command in ["MY_CTXKIT=off pytest", "CTXKIT=offline pytest", "CTXKIT_REWRITE=off pytest"] {
        assert_ne!(sandbox.ok(&["rtk-compress", "--command", command], &log), log);
    }
}

#[test]
fn common_slips_get_the_line_that_was_meant() {
    let sandbox = Sandbox::new();
    ["a.log", "b.log"].iter().for_each(|name| std::fs::write(sandbox.project().join(name), "").unwrap());
    let slips: [(&[&str], i32, &str); 9] = [
        (&["sh", "-x", "run.sh"], 2, "rtk-compress -- sh -x run.sh"),
        (&["ls", "a", "--", "-b"], 2, "rtk-compress -- ls a -- -b"),
        (&["ls"], 2, "rtk-compress -- ls"),
        (&["ls -l"], 2, "rtk-compress -- sh -c 'ls -l'"),
        (&["a.log", "b.log"], 2, "cat a.log b.log | rtk-compress"),
        (&["a.log", "--bugdet", "8k"], 2, "--bugdet"),
        (&["--", "a | b"], 127, "rtk-compress -- sh -c 'a | b'"),
        (&["--", "CI=1", "make"], 127, "rtk-compress -- env 'CI=1' make"),
        (&["--budget", "much"], 2, "such as 8000, 8k"),
    ];
    for (words, code, remedy) in slips {
        let run = sandbox.run(&[&["rtk-compress"], words].concat(), "");
        assert!(run.code == code && run.stderr.contains(remedy), "{words:?}: {run:?}");
    }
    assert_eq!(sandbox.ok(&["rtk-compress", "a.log", "--budget", "8k"], ""), "");
}

#[test]
fn sizes_take_units() {
    let (sandbox, log) = (Sandbox::new(), crate::prose(2000));
    let within = |budget: &str| sandbox.ok(&["rtk-compress", "--budget", budget], &log);
    for (size, bytes) in [("8k", "8000"), ("8 kB", "8000"), ("1.5K", "1500"), ("4KiB", "4096"), ("0.01M", "10000")] {
        assert_eq!(within(size), within(bytes));
    }
    for size in ["8x", "k", "-1k", "1.5", "1G", "nan", "1e9"] {
        assert_eq!(sandbox.run(&["rtk-compress", &format!("--budget={size}")], "").code, 2, "{size}");
    }
    sandbox.ok(&["ctxkit", "config", "set", "compress.budget", "8k"], "");
    assert_eq!(sandbox.ok(&["ctxkit", "config", "get", "compress.budget"], ""), "8000\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_that_reads_a_terminal_says_so() {
    let sandbox = Sandbox::new();
    for line in ["rtk-compress", "rtk-compress --json", "rtk-rewrite"] {
        let shown = sandbox.run(&["script", "-qec", line, "/dev/null"], "\u{4}").text();
        assert_shows(&shown, &["from the terminal; Ctrl-D ends it"]);
    }
}
