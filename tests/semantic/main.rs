//! Semantic recall with real models: all-MiniLM-L6-v2 in `$CTXKIT_TEST_MODEL`, and
//! paraphrase-multilingual-MiniLM-L12-v2 in `$CTXKIT_TEST_MULTILINGUAL_MODEL`.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use support::{Run, Sandbox};

const NOTES: [&str; 4] = [
    "The car is parked outside.",
    "Login fails when the auth token has expired.",
    "Data lives in Postgres 16.",
    "部署之前先运行迁移脚本。",
];

fn model() -> PathBuf {
    model_in("CTXKIT_TEST_MODEL")
}

fn model_in(variable: &str) -> PathBuf {
    let folder =
        std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}: .ci/run shows how to get the model"));
    std::path::absolute(folder).unwrap()
}

fn set_model(sandbox: &Sandbox, folder: &Path) {
    sandbox.write_config(&format!("[recall]\nmodel = {}\n", json!(folder)));
}

fn write(sandbox: &Sandbox, session: &str, text: &str) -> String {
    sandbox.ok(&["vctx-page", "write", "--session", session, "--title", "note"], text).trim().into()
}

fn hits(sandbox: &Sandbox, query: &str) -> Vec<Value> {
    let run = sandbox.run(&["vctx-page", "search", "--json", query], "");
    assert!(run.code < 2, "{run:?}");
    run.json_lines()
}

fn found(sandbox: &Sandbox, query: &str) -> Vec<String> {
    hits(sandbox, query).iter().map(|hit| hit["id"].as_str().unwrap().into()).collect()
}

#[test]
fn pages_are_found_by_meaning_only_while_a_model_is_set() {
    let sandbox = Sandbox::new();
    let [car, login, _, chinese] = NOTES.map(|note| write(&sandbox, "default", note));
    write(&sandbox, "other", "My automobile is red.");
    assert!(found(&sandbox, "automobile").is_empty());

    set_model(&sandbox, &model());
    assert_eq!(found(&sandbox, "automobile"), [&*car]);
    assert_eq!(found(&sandbox, "sign-in problems"), [login]);
    assert_eq!(found(&sandbox, "迁移"), [chinese], "what the model cannot read is still found by its words");
    assert!(found(&sandbox, "photosynthesis").is_empty() && found(&sandbox, "数字").is_empty());

    let truck = write(&sandbox, "default", "A pickup truck is a kind of motor vehicle.");
    sandbox.ok(&["vctx-page", "delete", &car], "");
    assert_eq!(found(&sandbox, "automobile"), [truck]);
    let mut without = sandbox.command(&["vctx-page", "search", "automobile"]);
    without.env("CTXKIT_MODEL", "");
    assert_eq!(Run::of(without, "").code, 1);
}

#[test]
fn a_passage_deep_in_a_long_page_is_found() {
    let sandbox = Sandbox::new();
    set_model(&sandbox, &model());
    let filler = "The soup needs onions, carrots and a little salt. ".repeat(12);
    let passage = "The car would not start, so a mechanic replaced its battery and checked the engine. ".repeat(7);
    let id = write(&sandbox, "default", &format!("{filler}{passage}{filler}"));
    write(&sandbox, "default", &filler);
    assert_eq!(found(&sandbox, "automobile repair"), [id]);
}

#[test]
fn memory_is_found_by_meaning_and_a_topic_that_grows_keeps_its_vectors() {
    let sandbox = Sandbox::new();
    set_model(&sandbox, &model());
    let add = |id: usize| {
        sandbox.ok(
            &["jiyi-index", "add"],
            json!({ "id": id.to_string(), "topic": "notes", "text": NOTES[id] }).to_string(),
        )
    };
    let best = |query: &str| {
        let reply = sandbox.run(&["jiyi-index", "search", "--json"], json!({ "query": query }).to_string());
        reply.json_lines()[0]["hits"][0]["text"].clone()
    };
    add(0);
    assert_eq!(best("automobile"), NOTES[0]);
    add(2);
    assert_eq!([best("automobile"), best("which database do we use")], [NOTES[0], NOTES[2]]);
}

