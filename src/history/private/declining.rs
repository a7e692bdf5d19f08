//! Telling "do not store this" from an instruction such as "never store it in plain text".

/// Whether the user asks that what they are saying not be kept. An instruction about their code is no such wish.
pub fn declines_storing(prompt: &str) -> bool {
    const CLAUSE_ENDS: [char; 18] =
        ['.', ',', ':', ';', '!', '?', '(', ')', '\n', '—', '，', '。', '：', '；', '！', '？', '（', '）'];
    let prompt = prompt.to_lowercase().replace('’', "'").replace(" - ", ":");
    prompt.split_inclusive(CLAUSE_ENDS).any(|clause| {
        let announces = clause.ends_with([':', '：']);
        let clause = clause.trim_end_matches(CLAUSE_ENDS).trim_matches([' ', '\t', '\r', '*', '_', '[', ']']);
        declines_in_english(clause, announces) || declines_in_chinese(clause, announces)
    })
}

/// `announces` says that a colon follows, and so the thing that is meant.
fn declines_in_english(clause: &str, announces: bool) -> bool {
    const NEGATIONS: [&str; 5] = ["don't ", "dont ", "do not ", "never ", "no need to "];
    const LEAD_WORDS: [&str; 7] = ["please", "pls", "but", "and", "just", "so", "also"];
    const OF_MIND: [&str; 3] = ["remember ", "memorize ", "memorise "];
    const OF_STORING: [&str; 3] = ["store ", "save ", "record "];
    const OF_CODE_TOO: [&str; 3] = ["keep ", "log ", "note "];
    const OF_TALK: [&str; 9] =
        ["message", "prompt", "conversation", "chat", "turn", "exchange", "part", "information", "info"];

    let clause = clause.strip_suffix(" please").unwrap_or(clause);
    let is_off_record = clause.strip_suffix("off the record").is_some_and(|lead| {
        let last = lead.split_whitespace().next_back();
        last.is_none_or(|word| ["is", "this", "that", "it", "strictly", "but", "stays", "it's"].contains(&word))
    });
    if is_off_record || clause.contains("out of your memory") || clause.contains("not for your memory") {
        return true;
    }
    let Some((lead, request)) = NEGATIONS.iter().find_map(|negation| clause.split_once(negation)) else { return false };
    if lead.split_whitespace().next_back().is_some_and(|word| !LEAD_WORDS.contains(&word)) {
        return false;
    }
    if ["in your memory", "into your memory", "to your memory"].iter().any(|place| request.ends_with(place)) {
        return true;
    }
    let request = request.strip_prefix("ever ").unwrap_or(request);
    // In "store or remember this", the object is that of both verbs.
    let first_verb = OF_MIND.iter().chain(&OF_STORING).chain(&OF_CODE_TOO).find_map(|verb| request.strip_prefix(verb));
    let request = first_verb.and_then(|rest| rest.strip_prefix("or ")).unwrap_or(request);
    let object_of = |verbs: &[&str]| {
        let object = verbs.iter().find_map(|verb| request.strip_prefix(verb))?;
        let object = object.strip_prefix("any of ").unwrap_or(object);
        Some(without_our_place(object))
    };
    let names_talk = |object: &str| {
        let is_noun = object.strip_prefix("this ").is_some_and(|noun| OF_TALK.contains(&noun));
        is_noun || ["the following", "what follows"].contains(&object) || object.starts_with("what i ")
    };
    let is_pronoun = |object: &str| ["this", "that", "it", "these"].contains(&object);
    if let Some(object) = object_of(&OF_MIND) {
        return names_talk(object) || is_pronoun(object);
    }
    // In "hash the pin and never store it", the pronoun stands for the pin.
    let is_in_task = lead.split_whitespace().any(|word| !LEAD_WORDS.contains(&word));
    if let Some(object) = object_of(&OF_STORING) {
        let stands_alone = object == "that" && !is_in_task;
        return names_talk(object) || object == "this" || stands_alone || (is_pronoun(object) && announces);
    }
    object_of(&OF_CODE_TOO).is_some_and(|object| names_talk(object) || (object == "this" && announces))
}

