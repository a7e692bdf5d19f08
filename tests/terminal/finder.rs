use crate::User;
use crate::support::Sandbox;
use crate::terminal::{CONTROL_C, CONTROL_R, CONTROL_U, DOWN, ENTER, ESCAPE, Terminal};

fn finder(user: &User, rows: u16, cols: u16) -> Terminal {
    let mut terminal = Terminal::start(&user.command(&["ctxkit", "search"]), rows, cols);
    terminal.shows(&["this project"], &[]);
    terminal
}

#[test]
fn starts_with_this_projects_sessions_and_switches_to_all() {
    let user = User::new();
    let mut terminal = finder(&user, 24, 80);
    let screen = terminal.shows(&["修复网关", "Why is the postage", "连接池太小"], &["due date"]);
    assert!(screen.find("修复网关") < screen.find("Why is the postage"), "the newest is not first:\n{screen}");
    terminal.press("\t");
    terminal.shows(&["all projects", "Add a due date", "Why is the postage"], &[]);
    terminal.press(ESCAPE);
    assert!(terminal.ends_restored().success());
}

#[test]
fn searches_while_a_word_is_typed_and_previews_the_match() {
    let user = User::new();
    let mut terminal = finder(&user, 24, 80);
    terminal.press("round");
    terminal.shows(&["Why is the postage", "It is rounded down."], &["修复网关"]);
    terminal.press(CONTROL_U);
    terminal.press("连接池");
    terminal.shows(&["> 连接池", "修复网关", "连接池太小"], &["postage"]);
    terminal.press("\x7f\x7f\x7fzebra");
    terminal.shows(&["> zebra", "Nothing in this project"], &[]);
}

#[test]
fn reads_a_conversation_at_the_turn_that_matched() {
    let user = User::new();
    let texts: Vec<_> = (1..=60).map(|turn| (format!("Take step {turn}."), format!("Step {turn} is done."))).collect();
    let mut turns: Vec<_> = texts.iter().map(|(prompt, reply)| (prompt.as_str(), reply.as_str())).collect();
    turns[39].1 = "The walrus did it.";
    user.has_talked("long", &user.sandbox.project(), "2026-02-01", &turns);
    let mut terminal = finder(&user, 24, 80);
    terminal.press("walrus");
    terminal.press(ENTER);
    terminal.shows(&["Esc back", "Take step 40.", "The walrus did it."], &["Step 2 is done."]);
    terminal.press("G");
    terminal.shows(&["Step 60 is done.", "100%"], &[]);
    terminal.press("q");
    terminal.shows(&["> walrus", "Enter read"], &[]);
}

#[test]
fn moving_past_the_first_hits_brings_more() {
    let user = User::new();
    let facts: String = (10..30).map(|number| format!("{{\"text\": \"Walrus {number} is fed.\"}}\n")).collect();
    user.sandbox.ok(&["jiyi-index", "add"], facts);
    user.sandbox.ok(&["ctxkit", "search", "--wait", "walrus"], "");
    let mut terminal = finder(&user, 40, 160);
    terminal.press("walrus");
    terminal.press(&DOWN.repeat(10));
    let all: Vec<String> = (10..30).map(|number| format!("Walrus {number} is fed.")).collect();
    terminal.shows(&Vec::from_iter(all.iter().map(String::as_str)), &[]);
}

#[test]
fn resumes_the_selected_conversation_on_a_restored_terminal() {
    let user = User::new();
    let mut terminal = finder(&user, 24, 80);
    terminal.press(DOWN);
    terminal.press(CONTROL_R);
    assert_eq!(terminal.ends_restored().exit_code(), 7);
    assert_eq!(terminal.text().trim_end(), "started claude in project\nargument: --resume\nargument: postage");
}

#[test]
fn offers_the_brief_when_the_host_has_deleted_its_log() {
    let user = User::new();
    std::fs::remove_file(user.log_of("gateway")).unwrap();
    let mut terminal = finder(&user, 24, 200);
    terminal.press(CONTROL_R);
    terminal.shows(&["Claude Code no longer has the log", "[Y/n]"], &[]);
    terminal.press(ENTER);
    terminal.shows(&["started claude", "Carry on", "brief.md"], &[]);
}

#[test]
fn reads_an_output_but_does_not_resume_it() {
    let user = User::new();
    let log = include_str!("../../examples/failing-tests.log");
    user.sandbox.ok(&["rtk-compress", "--command", "cargo test"], log);
    user.sandbox.ok(&["ctxkit", "search", "--wait", "rounds_postage_up"], "");
    let mut terminal = finder(&user, 24, 80);
    terminal.press("rounds_postage_up");
    terminal.shows(&["output", "cargo test"], &[]);
    terminal.press(CONTROL_R);
    terminal.shows(&["Only a conversation can be resumed."], &[]);
    terminal.press(ENTER);
    terminal.shows(&["Esc back", "rounds_postage_up"], &[]);
}

#[test]
fn works_in_a_small_window_and_survives_a_tiny_one() {
    let user = User::new();
    let mut terminal = finder(&user, 4, 30);
    terminal.shows(&["修复网关", "Why is the postage"], &[]);
    terminal.press(ENTER);
    terminal.shows(&["%"], &["this project"]);
    for (rows, cols) in [(2, 3), (3, 2), (40, 160)] {
        terminal.resize(rows, cols);
        terminal.press(" ");
    }
    terminal.shows(&["连接池太小", "Esc back"], &[]);
    terminal.press(CONTROL_C);
    assert!(terminal.ends_restored().success());
}

#[test]
fn a_signal_restores_the_terminal() {
    let user = User::new();
    for signal in ["-TERM", "-HUP", "-INT"] {
        let mut terminal = finder(&user, 24, 80);
        terminal.press(ENTER);
        terminal.shows(&["Esc back"], &[]);
        user.sandbox.ok(&["sh", "-c", &format!("kill {signal} {}", terminal.process_id())], "");
        assert!(terminal.ends_restored().signal().is_some());
    }
}

#[test]
fn saved_text_cannot_drive_the_terminal() {
    let user = User::new();
    let turns = [("Look \x1b[?1049l\x1b[2J here", "Seen \u{9b}?1049l \x1b]0;title\x07 it")];
    user.has_talked("escapes", &user.sandbox.project(), "2026-04-01", &turns);
    let mut terminal = finder(&user, 24, 80);
    terminal.shows(&["Look", "Why is the postage", "Enter read"], &[]);
    terminal.press(ENTER);
    terminal.shows(&["Look", "Seen", "Esc back"], &[]);
}

#[test]
fn an_empty_store_says_how_to_fill_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox.command(&["ctxkit", "search"]), 24, 100);
    terminal.shows(&["ctxkit import conversations"], &[]);
    terminal.press(ENTER);
    terminal.press(CONTROL_R);
    terminal.press(CONTROL_C);
    assert!(terminal.ends_restored().success());
}