#[test]
fn a_folder_that_holds_no_usable_model_is_named_with_the_cause() {
    let sandbox = Sandbox::new();
    write(&sandbox, "default", NOTES[0]);
    let folder = sandbox.root().join("model");
    fs::create_dir(&folder).unwrap();
    set_model(&sandbox, &folder);
    let refused = |cause: &str| {
        let run = sandbox.run(&["vctx-page", "search", "car"], "");
        assert!(run.code == 2 && run.stderr.contains(cause) && run.stderr.contains("hint: recall.model"), "{run:?}");
    };
    refused("config.json");
    let config = fs::read_to_string(model().join("config.json")).unwrap();
    fs::write(folder.join("config.json"), &config).unwrap();
    fs::write(folder.join("model.safetensors"), "version of a large-file pointer").unwrap();
    refused("not in the safetensors format");
    fs::write(folder.join("model.safetensors"), &fs::read(model().join("model.safetensors")).unwrap()[..100_000])
        .unwrap();
    refused("cut short");
    fs::write(folder.join("config.json"), config.replace(r#""bert""#, r#""mpnet""#)).unwrap();
    refused("only BERT");
}

#[test]
fn a_multilingual_model_finds_facts_across_languages() {
    let sandbox = Sandbox::new();
    set_model(&sandbox, &model_in("CTXKIT_TEST_MULTILINGUAL_MODEL"));
    let fact =
        |(id, text): (usize, &str)| format!("{}\n", json!({ "id": id.to_string(), "topic": "notes", "text": text }));
    sandbox.ok(&["jiyi-index", "add"], String::from_iter(NOTES.into_iter().enumerate().map(fact)));
    let queries = ["汽车停在哪里", "登录为什么失败", "run the migration script before deploying", "光合作用"];
    let requests = String::from_iter(queries.map(|query| format!("{}\n", json!({ "query": query }))));
    let replies = sandbox.run(&["jiyi-index", "search", "--json"], requests).json_lines();
    let best = Vec::from_iter(replies.iter().map(|reply| reply["hits"][0]["text"].as_str()));
    assert_eq!(best, [Some(NOTES[0]), Some(NOTES[1]), Some(NOTES[3]), None]);
}

#[test]
fn a_dream_shows_translated_repeats_for_review() {
    let sandbox = Sandbox::new();
    let facts = ["Run the tests before every commit.", "每次提交前都要跑测试。", NOTES[0]];
    facts.iter().for_each(|fact| drop(sandbox.ok(&["jiyi-index", "add", fact], "")));
    for fact in ["测试环境的端口是 8443", "生产环境的端口是 9443"] {
        sandbox.ok(&["jiyi-index", "add", fact], "");
    }
    set_model(&sandbox, &model_in("CTXKIT_TEST_MULTILINGUAL_MODEL"));
    let report = sandbox.ok(&["jiyi-index", "dream"], "");
    let similar = report.split_once("may say the same").unwrap_or_else(|| panic!("{report}")).1;
    assert_eq!(facts.map(|fact| similar.contains(fact)), [true, true, false], "{report}");
    assert!(!similar.contains("443"), "{report}");
}

/// The English model in a folder of the sandbox, with `pooling` as its way to pool.
fn copy_of_model(sandbox: &Sandbox, pooling: &str) -> PathBuf {
    let folder = sandbox.root().join("model");
    fs::create_dir_all(folder.join("1_Pooling")).unwrap();
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        fs::write(folder.join(name), fs::read(model().join(name)).unwrap()).unwrap();
    }
    fs::write(folder.join("1_Pooling/config.json"), json!({ pooling: true }).to_string()).unwrap();
    folder
}

#[test]
fn a_model_that_pools_its_first_token_does_not_find_everything() {
    let sandbox = Sandbox::new();
    let [car, ..] = NOTES.map(|note| write(&sandbox, "default", note));
    set_model(&sandbox, &copy_of_model(&sandbox, "pooling_mode_cls_token"));
    assert_eq!(found(&sandbox, "my automobile is in the street"), [car]);
    assert!(found(&sandbox, "photosynthesis").is_empty());

    copy_of_model(&sandbox, "pooling_mode_max_tokens");
    let run = sandbox.run(&["vctx-page", "search", "car"], "");
    assert!(run.code == 2 && run.stderr.contains("only pooling by"), "{run:?}");
}

#[test]
fn xlm_roberta_counts_positions_from_after_the_padding_token() {
    let (bert, roberta) = (Sandbox::new(), Sandbox::new());
    let folder = copy_of_model(&roberta, "pooling_mode_mean_tokens");
    let config = fs::read_to_string(folder.join("config.json")).unwrap();
    fs::write(folder.join("config.json"), config.replace(r#""bert""#, r#""xlm-roberta""#)).unwrap();
    // With each position one row later, it is the same model.
    let mut weights = fs::read(folder.join("model.safetensors")).unwrap();
    let data = 8 + u64::from_le_bytes(weights[..8].try_into().unwrap()) as usize;
    let header: Value = serde_json::from_slice(&weights[8..data]).unwrap();
    let offsets = &header["embeddings.position_embeddings.weight"]["data_offsets"];
    let [start, end] = [0, 1].map(|at| data + offsets[at].as_u64().unwrap() as usize);
    weights[start..end].rotate_right(384 * size_of::<f32>());
    fs::write(folder.join("model.safetensors"), weights).unwrap();

    let [expected, score] = [(&bert, &model()), (&roberta, &folder)].map(|(sandbox, folder)| {
        set_model(sandbox, folder);
        write(sandbox, "default", NOTES[0]);
        hits(sandbox, "automobile")[0]["score"].as_f64().unwrap()
    });
    assert_eq!(score, expected);

    fs::remove_dir_all(folder.join("1_Pooling")).unwrap();
    let run = roberta.run(&["vctx-page", "search", "car"], "");
    assert!(run.code == 2 && run.stderr.contains(": 1_Pooling/config.json: "), "{run:?}");
}
