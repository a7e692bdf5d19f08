//! The step behind `action.yml`, with the variables that a runner sets.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::{Run, Sandbox};
use crate::{assert_shows, pytest_log};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn step(sandbox: &Sandbox, script: &str) -> Command {
    let (mut command, workspace) =
        (sandbox.command(&["bash", &format!("{ROOT}/scripts/hosts/github/action.sh")]), sandbox.project());
    command.envs([
        ("INPUT_RUN", script),
        ("INPUT_BUDGET", "2000"),
        ("INPUT_BASELINE", ""),
        ("GITHUB_ACTION_PATH", ROOT),
    ]);
    command.envs([("GITHUB_OUTPUT", workspace.join("outputs")), ("GITHUB_STEP_SUMMARY", workspace.join("summary"))]);
    command.envs([("RUNNER_TEMP", &workspace), ("GITHUB_WORKSPACE", &workspace)]);
    command
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.project().join(name)).unwrap()
}

fn write_script(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("#!/bin/sh\n{text}\n")).unwrap();
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn the_step_keeps_the_status_and_writes_a_summary_and_annotations() {
    let (sandbox, log) = (Sandbox::new(), pytest_log(100) + "post.c:3:1: error: no\n");
    fs::write(sandbox.project().join("log"), &log).unwrap();
    let run = Run::of(step(&sandbox, "tee <log\necho last >/dev/stderr\nexit 7"), "");
    assert_eq!(run.code, 7, "{}", run.stderr);
    assert_shows(&read(&sandbox, "summary"), &["**Failed** with exit code 7", "100 passing tests"]);
    assert_shows(&read(&sandbox, "outputs"), &["exit-code=7\n", "summary=", "log="]);
    assert_shows(&run.text(), &[&format!("{log}last\n"), "\n::error file=post.c,line=3,col=1::error: no\n"]);
}

#[test]
fn the_runner_gets_a_mask_before_its_value_and_the_summary_has_neither() {
    let sandbox = Sandbox::new();
    let script = "echo ::add-mask::plum-tart; echo ::debug::fig-roll; echo 'a.c:1:1: error: plum-tart'; exit 1";
    let text = Run::of(step(&sandbox, script), "").text();
    let (whole, shortened) = text.split_once("::endgroup::").unwrap();
    assert!(whole.starts_with("::group::Full output\n::add-mask::plum-tart\n"), "{whole}");
    for published in [shortened, &read(&sandbox, "summary")] {
        assert_shows(published, &["error: [redacted]"]);
        assert!(!published.contains("plum-tart") && !published.contains("fig-roll"), "{published}");
    }
}

#[test]
fn a_background_process_outlives_the_step_and_can_still_print() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["mkfifo", "go", "done"], "");
    let run = Run::of(step(&sandbox, "(read -r <go; echo late && echo alive >done) & echo started"), "");
    assert_eq!(run.code, 0);
    assert_shows(&read(&sandbox, "summary"), &["started"]);
    fs::write(sandbox.project().join("go"), "\n").unwrap();
    assert_eq!(read(&sandbox, "done"), "alive\n");
}

#[test]
fn annotations_name_files_from_the_workspace() {
    let sandbox = Sandbox::new();
    let app = sandbox.project().join("web/app");
    ["web/app/a.c", "web/lib/b.c"].iter().for_each(|file| write_script(&sandbox.project().join(file), ""));
    let mut command = step(&sandbox, "printf '%s:1:2: error: no\\n' a.c lib/b.c ../c.c gone.c /usr/d.h");
    command.current_dir(app);
    let text = Run::of(command, "").text();
    let files: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("::error file=")?.split(',').next()).collect();
    assert_eq!(files, ["web/app/a.c", "web/lib/b.c", "web/c.c", "web/app/gone.c", "/usr/d.h"]);
}

#[test]
fn a_missing_baseline_costs_only_a_notice() {
    let sandbox = Sandbox::new();
    let mut command = step(&sandbox, "echo fine");
    command.env("INPUT_BASELINE", "green.log");
    assert_shows(&Run::of(command, "").text(), &["::notice::"]);
    assert_shows(&read(&sandbox, "summary"), &["**Succeeded**", "fine"]);
}

#[test]
fn the_summary_fits_what_github_takes_beside_the_scripts_own() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.project().join("log"), crate::prose(3000)).unwrap();
    let mut command = step(&sandbox, "printf %01000000d 0 >>\"$GITHUB_STEP_SUMMARY\"; cat log");
    command.env("INPUT_BUDGET", "5000000");
    Run::of(command, "");
    let summary = read(&sandbox, "summary");
    assert!(summary.len() <= 1 << 20 && summary.contains("0\n\n**Succeeded**") && summary.ends_with("```\n"));
}

#[test]
fn a_summary_that_fails_does_not_change_the_status() {
    let sandbox = Sandbox::new();
    let mut command = step(&sandbox, "echo fine");
    command.env("INPUT_BUDGET", "plenty");
    let run = Run::of(command, "");
    assert_eq!(run.code, 0);
    assert_shows(&run.text(), &["fine\n", "::warning::"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_release_is_fetched_and_only_a_missing_or_damaged_one_is_compiled() {
    let version = env!("CARGO_PKG_VERSION");
    let name = format!("ctxkit-{version}-{}-unknown-linux-gnu", std::env::consts::ARCH);
    for (afterwards, expected) in [("true", "fetched"), ("echo >>$0.tar.gz", "compiled"), ("rm $0.tar.gz", "compiled")]
    {
        let sandbox = Sandbox::new();
        let (server, tools) = (sandbox.project().join("server"), sandbox.project().join("tools"));
        let release = server.join(format!("o/r/releases/download/v{version}"));
        write_script(&release.join(&name).join("bin/rtk-compress"), "echo fetched");
        write_script(&tools.join("cargo"), "echo compiled; exit 1");
        let pack = format!("cd \"$1\" && tar -czf $0.tar.gz $0 && sha256sum $0.tar.gz >SHA256SUMS && {afterwards}");
        sandbox.ok(&["sh", "-c", &pack, &name, release.to_str().unwrap()], "");
        let mut command = step(&sandbox, "true");
        command.env("PATH", format!("{}:/usr/bin:/bin", tools.display())).env("ACTION_REPOSITORY", "o/r");
        command.env("GITHUB_SERVER_URL", format!("file://{}", server.display()));
        let text = Run::of(command, "").text();
        let ways: Vec<_> = text.lines().filter(|line| ["fetched", "compiled"].contains(line)).collect();
        assert_eq!(ways, [expected], "{text}");
    }
}
