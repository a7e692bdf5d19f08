//! The table of what works where, in `docs/hosts.md`.

use std::path::Path;

#[test]
fn each_cell_of_the_table_names_a_test_or_says_not_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = ["dsh", "host", "hosts"].map(|dir| std::fs::read_dir(root.join("tests").join(dir)).unwrap());
    let tests: String =
        sources.into_iter().flatten().filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect();
    let page = std::fs::read_to_string(root.join("docs/hosts.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Host |")).take_while(|line| line.starts_with('|'));
    let evidence: Vec<_> =
        table.skip(2).filter_map(|row| row.trim_end_matches([' ', '|']).rsplit("| ").next()).collect();
    assert!(evidence.len() > 20);
    for cell in evidence.into_iter().filter(|cell| *cell != "not run") {
        let name = cell.trim_matches('`');
        let definitions = [format!("test('{name}'"), format!("test(\"{name}\""), format!("fn {name}()")];
        assert!(definitions.iter().any(|definition| tests.contains(definition)), "there is no test {name}");
    }
}
