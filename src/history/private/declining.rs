//! Telling "do not store this" from an instruction such as "never store it in plain text".

const CLAUSE_ENDS: [char; 18] =
    ['.', ',', ':', ';', '!', '?', '(', ')', '\n', '—', '，', '。', '：', '；', '！', '？', '（', '）'];
/// What may stand before a wish without being a part of a task.
const LEAD_WORDS: [&str; 7] = ["please", "pls", "but", "and", "just", "so", "also"];

/// A clause in lower case, with what its neighbours tell about it.
struct Clause<'a> {
    text: &'a str,
    /// A colon follows, and so the thing that is meant.
    announces: bool,
    /// A bare "this" in it stands for a value in a program.
    is_about_value: bool,
}

/// What a clause says before and after the words of its wish.
struct Rest<'a> {
    before: &'a str,
    after: &'a str,
}

/// Whether the user asks that what they are saying not be kept. An instruction about their code is no such wish.
pub fn declines_storing(prompt: &str) -> bool {
    around_wishes(prompt).len() > 1
}

/// The stretches of `text` before, between and after its wishes. They keep its words, but not its case or punctuation.
pub(super) fn around_wishes(text: &str) -> Vec<String> {
    let text = normalised(text);
    let clauses: Vec<_> = text.split_inclusive(CLAUSE_ENDS).collect();
    let mut stretches = Vec::new();
    let mut stretch = String::new();
    for (index, written) in clauses.iter().enumerate() {
        let previous = clauses[..index].last().unwrap_or(&"");
        let next = clauses.get(index + 1).unwrap_or(&"");
        let announces = written.ends_with([':', '：']);
        let clause = Clause {
            text: written.trim_end_matches(CLAUSE_ENDS).trim_matches([' ', '\t', '\r', '*', '_', '[', ']']),
            announces,
            is_about_value: !announces && (calls_derived(previous) || calls_derived(written) || names_other_way(next)),
        };
        match off_the_record(clause.text).or_else(|| wish_in_english(&clause)).or_else(|| wish_in_chinese(&clause)) {
            Some(Rest { before, after }) => {
                stretches.push(stretch + before);
                stretch = format!("{after} ");
            }
            None => stretch += written,
        }
    }
    stretches.push(stretch);
    stretches
}

/// `text` with one spelling for each phrase, and a comma for a space in Chinese, where that ends a clause.
fn normalised(text: &str) -> String {
    let is_chinese = |letter: char| ('\u{4e00}'..='\u{9fff}').contains(&letter);
    let text = text.to_ascii_lowercase().replace('’', "'").replace(" - ", ":");
    let mut normal = String::new();
    for word in text.replace("off-the-record", "off the record").split_inclusive([' ', '\u{3000}']) {
        if word.starts_with(is_chinese) && normal.trim_end_matches([' ', '\u{3000}']).ends_with(is_chinese) {
            normal.truncate(normal.trim_end().len());
            normal.push('，');
        }
        normal += word;
    }
    normal
}

fn calls_derived(clause: &str) -> bool {
    ["is derived", "'s derived", "a derived ", "is computed", "'s computed", "a computed "]
        .iter()
        .any(|words| clause.contains(words))
}

/// Whether a clause says how to get a value instead of storing it, as "just compute it" does.
fn names_other_way(clause: &str) -> bool {
    const VERBS: [&str; 11] =
        ["compute", "calculate", "derive", "fetch", "generate", "hash", "cache", "stream", "inline", "query", "load"];
    let clause = clause.trim_end_matches(CLAUSE_ENDS).trim();
    let mut words = clause.split_whitespace().skip_while(|word| LEAD_WORDS.contains(word) || *word == "instead");
    let Some(verb) = words.next() else { return false };
    if VERBS.contains(&verb.strip_prefix("re").unwrap_or(verb)) {
        return words.next().is_some_and(|object| ["it", "this", "that", "them"].contains(&object));
    }
    (verb == "use" && clause.ends_with(" instead"))
        || ["直接计算", "实时计算", "重新计算"].iter().any(|words| clause.contains(words))
}

fn off_the_record(clause: &str) -> Option<Rest<'_>> {
    const LEADS: [&str; 8] = ["is", "this", "that", "it", "strictly", "but", "stays", "it's"];
    let (mut before, after) = clause.split_once("off the record")?;
    let is_led = before.split_whitespace().next_back().is_none_or(|word| LEADS.contains(&word));
    // "Off-the-record mode is broken" is about a feature.
    let is_whole =
        ["", " please"].contains(&after) || is_personal(after) || (before.ends_with("this is ") && is_statement(after));
    if !is_led || !is_whole {
        return None;
    }
    while let Some(word) = before.split_whitespace().next_back()
        && (LEADS.contains(&word) || word == "keep")
    {
        before = before.trim_end().trim_end_matches(word);
    }
    Some(Rest { before, after })
}

