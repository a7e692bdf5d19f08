use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const BODY: &str = "Zq81mT4vKx07LbN2cRw95HyD3fGs6JpA";

#[test]
fn masks_the_value_and_nothing_else() {
    let vendors = ["sk-", "sk-ant-api03-", "ghp_", "github_pat_", "xoxb-", "AIza", "npm_", "hf_", "glpat-"];
    for prefix in vendors {
        assert_eq!(mask(&format!("用{prefix}{BODY}. Next")), "用[redacted]. Next", "{prefix}");
    }
    for (template, secret) in [
        ("id <> ok", &*format!("AKIA{}", "Q7".repeat(8))),
        ("jwt=<>", &format!("eyJ{BODY}.eyJ{BODY}.{BODY}")),
        ("Authorization: Bearer <>\r\n", BODY),
        ("postgres://app:<>@db:5432/x", "p@ss"),
        ("export DB_PASSWORD=<> && run", "swordfish"),
        (r#"{"password": "<>", "user": "a"}"#, "swordfish"),
        ("password: <>", "hunter2"),
        ("client_secret = '<>'", BODY),
        ("API_KEY=<>", &BODY.repeat(40)),
        ("tool --token <> --verbose", BODY),
        ("mysql -u root -p<> shop", "hunter2"),
        ("curl -s -u bob:<> https://example.com", "hunter2"),
        ("数据库密码是<>，别外传", "Abc@2024"),
    ] {
        let text = template.replace("<>", secret);
        assert_eq!(mask(&text), template.replace("<>", MASK));
        assert!(contains(&text), "{text}");
    }
}

#[test]
fn leaves_ordinary_code_and_logs() {
    for text in [
        "task-scheduler-2024 uses sk-learn-pipeline",
        "let password = form.password.clone();",
        "fn login(password: &str, token: Token, api_key: Option<String>)",
        "connect(password=password, api_key=settings.api_key)",
        "password: ${{ secrets.DB_PASSWORD }}",
        "GITHUB_TOKEN: ***",
        "PWD=/home/runner/work",
        "SyntaxError: Unexpected token: 'identifier'",
        "max_tokens=4096 token: 12345678",
        "key: Linux-cargo-9f8e7d6c5b4a39281706",
        "test auth::password::rejects_short_v2 ... ok",
        "tests/test_password.py:123: AssertionError",
        "npm_config_registry_mirror_address_v2=1",
        "https://example.com:8443/a@b and ssh://git@example.com:22/x",
        "Bearer authentication failed",
        r#"errors = {"password": "must be longer"}"#,
        "const HEADER: &str = \"-----BEGIN PRIVATE KEY-----\";\nfn next() {}",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn tells_a_spoken_secret_from_talk_about_secrets() {
    for text in ["the staging password is swordfish", "password for admin is Tr0ub4dor&3, ok?", "密码 12345678"] {
        assert!(contains(text), "{text}");
    }
    for text in [
        "The password is stored in Vault.",
        "the password is required",
        "The API key is in STRIPE_API_KEY",
        "密码用 bcrypt 加密",
        "密码至少 12 位",
        "token 有效期是 3600 秒",
        "The primary key is order_id",
    ] {
        assert!(!contains(text), "{text}");
    }
}

#[test]
fn masks_each_line_of_a_private_key() {
    let (begin, end) = ("-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----");
    let log = format!("1 {begin}\r\n2 {BODY}\r\n3 {BODY}\r\n4 Ab==\r\n5 {end}\r\n6 done");
    assert_eq!(mask(&log), format!("1 {begin}\r\n2 {MASK}\r\n3 {MASK}\r\n4 {MASK}\r\n5 {end}\r\n6 done"));
    assert_eq!(mask(&format!(r"{begin}\n{BODY}\nAb==\n{end}")), format!("{begin}{MASK}{end}"));
    assert_eq!(mask(&format!("{begin}\n{BODY}\nkilled\n")), format!("{begin}\n{MASK}\nkilled\n"));
    assert!(contains(begin));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn keeps_the_number_of_lines(parts in prop::collection::vec(prop_oneof![
        prop::sample::select(anchors().map(|(_, word)| word).collect::<Vec<_>>()),
        prop::sample::select(vec!["\n", "\r\n", " ", "=", ":", "\"", "@", "是", " -p", BODY, "-----BEGIN ", "-----"]),
    ], 0..30)) {
        let text = parts.concat();
        contains(&text);
        prop_assert_eq!(mask(&text).matches('\n').count(), text.matches('\n').count());
    }
}
