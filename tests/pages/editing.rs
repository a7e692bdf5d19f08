use serde_json::json;

use crate::client::{Client, holding, ids, text};
use crate::support::Sandbox;

#[test]
fn the_render_has_the_originals_bytes() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    assert_eq!(pages.render(), r#"{"format":"vcontext-data-v1","pages":[]}"#);
    let working =
        pages.write(json!({ "content": "a\0\u{1f}\u{7f}\"\\\n\t/", "tier": "working", "importance": 0.00001 }));
    let row = pages.write(json!({ "content": "hidden", "title": "步骤", "summary": "done", "outline": true }));
    let core = pages.write(json!({ "content": "离线", "tier": "core", "importance": 1, "tags": ["约束", "db", "db"] }));
    pages.write(json!({ "content": "archived" }));
    let stable = [
        r#"{"format":"vcontext-data-v1","pages":["#.to_owned(),
        format!(r#"{{"content":"离线","id":"{core}","importance":1.0,"links":[],"source":"","summary":"","#),
        r#""tags":["db","约束"],"tier":"core","title":"","version":1},"#.into(),
        format!(r#"{{"id":"{row}","mode":"index","seq":2,"summary":"done","title":"步骤","version":1}}"#),
    ]
    .concat();
    let tail = [
        format!(r#",{{"content":"a\u0000\u001f{}\"\\\n\t/","id":"{working}","importance":1e-05,"links":[],"#, '\u{7f}'),
        r#""source":"","summary":"","tags":[],"tier":"working","title":"","version":1}]}"#.into(),
    ]
    .concat();
    assert_eq!(pages.render(), format!("{stable}{tail}"));
    let prefix = pages.ok("prefix", json!({}));
    assert_eq!((text(&prefix["stable_prefix"]), text(&prefix["tail"])), (stable, tail));
}

#[test]
fn an_update_keeps_what_it_omits_and_the_old_revision() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let other = pages.write(json!({ "content": "other" }));
    let mut page = json!({
        "content": "port 8080", "title": "API", "summary": "s", "tags": ["t"], "links": [other], "source": "a.md",
        "importance": 0.9, "tier": "working",
    });
    let id = pages.write(page.clone());
    pages.write(json!({ "page_id": id, "expected_version": 1, "content": "port 8443" }));
    (page["id"], page["version"], page["content"]) = (json!(id), json!(2), json!("port 8443"));
    assert_eq!(pages.read(&id), page);
    let old = pages.ok("read", json!({ "page_id": id, "version": 1 }));
    assert_eq!((&old["content"], old.get("tier")), (&json!("port 8080"), None));
    assert_eq!(pages.ok("history", json!({ "page_id": id }))[1]["version"], 2);

    let stale = json!({ "page_id": id, "expected_version": 1, "content": "port 1" });
    assert!(pages.fails("conflict", "write", stale).contains("expected_version 2"));
    assert!(pages.fails("not_found", "read", json!({ "page_id": id, "version": 3 })).contains("1 to 2"));
    assert_eq!(pages.read(&id), page);
}

#[test]
fn sessions_do_not_see_each_other() {
    let sandbox = Sandbox::new();
    let id = Client::new(&sandbox, &["--session", "a"]).write(json!({ "content": "apple", "tier": "core" }));
    let mut other = Client::new(&sandbox, &["--session", "b"]);
    for operation in ["read", "history", "page_in", "page_out", "unpin", "organize", "delete"] {
        other.fails("not_found", operation, json!({ "page_id": id }));
    }
    other.fails("invalid", "write", json!({ "content": "x", "links": [id] }));
    assert!(other.search("apple").is_empty() && other.rendered().is_empty());
    assert_eq!(ids(&other.ok("search", json!({ "query": "apple", "all_sessions": true }))), [&*id]);
    assert_eq!(Client::new(&sandbox, &["--session", r#"["dsh-vcontext","a"]"#]).rendered(), [id]);
    assert!(Client::new(&sandbox, &["--session", r#"["team","a"]"#]).rendered().is_empty());
}

#[test]
fn a_unique_start_of_an_id_names_the_page() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let mut all = ids(&pages.ok("ingest", json!({ "content": "x".repeat(32 * 17), "page_bytes": 32 }))["pages"]);
    assert_eq!(pages.read(&all[0][..12])["id"], all[0]);
    all.sort();
    let shared = &all.windows(2).find(|pair| pair[0][..1] == pair[1][..1]).unwrap()[0][..1];
    assert!(pages.fails("invalid", "delete", json!({ "page_id": shared })).contains("more digits"));
}

#[test]
fn ingest_cuts_after_sentences_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let chunks = ["Hi. The first one is long.", " 这句话在字符之间被切", "开了，没有句号的话。", "end"];
    let written = pages.ok("ingest", json!({ "content": chunks.concat(), "title": "Doc", "page_bytes": 32 }));
    assert_eq!(ids(&written["pages"]).iter().map(|id| text(&pages.read(id)["content"])).collect::<Vec<_>>(), chunks);
    assert_eq!((&written["pages"][1]["title"], &written["pages"][1]["tier"]), (&json!("Doc [2/4]"), &json!("archive")));
}

#[test]
fn compact_shortens_the_page_and_keeps_its_text_in_history() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let id = pages.write(json!({ "content": "a long story", "title": "T", "tier": "core" }));
    let compact = |summary| json!({ "page_id": id, "expected_version": 1, "summary": summary });
    assert!(pages.fails("invalid", "compact", compact("a longer story")).contains("fewer bytes than the content's 12"));
    pages.ok("compact", compact("short"));
    let page = pages.read(&id);
    assert_eq!(
        json!([page["content"], page["summary"], page["title"], page["tier"]]),
        json!(["short", "short", "T", "core"])
    );
    assert_eq!(pages.ok("read", json!({ "page_id": id, "version": 1 }))["content"], "a long story");
}

#[test]
fn organize_links_like_pages_both_ways_once() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let first = pages.write(json!({ "content": "retry the upload with exponential backoff" }));
    let second = pages.write(json!({ "content": "retry each upload with exponential backoff and jitter" }));
    pages.write(json!({ "content": "the upload button is blue, round, large and rather shiny" }));
    assert_eq!(ids(&pages.ok("organize", json!({ "page_id": first }))["changed"]), [&*first, &second]);
    assert_eq!(
        (ids(&pages.read(&first)["links"]), ids(&pages.read(&second)["links"])),
        (vec![second], vec![first.clone()])
    );
    assert_eq!(pages.ok("organize", json!({ "page_id": first }))["changed"], json!([]));
}

#[test]
fn what_is_deleted_is_in_no_file() {
    let sandbox = Sandbox::new();
    let mut pages = Client::new(&sandbox, &[]);
    let id = pages.write(json!({ "content": "zqxjkvw one", "title": "zqxjkvw", "tier": "core" }));
    let kept = pages.write(json!({ "content": "another one", "links": [id], "tier": "working" }));
    pages.write(json!({ "page_id": id, "expected_version": 1, "content": "zqxjkvw ".repeat(900) }));
    pages.ok("checkpoint", json!({}));
    pages.ok("recall", json!({ "query": "zqxjkvw" }));
    assert!(!holding(&sandbox.home(), "zqxjkvw").is_empty());

    assert_eq!(ids(&pages.ok("delete", json!({ "page_id": id }))["deleted"]), [&*id]);
    assert_eq!(holding(&sandbox.home(), "zqxjkvw"), [] as [&std::path::Path; 0]);
    assert!(holding(&sandbox.home().join("index"), &id).is_empty());
    assert_eq!(pages.search("zqxjkvw one"), [&*kept]);
    pages.fails("not_found", "read", json!({ "page_id": id, "version": 1 }));
    pages.write(json!({ "page_id": kept, "expected_version": 1, "links": [id], "title": "still editable" }));
}

#[test]
fn deleting_a_session_leaves_the_others() {
    let sandbox = Sandbox::new();
    let [mut gone, mut kept] = ["gone", "kept"].map(|name| Client::new(&sandbox, &["--session", name]));
    gone.write(json!({ "content": "a", "tier": "core" }));
    let id = kept.write(json!({ "content": "b", "tier": "core" }));
    gone.ok("checkpoint", json!({}));
    gone.ok("delete", json!({ "all": true }));
    assert_eq!(gone.ok("export", json!({}))["checkpoints"], json!([]));
    assert_eq!(kept.rendered(), [id]);
    let sessions = sandbox.run(&["vctx-page", "sessions", "--json"], "").json_lines();
    assert_eq!(json!([sessions.len(), sessions[0]["session"], sessions[0]["pages"]]), json!([1, "kept", 1]));
}
