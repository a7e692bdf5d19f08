//! A top-level module imports only from those that `src/lib.rs` lists below it, so there is no circle of imports.

use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// The top-level modules, the highest first.
fn modules_in_order(source: &Path) -> Vec<String> {
    let declaration = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    declaration.captures_iter(&lib).map(|found| found[1].to_owned()).collect()
}

/// The top-level modules that `code` names, in `crate::a::B` or in `crate::{a, b::{C, D}}`.
fn imported_modules(code: &str) -> Vec<String> {
    let code: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut modules = Vec::new();
    for path in code.join("\n").split("crate::").skip(1) {
        let Some(group) = path.strip_prefix('{') else {
            modules.push(first_name(path));
            continue;
        };
        modules.push(first_name(group));
        let mut depth = 0;
        for (at, character) in group.char_indices() {
            match character {
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                '{' => depth += 1,
                ',' if depth == 0 => modules.push(first_name(&group[at + 1..])),
                _ => {}
            }
        }
    }
    modules
}

fn first_name(path: &str) -> String {
    path.trim_start().chars().take_while(|&character| character.is_alphanumeric() || character == '_').collect()
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::{a, b::{c, D}, e::F};\n// crate::g\nfn h() -> crate::i::J {}";
    assert_eq!(imported_modules(code), ["a", "b", "e", "i"]);
}

#[test]
fn no_module_imports_from_one_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules = modules_in_order(&source);
    assert!(modules.len() > 10, "src/lib.rs lists only {modules:?}");
    let mut faults = Vec::new();
    for (place, module) in modules.iter().enumerate() {
        for entry in WalkDir::new(source.join(module)) {
            let path = entry.unwrap().into_path();
            if path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            for imported in imported_modules(&fs::read_to_string(&path).unwrap()) {
                if modules[..place].contains(&imported) {
                    faults.push(format!("{} imports {imported}", path.strip_prefix(&source).unwrap().display()));
                }
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "these files import from a module above their own:\n{}", faults.join("\n"));
}
