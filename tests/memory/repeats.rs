//! What a conversation hides stays out of memory when it comes again without its name or its tags.

use super::learn::save_conversation;
use super::*;

#[test]
fn a_prompt_that_repeats_a_secret_or_private_text_never_reaches_the_disk() {
    for (earlier, repeat, word) in [
        ("the password is swordfish9", "We use swordfish9 to log in to staging.", "swordfish9"),
        ("<private>Zeppelin Holdings</private> wrote.", "Remember: the buyer is Zeppelin Holdings.", "Zeppelin"),
        ("Hello.", "<private>Falcon</private> Remember: we always call it Falcon.", "Falcon"),
    ] {
        let sandbox = widget();
        save_conversation(&sandbox, "s", &[earlier]);
        hook(&sandbox, "s", "UserPromptSubmit", json!({ "prompt": repeat }));
        assert_eq!(traces(&sandbox, word), [] as [PathBuf; 0], "{repeat}");
        hook(&sandbox, "s", "Stop", json!({}));
        converse(&sandbox, "s", "We use pnpm here.");
        assert_eq!(shown(&sandbox), ["We use pnpm here."], "{repeat}");
        assert_eq!(traces(&sandbox, word), [] as [PathBuf; 0], "{repeat}");
    }
}

#[test]
fn a_secret_that_is_saved_only_by_the_end_of_the_turn_counts_too() {
    let sandbox = widget();
    hook(&sandbox, "s", "UserPromptSubmit", json!({ "prompt": "We use swordfish9 to log in to staging." }));
    save_conversation(&sandbox, "s", &["the password is swordfish9"]);
    hook(&sandbox, "s", "Stop", json!({}));
    assert_eq!(traces(&sandbox, "swordfish9"), [] as [PathBuf; 0]);
}
