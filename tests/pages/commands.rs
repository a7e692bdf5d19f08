use crate::support::{Run, Sandbox};

fn write(sandbox: &Sandbox, args: &[&str], text: impl AsRef<[u8]>) -> String {
    sandbox.ok(&[&["vctx-page", "write"], args].concat(), text).trim().into()
}

#[test]
fn read_prints_a_page_whole_or_in_part_from_any_session() {
    let sandbox = Sandbox::new();
    let text = "one\r\n\x1b[1m二\x1b[0m\nthree";
    let id = write(&sandbox, &["--title", "T", "--session", "a"], text);
    let read = |args: &[&str]| sandbox.run(&[&["vctx-page", "read", &id], args].concat(), "");
    assert_eq!(read(&[]).text(), text);
    assert_eq!(read(&["--lines", "3-9"]).text(), "three");
    assert_eq!(read(&["--grep", "^二|th", "--lines", "1-2"]).text(), "2:二\n");
    assert_eq!(read(&["--json", "--lines", "3-"]).json_lines()[0]["content"], "three");
    let codes =
        [["--grep", "absent"], ["--session", "b"], ["--version", "2"], ["--lines", "4"]].map(|args| read(&args).code);
    assert_eq!(codes, [1, 1, 1, 2]);
}

#[test]
fn write_takes_text_as_people_save_it_and_refuses_the_rest() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> = "\u{feff}页 page".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [&utf16[..], "\u{feff}页 page".as_bytes()] {
        assert_eq!(sandbox.ok(&["vctx-page", "read", &write(&sandbox, &[], saved)], ""), "页 page");
    }
    for (bytes, cause) in [(vec![b'a', 0xE9, b'b'], "UTF-8"), (vec![b'a'; 1_000_001], "1000000"), (vec![], "content")] {
        let run = sandbox.run(&["vctx-page", "write"], bytes);
        assert!(run.code == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
    assert_eq!(sandbox.run(&["vctx-page", "list", "--json"], "").json_lines().len(), 2);
}

#[test]
fn the_environment_names_the_session() {
    let sandbox = Sandbox::new();
    write(&sandbox, &["--session", "a"], "apple");
    for (variable, code) in [("CTXKIT_SESSION", 0), ("DSH_SESSION_ID", 0), ("UNRELATED", 1)] {
        let mut command = sandbox.command(&["vctx-page", "search", "apple"]);
        command.env(variable, "a");
        assert_eq!(Run::of(command, "").code, code);
    }
}

#[test]
fn looking_at_an_empty_home_finds_nothing_and_creates_nothing() {
    let sandbox = Sandbox::new();
    for (command, code) in
        [("search x", 1), ("read beef", 1), ("list", 1), ("sessions", 1), ("status", 0), ("render", 0)]
    {
        assert_eq!(sandbox.run(&Vec::from_iter(["vctx-page"].into_iter().chain(command.split(' '))), "").code, code);
    }
    assert!(!sandbox.home().exists());
}

#[test]
fn a_days_work_as_a_person_sees_it() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[pages]\nbudget = 680\n");
    let id = regex::Regex::new("[0-9a-f]{32}").unwrap();
    let time = regex::Regex::new(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d").unwrap();
    // `<N>` stands for the Nth id that was printed.
    let mut known = Vec::<String>::new();
    let mut transcript = String::new();
    for (line, stdin) in [
        ("write --title 约束 --tier core --tag db", "Offline first."),
        ("write --title Port --tier working", "The API listens\non port 8080."),
        ("checkpoint --label before", ""),
        ("write --page-id <2> --expected-version 1", "The API listens\non port 8443."),
        ("history <2>", ""),
        (
            "write --title Notes --tier working --importance 0.9",
            "A longer note, which needs more room than is left in the render, so that the page about the other thing has to go.",
        ),
        ("search which port", ""),
        ("search absent", ""),
        ("recall port", ""),
        ("policy-tick --force", ""),
        ("set-policy --mode either --keep-recent 0", ""),
        ("policy-tick --turn-id 1 --force", ""),
        ("page-out <1>", ""),
        ("unpin <1>", ""),
        ("checkpoints", ""),
        ("restore <3>", ""),
        ("compact <4> --summary Short --expected-version 1", ""),
        ("page-in <4> --tier core", ""),
        ("list --tier core", ""),
        ("metrics -n 1", ""),
        ("record-usage --input-tokens 100 --cache-read-tokens 300", ""),
        ("set-session-enabled true", ""),
        ("delete <4> <2>", ""),
        ("render", ""),
        ("sessions", ""),
    ] {
        let typed =
            (1..).zip(&known).fold(line.to_owned(), |line, (number, id)| line.replace(&format!("<{number}>"), id));
        let run = sandbox.run(&Vec::from_iter(["vctx-page"].into_iter().chain(typed.split(' '))), stdin);
        let printed = run.text() + &run.stderr;
        let numbered = id.replace_all(&printed, |found: &regex::Captures| {
            known.extend(Some(found[0].to_owned()).filter(|id| !known.contains(id)));
            format!("<{}>", known.iter().position(|id| *id == found[0]).unwrap() + 1)
        });
        let status = if run.code == 0 { String::new() } else { format!("[exit {}]\n", run.code) };
        transcript += &format!("$ vctx-page {line}\n{}{status}", time.replace_all(&numbered, "<time>"));
    }
    insta::assert_snapshot!(transcript);
}