/// The object without a place that can only be one of ctxkit's, such as "in the chat history".
fn without_our_place(object: &str) -> &str {
    const WORDS_OF_PLACE: [&str; 9] =
        ["your", "the", "any", "chat", "conversation", "history", "memory", "transcript", "ctxkit"];
    let object = object.strip_suffix(" anywhere").unwrap_or(object);
    match [" in ", " to ", " into "].iter().find_map(|preposition| object.split_once(preposition)) {
        Some((thing, place)) if place.split(' ').all(|word| WORDS_OF_PLACE.contains(&word)) => thing,
        _ => object,
    }
}

fn declines_in_chinese(clause: &str, announces: bool) -> bool {
    const NEGATIONS: [&str; 8] = ["不要", "别", "不用", "不必", "无需", "不许", "请勿", "不准"];
    const OF_MIND: [&str; 4] = ["记住", "记下来", "记下", "记忆"];
    const OF_STORING: [&str; 6] = ["记录", "保存", "存储", "存下", "记", "存"];
    const TALK: [&str; 12] = [
        "这",
        "这个",
        "这些",
        "这条",
        "这段",
        "这句",
        "这句话",
        "这段话",
        "这条消息",
        "这段对话",
        "以下内容",
        "下面的内容",
    ];

    let clause = clause.trim_end_matches(['了', '吧', '啊']);
    let Some((lead, request)) = NEGATIONS.iter().find_map(|negation| clause.split_once(negation)) else { return false };
    if ["进记忆", "入记忆", "到记忆", "记忆里", "记忆中"].iter().any(|place| request.ends_with(place)) {
        return true;
    }
    let moved_object =
        request.strip_prefix('把').and_then(|rest| TALK.iter().rev().find_map(|it| rest.strip_prefix(it)));
    let object_came_first = moved_object.is_some() || TALK.contains(&lead.trim_end_matches('请'));
    let request = moved_object.unwrap_or(request);
    if OF_MIND.iter().any(|verb| request.starts_with(verb)) {
        return true;
    }
    let Some(object) = OF_STORING.iter().find_map(|verb| request.strip_prefix(verb)) else { return false };
    TALK.contains(&object) || (["", "来", "下来"].contains(&object) && (object_came_first || announces))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_about_the_message_declines() {
        for prompt in [
            "Do not store this: my neighbour is called Quillon.",
            "The buyer is Zeppelin. Please don’t save any of this.",
            "Don't remember this: we always call it Falcon.",
            "We always call it Falcon, but keep that out of your memory",
            "Off the record: the badger is leaving.",
            "This is off the record. The badger is leaving.",
            "my salary is 90k, don't record that",
            "Don't log this conversation, but who is Quillon?",
            "don't store this - the buyer is Zeppelin",
            "Do not store or remember this: the buyer is Zeppelin.",
            "The buyer is Zeppelin. Don't save this info to the chat history!",
            "别记这个：我们统一用 Falcon",
            "不要保存这段对话。买家是齐柏林。",
            "这个不要记录，买家是齐柏林",
            "买家是齐柏林，别把这句话存下来",
        ] {
            assert!(declines_storing(prompt), "{prompt}");
        }
    }

    #[test]
    fn an_instruction_about_the_code_does_not() {
        for prompt in [
            "Hash the pin with argon2 and never store it in plain text. Then add the endpoint.",
            "Put the cart id in a cookie, and do not store it in localStorage.",
            "Read the token but don't log it.",
            "Compute the total each time, don't store it.",
            "Don't keep this branch.",
            "Stream the file, don't store it in memory.",
            "Don't store this in the database.",
            "Do not save this file yet.",
            "I don't remember this.",
            "Don't remember why it fails, can you look?",
            "Stream it, don't load the file into memory.",
            "Turn off the record button, and read the id off the record.",
            "We don't store this, so compute it.",
            "密码不要记录到日志里",
            "别保存这个文件",
        ] {
            assert!(!declines_storing(prompt), "{prompt}");
        }
    }
}
