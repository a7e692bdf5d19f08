//! `rtk-rewrite`

#[path = "../support/mod.rs"]
mod support;

use proptest::prelude::*;
use support::{Run, Sandbox, seeded};

const PREFIX: &str = "rtk-compress -- ";

/// `@` stands where the prefix belongs.
const LINES: &[&str] = &[
    "@cargo +nightly test --lib 2>&1",
    "cd 应用 && RUST_LOG='a b' @cargo test || @git -C .. status; echo done",
    "A=1 \\\n  @./gradlew build",
    "@timeout 60 uv run python -m pytest -k 'a or b'",
    "(@npx tsc --noEmit) && @npm run lint",
    "if @go vet ./...; then @make all; fi",
    "cat <<'E' >notes\ncargo test\nE\n@grep -f words notes",
    "echo \"$(git log)\" `pytest` # cargo test\n@git log --follow x",
    "cat list | rg depot",
    "cargo test | tail",
    "cargo test >log",
    "{ pytest; make; } | wc -l",
    "for x in a; do pytest; done >log",
    "exec >log; cargo build",
    "make &",
    "make 2>errors; { make; } 2>>errors; @make 2>/dev/null; exec 2>errors; make",
    "@meson test -C build; @bin/rails test test/models; @sphinx-build -W docs out; @npx webpack --mode production",
    "@php artisan test; @vendor/bin/pest; @bundle exec rake spec; @sbt test; @deno task check; @python -m sphinx a b",
    "bin/rails server; npx webpack serve; npx webpack --mode development -w; hugo server; sbt compile run; mix test.watch",
    "make build-and-run; npm run test:server:start; ./gradlew bootTestRun; make jupyter; make run-test-server",
    "pytest() { :; }; pytest",
    "tsc --watch",
    "npm run dev",
    "make serve-docs",
    "make -j4 dev-server",
    "@make -C server run-tests",
    "./gradlew :app:runServer",
    "@./gradlew :server:assembleDebug",
    "mvn spring-boot:run",
    "npm run build -- -w",
    "@npm run build:dev -w web",
    "pnpm build -w",
    "npm run test:ui",
    "nox -s docs-live",
    "export PATH=/usr/bin; make",
    "@make; PATH=$GOPATH/bin; make",
    "unset PATH; make",
    "bare() { PATH=/bin; }; bare; make",
    "(PATH='$PATH'; make); PATH=/bin make; @make",
    "export PATH=\"$HOME/bin:$PATH\"; . .venv/bin/activate; @pytest",
    "alias make=gmake; make",
    "CTXKIT=off make; @make; export CTXKIT=off; make",
    "git commit -m 'make test'",
    "pytest --pdb",
    "git status --porcelain=v2",
    "cargo check --message-format json",
    "sudo make install",
    "ssh host cargo test",
    "./deploy.sh",
    "rtk-compress -- cargo test",
    "cargo test 'unclosed",
    "",
];

fn rewrite(sandbox: &Sandbox, line: &str) -> Option<String> {
    let run = sandbox.run(&["rtk-rewrite"], line);
    assert_eq!((run.code, &*run.stderr), (i32::from(run.stdout.is_empty()), ""), "{line}");
    (run.code == 0).then(|| run.text())
}

#[test]
fn only_noisy_tools_that_print_to_the_caller_get_the_prefix() {
    let sandbox = Sandbox::new();
    for line in LINES {
        assert_eq!(rewrite(&sandbox, &line.replace('@', "")), line.contains('@').then(|| line.replace('@', PREFIX)));
    }
    assert_eq!(sandbox.ok(&["rtk-rewrite", "pytest -x"], ""), "rtk-compress -- pytest -x");
}

#[test]
fn input_past_the_limits_is_left_alone_with_its_reason() {
    let sandbox = Sandbox::new();
    let cases = [
        (format!("{}make", "( ".repeat(40)), "too_deep"),
        (format!("make {}", "$(".repeat(5000)), "too_deep"),
        (format!("make {}", "x".repeat(70_000)), "too_long"),
        ("make | wc".into(), "piped"),
        ("make 'x".into(), "syntax"),
    ];
    for (line, reason) in cases {
        let run = sandbox.run(&["rtk-rewrite", "--json"], line);
        assert!(run.code == 1 && run.text().contains(&format!("\"{reason}\"")), "{}", run.text());
    }
}

#[test]
fn users_add_and_exclude_commands_or_switch_it_off() {
    let sandbox = Sandbox::new();
    sandbox.write_config("[rewrite]\ninclude = ['pulumi preview']\nexclude = ['git log']\n");
    let rewritten = rewrite(&sandbox, "pulumi preview; pulumi up; git log; git diff").unwrap();
    assert_eq!(rewritten, "@pulumi preview; pulumi up; git log; @git diff".replace('@', PREFIX));
    for variable in ["CTXKIT", "CTXKIT_REWRITE"] {
        let mut switched_off = sandbox.command(&["rtk-rewrite", "make"]);
        switched_off.env(variable, "off");
        assert_eq!(Run::of(switched_off, "").code, 1);
    }
}

#[test]
fn a_line_without_quotes_gets_the_remedy() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["rtk-rewrite", "cargo", "test", "--lib"], "");
    assert!(run.code == 2 && run.stderr.contains("hint: rtk-rewrite 'cargo test --lib'"), "{run:?}");
    assert_eq!(
        sandbox.run(&["rtk-rewrite", "make", "--json"], "").json_lines()[0]["rewritten"],
        "rtk-compress -- make"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn removing_the_prefix_restores_the_input(
        parts in prop::collection::vec((prop::sample::select(LINES), prop::sample::select(&["; ", " && ", "\n", "\t||\\\n ", " | "][..])), 1..5),
    ) {
        let sandbox = Sandbox::new();
        let line = parts.iter().flat_map(|(command, joint)| [*command, *joint]).collect::<String>() + "make";
        let line = line.replace('@', "").replace(PREFIX, "");
        if let Some(rewritten) = rewrite(&sandbox, &line) {
            prop_assert_eq!(rewritten.replace(PREFIX, ""), line);
            prop_assert_eq!(rewrite(&sandbox, &rewritten), None);
        }
    }
}
