//! `man/` and `completions/` match the commands. `CTXKIT_GENERATE=1 cargo test --test generated` writes them anew.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clap_complete::Shell;

fn generate(dir: &Path) {
    for folder in ["man", "completions"].map(|name| dir.join(name)) {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder).unwrap();
    }
    for mut command in ctxkit::cli::commands() {
        let name = command.get_name().to_owned();
        for shell in [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell] {
            clap_complete::generate_to(shell, &mut command.clone(), &name, dir.join("completions")).unwrap();
        }
        // The filters have pages under their own names.
        let is_filter = |name: &str| ctxkit::cli::commands().iter().any(|filter| filter.get_name() == name);
        command = command.mut_subcommands(|subcommand| match is_filter(subcommand.get_name()) {
            true => subcommand.hide(true),
            false => subcommand,
        });
        clap_mangen::generate_to(command, dir.join("man")).unwrap();
    }
}

fn files(dir: &Path) -> BTreeMap<String, String> {
    let entries = ["man", "completions"].into_iter().flat_map(|name| fs::read_dir(dir.join(name)).unwrap());
    let entries = entries.map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())).collect()
}

#[test]
fn man_pages_and_completions_are_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("CTXKIT_GENERATE").is_some() {
        generate(root);
    }
    let scratch = tempfile::tempdir().unwrap();
    generate(scratch.path());
    let (fresh, committed) = (files(scratch.path()), files(root));
    let stale: Vec<_> =
        fresh.keys().chain(committed.keys()).filter(|name| fresh.get(*name) != committed.get(*name)).collect();
    assert!(stale.is_empty(), "{stale:?} are stale: run CTXKIT_GENERATE=1 cargo test --test generated");
}
