use std::fs;

use crate::User;
use crate::support::{Run, Sandbox};

fn resume(user: &User, arguments: &[&str]) -> Run {
    Run::of(user.command(&[&["ctxkit", "resume"], arguments].concat()), "")
}

#[test]
fn without_an_id_it_reopens_this_projects_latest() {
    let run = resume(&User::new(), &[]);
    assert_eq!(run.text(), "started claude in project\nargument: --resume\nargument: gateway\n");
    assert_eq!(run.code, 7);
}

#[test]
fn the_printed_command_does_what_resume_would() {
    let user = User::new();
    let printed = resume(&user, &["invoice", "--print"]).text();
    assert!(!printed.contains("started"), "{printed}");
    let by_hand = Run::of(user.command(&["sh", "-c", &printed]), "").text();
    assert!(by_hand.starts_with("started claude in other project\n"), "{by_hand}");
    assert_eq!(resume(&user, &["invoice"]).text(), by_hand);
}

#[test]
fn another_agent_gets_the_brief_in_a_file_and_none_of_it_in_its_arguments() {
    let user = User::new();
    let prompt = "Rename $(touch planted) and `touch planted`; it's urgent";
    user.has_talked("quotes", &user.sandbox.project(), "2026-04-01", &[(prompt, "Half is renamed.")]);
    let printed = resume(&user, &["--with", "codex", "--print"]).text();
    let started = Run::of(user.command(&["sh", "-c", &printed]), "").text();
    assert!(started.starts_with("started codex in project\n"), "{started}");
    assert!(!printed.contains("planted") && !user.sandbox.project().join("planted").exists(), "{printed}");
    let file = &started[started.find(user.sandbox.home().to_str().unwrap()).unwrap()..];
    let file = &file[..file.find("brief.md").unwrap() + "brief.md".len()];
    let brief = fs::read_to_string(file).unwrap();
    assert!(brief.contains(prompt) && brief.contains("Half is renamed."), "{brief}");

    let id = file.rsplit('/').nth(1).unwrap();
    user.sandbox.ok(&["vctx-page", "delete", id], "");
    assert!(!fs::exists(file).unwrap(), "the brief outlives its conversation");
}

#[test]
fn what_cannot_be_reopened_names_the_way_on() {
    let user = User::new();
    user.has_talked("--dangerous-option", &user.sandbox.project(), "2026-04-01", &[("Hello there", "Hello.")]);
    fs::remove_file(user.log_of("postage")).unwrap();
    fs::remove_dir_all(user.sandbox.root().join("other project")).unwrap();
    for (arguments, cause) in
        [(&[][..], "no session called"), (&["postage"], "no longer has"), (&["invoice"], "is gone")]
    {
        let run = resume(&user, arguments);
        assert_eq!((run.code, run.text()), (2, String::new()));
        assert!(run.stderr.contains(cause) && run.stderr.contains("--with claude"), "{}", run.stderr);
    }
    assert!(resume(&user, &["invoice", "--with", "claude"]).text().starts_with("started claude in project\n"));
}

#[test]
fn no_such_conversation_exits_with_1() {
    let sandbox = Sandbox::new();
    for argv in [&["ctxkit", "resume"][..], &["ctxkit", "resume", "t0123456789ab"]] {
        let run = sandbox.run(argv, "");
        assert_eq!(run.code, 1, "{}", run.stderr);
        assert!(run.stderr.contains("hint:"), "{}", run.stderr);
    }
}
