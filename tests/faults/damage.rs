//! Files that are cut short, overwritten or left half written.

use super::*;

#[test]
fn every_index_outlives_the_loss_or_the_halving_of_any_of_its_files() {
    let (sandbox, output) = used_home();
    let run = |argv: &[&str], stdin: &str| sandbox.run(argv, stdin);
    let spoilers: [fn(&Path, &[u8]); 2] =
        [|path, _| fs::remove_file(path).unwrap(), |path, bytes| fs::write(path, &bytes[..bytes.len() / 2]).unwrap()];
    for ending in ["meta.json", ".term", ".idx", ".store", ".fast", ".fieldnorm"] {
        for spoil in spoilers {
            let mut chosen = files(&sandbox.home().join("index"));
            chosen.retain(|path, _| path.to_str().unwrap().ends_with(ending));
            assert!(chosen.len() >= 3, "not every index has a {ending}");
            chosen.iter().for_each(|(path, bytes)| spoil(path, bytes));
            assert_readers_work(&run, &output);
        }
    }
}

#[test]
fn a_database_that_is_cut_short_is_left_as_it_is_and_the_rest_goes_on() {
    let (sandbox, output) = used_home();
    let path = sandbox.home().join("pages.db");
    let half = fs::read(&path).map(|whole| whole[..whole.len() / 2].to_vec()).unwrap();
    fs::write(&path, &half).unwrap();
    for argv in [&["vctx-page", "write"][..], &["vctx-page", "recall", "apple"], &["vctx-page", "checkpoint"]] {
        assert_refused(&sandbox.run(argv, "A pear."), "pages.db", "restore a backup");
    }
    assert_eq!(sandbox.ok(&["vctx-page", "read", &output], ""), passing_tests("apple"));
    save(&sandbox, &passing_tests("pear"));
    assert!(fs::read(&path).unwrap() == half);
}

#[test]
fn an_output_that_is_cut_short_is_named_and_saving_it_again_mends_it() {
    let (sandbox, output) = used_home();
    let file = fs::File::options().write(true).open(sandbox.home().join(format!("outputs/{output}.zst"))).unwrap();
    for length in [50, 0] {
        file.set_len(length).unwrap();
        assert_refused(&sandbox.run(&["vctx-page", "read", &output], ""), "cut short", "zstd -dc");
    }
    assert_eq!(save(&sandbox, &passing_tests("apple")), output);
    assert_eq!(sandbox.ok(&["vctx-page", "read", &output], ""), passing_tests("apple"));
}

#[test]
fn half_a_line_from_a_full_disk_does_not_spoil_the_next() {
    let (sandbox, log) = (Sandbox::new(), passing_tests("apple"));
    let output = save(&sandbox, &log);
    for name in ["stats.jsonl".into(), format!("outputs/{output}.origins")] {
        fs::write(sandbox.home().join(name), "{\"to").unwrap();
    }
    sandbox.ok(&["rtk-compress", "--session", "s"], &log);
    assert_eq!(sandbox.run(&["ctxkit", "stats", "--json"], "").json_lines()[0]["calls"], 1);
    assert!(sandbox.ok(&["vctx-page", "search", "apple"], "").contains(&output));
}

#[test]
fn a_fact_keeps_its_id_after_an_open_fence_and_before_words_typed_behind_its_note() {
    let sandbox = Sandbox::new();
    let topic = sandbox.home().join("memory/global/topics/notes.md");
    fs::create_dir_all(topic.parent().unwrap()).unwrap();
    let found = || {
        let hit = &sandbox.run(&["jiyi-index", "search", "--json", "apple"], "").json_lines()[0]["hits"][0];
        ["id", "text"].map(|key| hit[key].as_str().unwrap().to_owned())
    };
    fs::write(&topic, "```\nmake all```\n").unwrap();
    sandbox.ok(&["jiyi-index", "add", "--scope", "global"], r#"{"id":"jam","text":"Apple jam is sweet."}"#);
    assert_eq!(found(), ["jam", "Apple jam is sweet."]);
    fs::write(&topic, fs::read_to_string(&topic).unwrap().replace("-->", "--> Too sweet.")).unwrap();
    assert_eq!(found(), ["jam", "Apple jam is sweet. Too sweet."]);
}

#[test]
fn a_rollback_that_stops_halfway_hides_no_fact() {
    let sandbox = Sandbox::new();
    for (topic, fact) in [("apples", "Apple jam is sweet."), ("pears", "Pears keep well.")] {
        sandbox.ok(&["jiyi-index", "add", "--scope", "global", "--topic", topic, fact], "");
    }
    sandbox.ok(&["jiyi-index", "dream"], "");
    // As a kill just before the dream's last step leaves it. The rollback then fails at the second topic.
    let folder = sandbox.home().join("memory/global");
    let journal = files(&folder.join("archive")).into_keys().find(|path| path.extension().unwrap() == "json").unwrap();
    fs::rename(journal, folder.join(".dream-transaction.json")).unwrap();
    fs::write(folder.join("topics/pears.md"), b"\xff").unwrap();
    assert!(sandbox.ok(&["jiyi-index", "show"], "").contains("Apple jam is sweet."));
    assert!(!folder.join("topics/apples.md").exists());
}
