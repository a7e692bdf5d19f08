//! A fact keeps the headings and lead-ins above it.

use super::*;

const DOCUMENTS: [(&str, &[&str]); 45] = [
    ("## Never do this\n- Push to main.\n", &["Never do this: Push to main."]),
    ("# Nie\n## Git\n- Force push.\n# Immer\n- Rebase.\n", &["Immer: Rebase.", "Nie: Git: Force push."]),
    ("## 禁止\n1、直接推送主干\n2、提交密钥\n", &["禁止: 提交密钥", "禁止: 直接推送主干"]),
    ("Do not:\n- Mock it.\n\n- Skip it.\n\nWe use pnpm.\n", &["Do not: Mock it.", "Do not: Skip it.", "We use pnpm."]),
    ("以下操作不允许：\n\n* 删库\n", &["以下操作不允许：删库"]),
    ("Avoid all of these.\n- Sleeping.\n", &["Avoid all of these. Sleeping."]),
    ("# Workflow\n\nRun the tests.\n\n- Use small commits.\n", &["Workflow: Run the tests. Use small commits."]),
    ("以下操作一律禁止。\n\n- 删库\n", &["以下操作一律禁止。删库"]),
    // A lead-in ends with its list.
    ("**Do not**\n\n- Rebase.\n\nKeep commits small.\n", &["Do not: Rebase.", "Keep commits small."]),
    ("# Git\n**禁止**\n- 变基\n\n提交要小。\n", &["Git: 提交要小。", "Git: 禁止: 变基"]),
    ("Never do these:\n\n1. Use npm.\n\n- Use tabs.\n", &["Never do these: Use npm.", "Use tabs."]),
    ("**Never**\n- Use npm.\n\n* Use tabs.\n", &["Never: Use npm.", "Use tabs."]),
    ("Never:\n- Use npm.\n\n---\n\n- Use tabs.\n", &["Never: Use npm.", "Use tabs."]),
    ("Never:\n\nIn CI:\n- Use npm.\n\n1. Use tabs.\n", &["Never: In CI: Use npm.", "Use tabs."]),
    ("Git:\n1. Never:\n- Amend.\n2. Sign tags.\n", &["Git: Never: Amend.", "Git: Sign tags."]),
    ("Never:\n- Amend.\n* Squash.\n", &["Never: Amend.", "Never: Squash."]),
    ("**Never**\n\nIn git:\n- Amend.\n\nIn CI:\n- Sleep.\n", &["Never: In CI: Sleep.", "Never: In git: Amend."]),
    ("**Forbidden**\n\nGlobal state.\n\nSingletons.\n", &["Forbidden: Global state.", "Forbidden: Singletons."]),
    ("Never\n=====\n- Force push.\n\nOr this\n---\n- Amend.\n", &["Never: Force push.", "Never: Or this: Amend."]),
    ("- Do not:\n- Mock it.\n- Do:\n- Lint it.\n", &["Do not: Mock it.", "Do: Lint it."]),
    ("Jamais :\n\nForcer un push.\n", &["Jamais : Forcer un push."]),
    ("<summary>Banned</summary>\n\n- Sleeping.\n", &["<summary>Banned</summary>: Sleeping."]),
    ("\u{FEFF}## Never\r\n\r\n\r\n- Push.\r\n", &["Never: Push."]),
    // Lists that Markdown does not know.
    ("Never:\n\n(1) Amend.\n\n(2) Squash.\n\nSign.\n", &["Never: (1) Amend.", "Never: (2) Squash.", "Sign."]),
    ("不要做的事：\n\n（1）强制推送\n\n（2）删库\n", &["不要做的事：（1）强制推送", "不要做的事：（2）删库"]),
    ("Avoid these.\n\na. Amend.\n\nb. Squash.\n", &["Avoid these. a. Amend.", "Avoid these. b. Squash."]),
    ("禁止：\n\n①变基\n\n②删库\n", &["禁止：①变基", "禁止：②删库"]),
    ("禁止：\n\n一、变基\n\n二、删库\n", &["禁止：一、变基", "禁止：二、删库"]),
    ("Never:\n\n▪ Amend.\n\n▪ Squash.\n", &["Never: ▪ Amend.", "Never: ▪ Squash."]),
    ("一、禁止\n\n1. 删库\n\n二、必须\n\n（1）签名\n", &["一、禁止: 删库", "二、必须: （1）签名"]),
    ("❌ Never\n- Amend.\n\n✅ Always\n- Sign.\n", &["✅ Always: Sign.", "❌ Never: Amend."]),
    ("A. Never\n---\n\nAmend.\n", &["A. Never: Amend."]),
    ("Sign tags.\n\nm.", &["Sign tags.", "m."]),
    // An explanation does not take the place of what it explains.
    ("Never:\n1. Amend.\n\nIt loses work.\n\n2. Squash.\n", &["It loses work.", "Never: Amend.", "Never: Squash."]),
    ("Never:\n1. Amend.\n\nDo these.\n\n1. Sign.\n", &["Do these. Sign.", "Never: Amend."]),
    ("Avoid these.\n\nThey hurt.\n\n- Amend.\n", &["Avoid these.", "Avoid these. They hurt. Amend."]),
    ("以下一律禁止。\n\n都出过事故。\n\n- 删库\n", &["以下一律禁止。", "以下一律禁止。都出过事故。删库"]),
    // A lead-in also stands over subheadings.
    ("**Never**\n\n**Git**\n- Amend.\n\n**CI**\n\nSleep.\n", &["Never: CI: Sleep.", "Never: Git: Amend."]),
    ("Never:\n**Git**\n- Amend.\n**CI**\n- Sleep.\n", &["Never: CI: Sleep.", "Never: Git: Amend."]),
    ("Never:\n\n**Git**\n- Amend.\n\n**CI**\n- Sleep.\n", &["Never: CI: Sleep.", "Never: Git: Amend."]),
    ("Never:\n\n**Git**\n- Amend.\n\nAlways:\n- Sign.\n", &["Always: Sign.", "Never: Git: Amend."]),
    ("禁止：\n\n**数据库**\n- 删库\n\n提交要小。\n", &["提交要小。", "禁止：数据库: 删库"]),
    (
        "# A\nNever:\n## Git\n- Amend.\n## CI\n- Sleep.\n# B\n- Sign.\n",
        &["A: Never: CI: Sleep.", "A: Never: Git: Amend.", "B: Sign."],
    ),
    ("## A\nSee also:\n## B\n- Sign.\n", &["A: See also:", "B: Sign."]),
    // The rules would take the second for a correction of the first.
    ("## Niemals\n- Use npm.\n- Use yarn.\n", &["Niemals: Use npm.", "Niemals: Use yarn."]),
];

