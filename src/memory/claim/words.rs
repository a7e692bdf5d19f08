//! The words that give a statement its shape, in English and Chinese.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

/// What a word does in a statement.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Says what the statement is about.
    Term,
    /// A term that only names the purpose of a choice: "use pnpm for *packages*".
    Purpose,
    /// A term for something that has one value at a time.
    Attribute,
    /// A term for a tie that holds with several things at once: "we *support* MySQL".
    Several,
    /// One of a set of rivals, numbered.
    Rival(usize),
    Filler,
    /// Marks the statement as news.
    Change,
    /// Marks it as an addition.
    Also,
    Is,
    At,
    Use,
    /// A change and its verb at once.
    Becomes,
    Not,
    /// A denial and its verb at once.
    NotUse,
    From,
    To,
    /// Ends a clause.
    Break,
}

impl Role {
    pub fn is_term(self) -> bool {
        matches!(self, Self::Term | Self::Purpose | Self::Attribute | Self::Several | Self::Rival(_))
    }
}

/// Words of several parts are joined by `_`.
#[rustfmt::skip]
const WORDS: &[(Role, &str)] = &[
    (Role::Filler, "a an the we i i'm we're we've i've you our my your me us it it's its this that these those here \
        there for of in on with as by please always all every do does should must will be been has have had just so \
        remember note project repo repository codebase team ok okay yes 的 了 吧 啊 呢 哦 我 我们 咱们 你 这 这个 这里 这边 \
        那个 都 请 记住 记得 一律 统一 总是 要 项目 本项目 仓库 团队 里 把 就 已 来 下 一下 应该"),
    (Role::Change, "now actually correction update_: update_, updated anymore any_more wrong sorry new from_now_on going_forward \
        no_longer_true instead switched moved changed migrated renamed bumped raised lowered upgraded switch \
        replaced swapped scratch_that my_mistake my_bad oops 搞错了 弄错了 写错了 抱歉 不好意思 \
        现在 其实 更正 纠正 不对 错了 说错了 记错了 已经 以后 今后 从现在起 从现在开始 改了 换了 改 更新"),
    (Role::Also, "also too as_well additionally another 也 还 另外 同时"),
    (Role::Is, "is are am was equals = lives_in live_in lives_at live_at runs_on run_on listens_on listen_on \
        defaults_to is_called 是 为 叫 位于 归"),
    (Role::At, "at 在 放在"),
    (Role::Use, "use uses using used prefer prefers like want 用 使用 采用 喜欢 偏好 走"),
    (Role::Becomes, "改成 改为 改用 改到 换成 换到 换用 变成 迁到 迁移到 移到 挪到 搬到 切到 切换到 升到 升级到 调到 调成 \
        替换成 替换为 改名叫 改名为"),
    (Role::Not, "not never don't doesn't isn't aren't won't can't cannot shouldn't mustn't no no_longer stop stopped \
        avoid without 不 不要 别 不再 禁止 不能 不许 没有 没"),
    (Role::NotUse, "instead_of rather_than dropped 不是 而不是 而非 弃用"),
    (Role::From, "from 从 由"),
    (Role::To, "to"),
    (Role::Break, ", ; . : ! ( ) 。 、 — - but and 但 但是 而是"),
    (Role::Term, "用户 用例 应用 调用 作用 引用 启用 禁用 可用 通用 复用 存在 在线 行为 别名 类别 识别 修改 路由 需要 要求 重要 主要"),
    (Role::Purpose, "package packages manager management managing manage dependency dependencies install installs \
        installing indent indentation indenting tool runner framework default 包管理 包管理器 管理 依赖 安装 装 缩进 工具 框架 \
        默认"),
    (Role::Several, "support supports know knows speak speaks accept accepts allow allows include includes handle \
        handles ignore ignores supported work works compatible available can may tested translated 可以 能 支持 兼容 会 懂 熟悉 允许 包括 忽略"),
    (Role::Attribute, "port branch name host hostname version shell editor timezone url address endpoint command \
        timeout limit region domain prefix directory folder owner level 级别 区域 主机 主机名 名称 端口 端口号 分支 名字 版本 地址 域名 命令 时区 超时 上限 目录 \
        前缀 入口 负责人 编辑器"),
];

