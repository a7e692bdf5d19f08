//! The topic that a sentence is filed under. A wrong guess costs little: search and injection go by fact.

use crate::memory::claim::is_han;
use crate::memory::fact::DEFAULT_TOPIC;

/// The first that fits wins. A word also stands for its plural.
#[rustfmt::skip]
const TOPICS: [(&str, &str); 9] = [
    ("testing", "test testing pytest jest vitest mock fixture coverage e2e 测试 单测 用例 覆盖率"),
    ("git", "git commit branch branches rebase merge squash pr push 提交 分支 合并 主干"),
    ("deployment", "deploy deployment release ship staging prod production ci terraform 部署 发版 发布 上线 线上 生产 预发"),
    ("database", "db database sql table migration schema query queries postgres mysql redis 数据库 表名 字段 索引 迁移"),
    ("tooling", "npm pnpm yarn bun pip uv poetry cargo gradle maven make docker build dependency dependencies 依赖 构建 包管理"),
    ("people", "own owner maintain contact approval 负责 对接 审批"),
    ("services", "port host url endpoint api gateway service server 端口 地址 域名 接口 网关 服务"),
    ("style", "style naming lint format indent tab quote comment convention 命名 风格 缩进 注释 格式 约定 规范"),
    ("layout", "folder directory live generated doc 目录 放在 位于 生成 文档"),
];

pub fn of(text: &str) -> &'static str {
    let text = text.to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    let is_said = |key: &str| match key.starts_with(is_han) {
        true => text.contains(key),
        false => words.iter().any(|word| *word == key || word.strip_suffix('s') == Some(key)),
    };
    TOPICS.iter().find(|(_, keys)| keys.split(' ').any(is_said)).map_or(DEFAULT_TOPIC, |(topic, _)| topic)
}