#[test]
fn a_document_means_the_same_after_a_dream_and_an_export() {
    for (document, facts) in DOCUMENTS {
        let sandbox = widget();
        sandbox.ok(&["jiyi-index", "add"], document);
        assert_eq!(shown(&sandbox), facts, "{document}");
        index(&sandbox, &["dream"]);
        assert_eq!(shown(&sandbox), facts, "{document}");

        // Added again where it came from, and at the end of another project's file.
        let exported = index(&sandbox, &["export"]);
        for sandbox in [sandbox, widget()] {
            sandbox.ok(&["jiyi-index", "add"], format!("# Agents\n\n{exported}"));
            index(&sandbox, &["dream"]);
            assert_eq!(shown(&sandbox), facts, "{exported}");
        }
    }
}

#[test]
fn an_exported_fact_is_no_lead_in_and_keeps_its_date() {
    let ours = widget();
    for fact in ["Do not:", "Tests need Docker running.", "2026-01-02: CI moved to Linux."] {
        index(&ours, &["add", "--topic", "testing", fact]);
    }
    let exported = index(&ours, &["export"]);
    let theirs = widget();
    theirs.ok(&["jiyi-index", "add"], &exported);
    assert_eq!(index(&theirs, &["export"]), exported);
}

#[test]
fn a_lead_in_in_bold_names_no_topic() {
    let sandbox = widget();
    sandbox.ok(&["jiyi-index", "add"], "# Git\n**Do not**\n- Rebase.\n\nKeep commits small.\n");
    let exported = index(&sandbox, &["export"]);
    assert_eq!(exported.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>(), ["## Git <!-- topic -->"]);
}

#[test]
fn a_line_in_bold_goes_with_the_last_item_of_its_list() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "notes"), "# Notes\n\n**Do not**\n\n- Mock it.\n\nReleases are signed.\n");
    index(&sandbox, &["forget", "Mock it"]);
    assert_eq!(shown(&sandbox), ["Releases are signed."]);
}

#[test]
fn code_and_quotations_stay_with_their_lead_in() {
    let sandbox = widget();
    sandbox.ok(&["jiyi-index", "add"], "Never run:\n\n```\nmake nuke\n```\n\n> Do not:\n> - Mock it.\n> - Skip it.\n");
    assert_eq!(found(&sandbox, "nuke"), ["Never run:\n```\nmake nuke\n```"]);
    assert_eq!(found(&sandbox, "skip"), ["> Do not:\n> - Mock it.\n> - Skip it."]);
}

#[test]
fn a_topic_that_a_hand_wrote_keeps_its_headings_and_lends_them_to_no_new_fact() {
    let sandbox = widget();
    let path = topic_path(&sandbox, "notes");
    write(&path, "# Notes\n\nDo not:\n- Mock it.\n\nReleases are signed.\n\n## Never\n- Push to main.\n");
    write(&topic_path(&sandbox, "banned"), "# Banned\n\n- Global state.\n");
    index(&sandbox, &["add", "We use pnpm."]);
    index(&sandbox, &["dream"]);
    let facts =
        ["Banned: Global state.", "Do not: Mock it.", "Never: Push to main.", "Releases are signed.", "We use pnpm."];
    assert_eq!(shown(&sandbox), facts);
    assert!(index(&sandbox, &["export"]).contains("- Banned: Global state."));

    let asked = hook(&sandbox, "s", "UserPromptSubmit", json!({ "prompt": "Can I push to main?" })).to_string();
    assert!(asked.contains("- Never: Push to main."), "{asked}");

    // Left behind, the lead-in would turn the next paragraph around.
    index(&sandbox, &["forget", "Mock it"]);
    assert_eq!(found(&sandbox, "signed"), ["Releases are signed."]);
}

#[test]
fn a_fact_that_is_added_to_an_export_among_the_topics_keeps_its_words() {
    let sandbox = widget();
    write(&topic_path(&sandbox, "git"), "## Git <!-- topic -->\n\n- Sign tags.\n");
    index(&sandbox, &["add", "--topic", "git", "Rebase first."]);
    index(&sandbox, &["dream"]);
    assert_eq!(found(&sandbox, "rebase"), ["Rebase first."]);
}