/// Sets of things that do the same job. Those of the first [`EXCLUSIVE_RIVALS`] sets are not used side by side.
const RIVALS: &[&str] = &[
    "npm pnpm yarn",
    "poetry uv pipenv pdm",
    "maven gradle",
    "tab tabs spaces 空格 制表符",
    "british american",
    "single double 单引号 双引号",
    "camelcase snake_case kebab-case pascalcase 驼峰 下划线",
    "english chinese japanese german french spanish 中文 英文 英语 日语 日文",
    "jest vitest mocha jasmine",
    "pytest unittest",
    "postgres postgresql mysql mariadb sqlite mongodb",
    "webpack vite rollup parcel esbuild",
    "react vue svelte angular",
    "black ruff yapf",
    "prettier biome",
    "bash zsh fish powershell",
    "vim neovim emacs vscode helix",
    "jira linear trello asana",
    "rebase squash",
    "monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays \
     sundays 周一 周二 周三 周四 周五 周六 周日",
];
pub const EXCLUSIVE_RIVALS: usize = 7;

/// After one of these a number is a version. After another word, as in "service 2", it is part of a name.
const VERSIONED: &str = "node node.js nodejs python java jdk go rust ruby php perl kotlin swift scala dotnet .net typescript \
    postgre postgresql mysql redi mongodb react vue angular django rail spring boot gradle maven npm pnpm yarn gcc clang \
    cmake terraform kubernete ubuntu debian android xcode cuda version 版本";
const UNITS: &str = "ms s second minute min hour h day week month year kb mb gb kib mib gib byte character char column \
    line space time retrie px percent 秒 分 小 天 周 月 年 次 行 字 空格";
/// These say that something is required, and can stand between its name and its version.
const REQUIRING: &str = "required require need needed minimum target 需要 要求";

pub fn has_versions(word: &str) -> bool {
    VERSIONED.split(' ').any(|name| name == word)
}

pub fn is_requiring(word: &str) -> bool {
    REQUIRING.split(' ').any(|known| known == word)
}

pub fn is_unit(word: &str) -> bool {
    UNITS.split(' ').any(|unit| unit == word)
}

const MAX_PARTS: usize = 5;

static ROLES: LazyLock<HashMap<String, Role>> = LazyLock::new(|| {
    let words =
        WORDS.iter().flat_map(|&(role, words)| words.split(' ').map(move |word| (word.replace('_', " "), role)));
    let rivals = RIVALS.iter().enumerate();
    words
        .chain(rivals.flat_map(|(set, names)| names.split(' ').map(move |name| (name.into(), Role::Rival(set)))))
        .collect()
});

/// The first parts of the words that have several. Most parts are none, and need one look-up only.
static OPENERS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    ROLES.keys().map(|word| parts(word)).filter(|parts| parts.len() > 1).map(|parts| parts[0]).collect()
});

pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9FFF}')
}

/// The words of `text` with their roles. A Chinese character that is in no known word is a term by itself.
pub fn read(text: &str) -> Vec<(String, Role)> {
    let text = match is_nfkc_quick(text.chars()) {
        IsNormalized::Yes => text.to_lowercase(),
        _ => text.nfkc().collect::<String>().to_lowercase(),
    };
    let text = text.replace('’', "'");
    let parts = parts(&text);
    let mut words = Vec::new();
    let mut rest = &parts[..];
    while let [first, ..] = rest {
        let glue = if first.starts_with(is_han) { "" } else { " " };
        let known = |len: usize| ROLES.get_key_value(&rest[..len].join(glue)).map(|found| (len, found));
        let longest = if OPENERS.contains(first) { rest.len().min(MAX_PARTS) } else { 1 };
        match (2..=longest).rev().find_map(known).or_else(|| Some((1, ROLES.get_key_value(*first)?))) {
            Some((len, (word, &role))) => {
                words.push((singular(word), role));
                rest = &rest[len..];
            }
            None => {
                if first.contains(|c: char| c.is_alphanumeric() || "<>".contains(c)) {
                    words.push((singular(first), Role::Term));
                }
                rest = &rest[1..];
            }
        }
    }
    words
}

/// Words, paths and numbers whole; any other character alone.
fn parts(text: &str) -> Vec<&str> {
    const MARKS: [char; 3] = ['.', ':', '\''];
    let is_word = |c: char| (c.is_alphanumeric() && !is_han(c)) || "_-/.:'+#@~".contains(c);
    let mut parts = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        // A word may open with a dot or two, as a path does.
        let is_mark = matches!(first, '\'' | ':') || rest.chars().take(3).all(|c| MARKS.contains(&c));
        let end = if is_mark { 0 } else { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) };
        let len = rest[..end].trim_end_matches(MARKS).len().max(first.len_utf8());
        parts.push(&rest[..len]);
        rest = rest[len..].trim_start();
    }
    parts
}

fn singular(word: &str) -> String {
    let is_plural = word.len() > 3 && !word.ends_with("ss") && word.bytes().all(|byte| byte.is_ascii_lowercase());
    match word.strip_suffix('s') {
        Some(singular) if is_plural => singular.into(),
        _ => word.into(),
    }
}
