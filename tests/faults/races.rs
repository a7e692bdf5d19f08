//! Orders of events that `scripts/dev/soak.py` meets only by chance.

use std::process::Stdio;

use super::*;

#[test]
fn a_search_finds_a_fact_that_a_dream_filed_while_it_waited_for_the_index() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["jiyi-index", "add", "Apple jam is sweet."], "");
    fs::create_dir(sandbox.home().join("index")).unwrap();
    let lock = fs::File::create(sandbox.home().join("index/memory.lock")).unwrap();
    lock.lock().unwrap();
    let mut search = sandbox.command(&["jiyi-index", "search", "apple"]).stdout(Stdio::piped()).spawn().unwrap();
    let open_files = format!("/proc/{}/fd", search.id());
    let has_opened_lock = || {
        let mut files = fs::read_dir(&open_files).into_iter().flatten().flatten();
        files.any(|file| fs::read_link(file.path()).is_ok_and(|path| path.ends_with("memory.lock")))
    };
    while !has_opened_lock() {
        assert!(search.try_wait().unwrap().is_none(), "the search did not wait for the index");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    sandbox.ok(&["jiyi-index", "dream"], "");
    drop(lock);
    assert!(Run::from(search.wait_with_output().unwrap()).text().contains("Apple jam"));
}
