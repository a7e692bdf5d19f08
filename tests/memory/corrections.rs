//! Consolidation by rules.

use proptest::prelude::*;

use super::*;
use crate::support::seeded;

fn after(old: &str, new: &str) -> Vec<String> {
    let sandbox = widget();
    for fact in [old, new] {
        index(&sandbox, &["add", fact]);
        index(&sandbox, &["dream"]);
    }
    shown(&sandbox)
}

#[test]
fn a_correction_supersedes() {
    let pairs = [
        ("We use pnpm here.", "We use yarn now."),
        ("Node 18 is required", "Node 22 is required"),
        ("The project requires Python 3.9.", "The project requires Python 3.12."),
        ("需要 Node 18", "需要 Node 22"),
        ("Python 版本要求 3.10 以上", "Python 版本要求 3.12 以上"),
        ("端口 8080", "端口 9090"),
        ("服务端口：8080", "服务端口：9090"),
        ("日志级别是 info", "日志级别是 debug"),
        ("区域是 us-east-1", "区域是 eu-west-1"),
        ("每行最多 100 个字符", "每行最多 120 个字符"),
        ("Keep backups for 7 days.", "Keep backups for 30 days."),
        ("The budget is $50.", "The budget is $80."),
        ("We format with black.", "We switched from black to ruff."),
        ("We use pnpm here.", "Actually we use bun, not pnpm."),
        ("Always use pnpm in this repo", "We switched from pnpm to yarn."),
        ("Use pnpm for installs.", "Don't use pnpm anymore, use npm."),
        ("Never use npm.", "We use npm now."),
        ("The test db listens on 5433.", "The test db listens on 5434."),
        ("The port is 8443.", "Correction: the port is 9443, not 8443."),
        ("The gateway port is 8091", "The gateway port has changed to 9000"),
        ("I prefer tabs.", "I prefer spaces."),
        ("Indent with tabs.", "From now on indent with spaces instead of tabs."),
        ("We deploy on Fridays.", "We deploy on Tuesdays now."),
        ("The default branch is master.", "The default branch is main."),
        ("Docs live in docs/guide.", "Docs live in site/content now."),
        ("We use moment for dates.", "We use dayjs for dates now."),
        ("We use requests for HTTP.", "Use httpx instead of requests."),
        ("Priya owns billing.", "Actually, Marco owns billing now."),
        ("Run the tests with nose.", "Run the tests with tox instead of nose."),
        ("Logging uses logrus.", "Logging no longer uses logrus."),
        ("Reply in English.", "From now on reply in Chinese."),
        ("Staging is at old.example.com", "Staging moved to new.example.com"),
        ("We use pnpm here.", "Scratch that, we use yarn."),
        ("We use pnpm here.", "We replaced pnpm with bun."),
        ("We use Jenkins for CI.", "We swapped Jenkins for Buildkite."),
        ("The port is 8443.", "My mistake: the port is 9443."),
        ("The port is 8443.", "Update: the port is 9443."),
        ("端口是 8443", "搞错了，端口应该是 9443"),
        ("我们用 pnpm", "pnpm 换成 yarn 了"),
        ("我们用 pnpm", "我们不用 pnpm 了"),
        ("主分支是 master", "主分支改名叫 main 了"),
        ("端口是 8443", "端口是 9443"),
        ("端口是 8443", "更正：端口改成 9443 了"),
        ("本地网关端口是 8091", "说错了，本地网关端口是 8092"),
        ("这个项目用 pnpm", "这个项目以后改用 yarn"),
        ("这个项目一律用 pnpm", "不要用 pnpm 了，以后用 npm"),
        ("以后都用中文回答我", "以后都用英文回答我"),
        ("日期库用 moment", "日期库换成 dayjs 了"),
        ("发版窗口是每周四", "发版窗口改到每周二了"),
        ("支付模块归老王管", "支付模块现在归小李管"),
        ("缩进用 tab", "缩进用空格，不用 tab"),
    ];
    let missed: Vec<_> = pairs.iter().filter(|(old, new)| after(old, new) != [*new]).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_different_fact_does_not() {
    let pairs = [
        ("开放端口 80", "开放端口 443"),
        ("测试端口：8080", "生产端口：443"),
        ("前端需要 Node 18", "后端需要 Node 22"),
        ("The gateway port is 8091.", "The database port is 5433."),
        ("The frontend uses pnpm.", "The docs site uses npm."),
        ("The staging server is at stage.example.com on port 8443.", "Correction: the staging port is 9443, not 8443."),
        ("The staging server is at stage.example.com on port 8443.", "The staging port is 9443 now."),
        ("We use pnpm.", "We use vitest."),
        ("Service 1 is required.", "Service 2 is required."),
        ("Port 8080 is reserved.", "Port 9090 is reserved."),
        ("Node 18 is supported.", "Node 22 is supported."),
        ("Restart worker 1 nightly.", "Restart worker 2 nightly now."),
        ("Retry when status == 429.", "Retry when status != 500."),
        ("The budget is $50.", "The budget is €60."),
        ("My editor is vim.", "Your editor is emacs."),
        ("The script must work in bash.", "The script must work in zsh now."),
        ("We use Postgres.", "We use SQLite."),
        ("The frontend uses Vue.js.", "The frontend uses D3.js."),
        ("The main branch is protected.", "The main branch is stable."),
        ("The API is versioned.", "The API is public now."),
        ("We use pnpm.", "The docs site switched from pnpm to npm."),
        ("We use pnpm.", "Use npm instead of pnpm for docs."),
        ("We use postgres.", "We also use sqlite."),
        ("We use pnpm.", "Never use npm."),
        ("We use tabs in Go files.", "We use spaces in YAML files."),
        ("Worker 1 is in Frankfurt.", "Worker 2 is in Frankfurt."),
        ("Priya owns billing.", "Priya owns search."),
        ("Priya owns billing.", "Marco owns search now."),
        ("We use redis for caching.", "Don't use redis for queues."),
        ("Tests live in tests/.", "Docs live in docs/ now."),
        ("The API is versioned.", "The API is public."),
        ("We use redis for caching.", "We use redis for queues now."),
        ("We use sentry.", "We use grafana now."),
        ("Never commit to main.", "Never force push."),
        ("We support Postgres.", "We support MySQL now."),
        ("I know React.", "I know Vue."),
        ("We use Redis.", "Tests don't use Redis."),
        ("Tests don't use Redis.", "We use Redis."),
        ("We use Buildkite.", "Jenkins was replaced with Buildkite."),
        ("Update the changelog in docs/CHANGES.md.", "Update the changelog in web/CHANGES.md."),
        ("我们支持 MySQL", "我们支持 Postgres"),
        ("我们用 Redis", "测试里不要用 Redis"),
        ("我们用 Redis", "前端不用 Redis"),
        ("我们用 Redis", "Redis 迁到 AWS 了"),
        ("网关端口是 8091", "数据库端口是 5433"),
        ("前端用 pnpm", "后端用 maven"),
        ("注释用中文", "提交信息用英文"),
        ("支付模块归老王管", "搜索模块现在归小李管"),
    ];
    let lost: Vec<_> = pairs.iter().filter(|(old, new)| after(old, new).len() != 2).collect();
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn repeats_merge() {
    assert_eq!(after("We use pnpm here.", "we always use pnpm in this repo"), ["We use pnpm here."]);
    assert_eq!(after("端口是 8443", "端口是8443。"), ["端口是 8443"]);
}

/// Each holds spellings that mean different things.
const DIFFERENCES: [&[&str]; 9] = [
    &["==", "!=", "<=", ">="],
    &["-d", "-D", "--d"],
    &["$50", "€50", "50%"],
    &["由我", "由你"],
    &["my", "your", "our"],
    &["user", "users", "User", "USER"],
    &["C", "C++", "C#"],
    &["*.rs", ".rs", "**/*.rs"],
    &["service 1", "service 2", "service ²"],
];

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn facts_that_differ_in_one_small_thing_all_stay_and_are_forgotten_alone(
        frames in prop::collection::vec(prop::sample::select(vec![
            "Mind {} in {n}", "For {n}, never touch {}.", "{n} 的发布 {} 确认", "The {n} check on {} is strict.",
        ]), DIFFERENCES.len()),
        victim: prop::sample::Index,
    ) {
        let mut facts = Vec::new();
        for (number, (spellings, frame)) in DIFFERENCES.iter().zip(frames).enumerate() {
            let frame = frame.replace("{n}", &format!("area{number}"));
            facts.extend(spellings.iter().map(|spelling| frame.replace("{}", spelling)));
        }
        let sandbox = widget();
        sandbox.ok(&["jiyi-index", "add"], lines(facts.iter().map(|text| json!({ "text": text }))));
        index(&sandbox, &["dream"]);
        facts.sort();
        prop_assert_eq!(&shown(&sandbox), &facts);
        index(&sandbox, &["forget", &facts.remove(victim.index(facts.len()))]);
        prop_assert_eq!(&shown(&sandbox), &facts);
        index(&sandbox, &["dream", "--undo"]);
        prop_assert_eq!(shown(&sandbox), facts);
    }
}

#[test]
fn a_clock_that_steps_back_loses_no_fact_and_keeps_the_order() {
    let sandbox = widget();
    // As a clock that ran years ahead left them.
    let ahead = "- 2099-01-01: The port is 1. <!-- source=manual order=4070908800000 -->\n";
    write(&topic_path(&sandbox, "notes"), ahead);
    index(&sandbox, &["add", "The port is 2."]);
    index(&sandbox, &["dream"]);
    assert_eq!(shown(&sandbox), ["The port is 1.", "The port is 2."]);

    write(&topic_path(&sandbox, "notes"), ahead);
    write(&sandbox.home().join("memory/.last-order"), "4070908800001");
    index(&sandbox, &["add", "The port is 3."]);
    index(&sandbox, &["dream"]);
    assert_eq!(shown(&sandbox), ["The port is 3."]);
}

#[test]
fn the_rest_of_a_corrected_fact_stays() {
    let facts = after("The port is 8443 and the region is eu-west-1.", "The port is 9443.");
    assert_eq!(facts, ["The port is 9443.", "the region is eu-west-1."]);
}

#[test]
fn the_older_fact_leaves_search_and_undo_brings_it_back() {
    let sandbox = widget();
    for said in ["记住：端口是 8443", "不对，端口是 9443"] {
        say(&sandbox, said);
        assert_eq!(found(&sandbox, "端口").len(), 1);
    }
    assert_eq!(found(&sandbox, "8443"), [""; 0]);

    let topic = topic_path(&sandbox, "services");
    write(&topic, fs::read_to_string(&topic).unwrap() + "- Typed in later.\n");
    index(&sandbox, &["dream", "--undo"]);
    assert_eq!(found(&sandbox, "8443"), ["端口是 8443"]);
    assert_eq!(found(&sandbox, "typed"), ["Typed in later."]);
    assert_eq!(index_json(&sandbox, &["status"])["inbox"], 1);
}

#[test]
fn a_correction_in_a_conversation_is_trusted() {
    let sandbox = widget();
    let newer = ["Actually we use yarn now, not pnpm.", "更正：端口改成 9443 了", "The API port is 9090 now."];
    for said in [["We use pnpm here.", "记住：端口是 8443", "The API port is 8080."], newer] {
        sandbox.ok(&["jiyi-index", "add"], sandbox.ok(&["jiyi-extract", "--offline"], lines(said.map(turn))));
    }
    assert_eq!(shown(&sandbox), [newer[0], newer[2], newer[1]]);
}

#[test]
fn a_captured_correction_goes_to_the_scope_of_the_older_fact() {
    let sandbox = widget();
    index(&sandbox, &["add", "--scope", "global", "I prefer tabs."]);
    say(&sandbox, "From now on use spaces instead of tabs.");
    assert_eq!(shown(&sandbox), ["From now on use spaces instead of tabs."]);
}

#[test]
fn a_teams_habit_and_a_persons_taste_do_not_correct_each_other() {
    for said in [["I prefer pnpm.", "We use yarn."], ["We use yarn.", "I prefer pnpm."]] {
        let sandbox = widget();
        for text in said {
            say(&sandbox, text);
        }
        let scope_of = |word| index_json(&sandbox, &["search", word])["hits"][0]["scope"].take();
        assert_eq!([scope_of("pnpm"), scope_of("yarn")], ["global", "workspace"]);
    }
}