fn wish_in_english<'a>(clause: &Clause<'a>) -> Option<Rest<'a>> {
    const NEGATIONS: [&str; 5] = ["don't ", "dont ", "do not ", "never ", "no need to "];
    const OF_MIND: [&str; 3] = ["remember ", "memorize ", "memorise "];
    const OF_STORING: [&str; 3] = ["store ", "save ", "record "];
    const OF_CODE_TOO: [&str; 3] = ["keep ", "log ", "note "];

    let text = clause.text.strip_suffix(" please").unwrap_or(clause.text);
    if let Some((lead, after)) =
        ["out of your memory", "not for your memory"].iter().find_map(|words| text.split_once(words))
    {
        return Some(Rest { before: lead.rsplit_once("keep ").map_or(lead, |(before, _)| before), after });
    }
    let (before, request) = NEGATIONS.iter().find_map(|negation| text.split_once(negation))?;
    if before.split_whitespace().next_back().is_some_and(|word| !LEAD_WORDS.contains(&word)) {
        return None;
    }
    if ["in your memory", "into your memory", "to your memory"].iter().any(|place| request.ends_with(place)) {
        return Some(Rest { before, after: "" });
    }
    let request = request.strip_prefix("ever ").unwrap_or(request);
    // In "store or remember this", the object is that of both verbs.
    let first_verb = OF_MIND.iter().chain(&OF_STORING).chain(&OF_CODE_TOO).find_map(|verb| request.strip_prefix(verb));
    let request = first_verb.and_then(|rest| rest.strip_prefix("or ")).unwrap_or(request);
    let (verb, object) = request.split_at(request.find(' ')? + 1);
    let (object, after) = split_run_on(object.strip_prefix("any of ").unwrap_or(object));
    let object = without_our_place(object);
    let is_pronoun = ["this", "that", "it", "these"].contains(&object);
    let is_wish = if OF_MIND.contains(&verb) {
        names_talk(object) || is_pronoun
    } else if OF_STORING.contains(&verb) {
        // In "hash the pin and never store that", the pronoun stands for the pin.
        let is_in_task = before.split_whitespace().any(|word| !LEAD_WORDS.contains(&word));
        let points_at_talk = object == "this" || (object == "that" && !is_in_task);
        names_talk(object) || (points_at_talk && !clause.is_about_value) || (is_pronoun && clause.announces)
    } else {
        OF_CODE_TOO.contains(&verb) && (names_talk(object) || (object == "this" && clause.announces))
    };
    is_wish.then_some(Rest { before, after })
}

fn names_talk(object: &str) -> bool {
    const OF_TALK: [&str; 9] =
        ["message", "prompt", "conversation", "chat", "turn", "exchange", "part", "information", "info"];
    let is_noun = object.strip_prefix("this ").is_some_and(|noun| OF_TALK.contains(&noun));
    is_noun || ["the following", "what follows"].contains(&object) || object.starts_with("what i ")
}

/// Parts an object from a sentence that follows it with no punctuation.
fn split_run_on(words: &str) -> (&str, &str) {
    for (at, _) in words.match_indices(' ').take(2) {
        let (object, after) = words.split_at(at);
        let is_only_talk = ["this conversation", "this chat"].contains(&object);
        let may_be_talk = object == "this" || names_talk(object);
        if (is_only_talk && is_statement(after)) || (may_be_talk && after.starts_with(" my ")) {
            return (object, after);
        }
    }
    (words, "")
}

/// Whether the words start a sentence about a person.
fn is_personal(words: &str) -> bool {
    const PERSONS: [&str; 10] = ["i", "my", "we", "our", "he", "his", "she", "her", "they", "their"];
    words.split([' ', '\'']).find(|word| !word.is_empty()).is_some_and(|word| PERSONS.contains(&word))
}

/// Whether the words start a sentence, as "Bob is fired" does and "in the database" does not.
fn is_statement(words: &str) -> bool {
    const VERBS: [&str; 7] = ["is", "are", "was", "were", "has", "will", "got"];
    let subject_words = if words.starts_with(" the ") { 2 } else { 1 };
    let verb = words.split_whitespace().nth(subject_words);
    is_personal(words) || (words.starts_with(' ') && verb.is_some_and(|verb| VERBS.contains(&verb)))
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

fn wish_in_chinese<'a>(clause: &Clause<'a>) -> Option<Rest<'a>> {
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

    let text = clause.text.trim_end_matches(['了', '吧', '啊']);
    let (lead, request) = NEGATIONS.iter().find_map(|negation| text.split_once(negation))?;
    let lead = lead.trim_end_matches('请');
    let before = if TALK.contains(&lead) { "" } else { lead };
    if ["进记忆", "入记忆", "到记忆", "记忆里", "记忆中"].iter().any(|place| request.ends_with(place)) {
        return Some(Rest { before, after: "" });
    }
    let moved_object =
        request.strip_prefix('把').and_then(|rest| TALK.iter().rev().find_map(|it| rest.strip_prefix(it)));
    let object_came_first = moved_object.is_some() || TALK.contains(&lead);
    let request = moved_object.unwrap_or(request);
    if let Some(object) = OF_MIND.iter().find_map(|verb| request.strip_prefix(verb)) {
        return Some(Rest {
            before,
            after: TALK.iter().rev().find_map(|it| object.strip_prefix(it)).unwrap_or(object),
        });
    }
    let object = OF_STORING.iter().find_map(|verb| request.strip_prefix(verb))?;
    if clause.is_about_value && text.contains("这个") {
        return None;
    }
    let has_no_object = ["", "来", "下来"].contains(&object);
    let is_wish = TALK.contains(&object) || (has_no_object && (object_came_first || clause.announces));
    is_wish.then_some(Rest { before, after: "" })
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
