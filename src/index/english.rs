//! What the analysis knows of English beyond its stemmer.

/// The base form of an irregular verb or plural. Forms that are also common words of their own, such as `left`,
/// `saw` and `bit`, are not here.
#[rustfmt::skip]
pub fn base_form(word: &str) -> &str {
    match word {
        "ate" | "eaten" => "eat", "became" => "become", "began" | "begun" => "begin", "bought" => "buy",
        "broke" | "broken" => "break", "brought" => "bring", "built" => "build", "came" => "come",
        "caught" => "catch", "children" => "child", "chose" | "chosen" => "choose", "dealt" => "deal",
        "drank" | "drunk" => "drink", "drew" | "drawn" => "draw", "drove" | "driven" => "drive",
        "fell" | "fallen" => "fall", "feet" => "foot", "felt" => "feel", "flew" | "flown" => "fly",
        "forgot" | "forgotten" => "forget", "fought" => "fight", "found" => "find", "froze" | "frozen" => "freeze",
        "gave" | "given" => "give", "got" | "gotten" => "get", "grew" | "grown" => "grow", "heard" => "hear",
        "held" => "hold", "hid" | "hidden" => "hide", "hung" => "hang", "indices" => "index", "kept" => "keep",
        "knew" | "known" => "know", "learnt" => "learn", "lost" => "lose", "made" => "make", "matrices" => "matrix",
        "meant" => "mean", "men" => "man", "met" => "meet", "mice" => "mouse", "overrode" | "overridden" => "override",
        "overwrote" | "overwritten" => "overwrite", "paid" => "pay", "ran" => "run", "rebuilt" => "rebuild",
        "rewrote" | "rewritten" => "rewrite", "rode" | "ridden" => "ride", "said" => "say", "sang" | "sung" => "sing",
        "seen" => "see", "sent" => "send", "shown" => "show", "slept" => "sleep", "sold" => "sell",
        "spent" => "spend", "spoke" | "spoken" => "speak", "stole" | "stolen" => "steal", "stood" => "stand",
        "swam" => "swim", "taught" => "teach", "thought" => "think", "threw" | "thrown" => "throw", "told" => "tell",
        "took" | "taken" => "take", "understood" => "understand", "went" | "gone" | "goes" => "go",
        "woke" | "woken" => "wake", "women" => "woman", "wore" | "worn" => "wear", "wrote" | "written" => "write",
        _ => word,
    }
}

/// The words that `start` may be, if it was broken off inside an ending: `configurat` may be `configuration`.
pub fn with_endings(start: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [&str; 18] = [
        "able", "ance", "ate", "ation", "ed", "ence", "ent", "ful", "ible", "ication", "ies", "ing", "ion", "ity",
        "ive", "ization", "ment", "ness",
    ];
    let splits = ENDINGS.into_iter().flat_map(|ending| (1..ending.len()).map(move |at| ending.split_at(at)));
    splits.filter(move |(typed, _)| start.ends_with(typed)).map(move |(_, rest)| [start, rest].concat())
}

#[rustfmt::skip]
pub fn is_stop_word(word: &str) -> bool {
    matches!(
        word,
        "a" | "about" | "after" | "also" | "am" | "an" | "and" | "any" | "are" | "as" | "at" | "be" | "because"
            | "been" | "before" | "being" | "both" | "but" | "by" | "can" | "could" | "d" | "did" | "didn" | "do"
            | "does" | "doesn" | "doing" | "don" | "during" | "for" | "from" | "had" | "has" | "have" | "having"
            | "he" | "her" | "here" | "hers" | "him" | "his" | "how" | "i" | "if" | "in" | "into" | "is" | "isn"
            | "it" | "its" | "just" | "ll" | "m" | "me" | "might" | "my" | "of" | "on" | "or" | "our" | "s"
            | "she" | "should" | "so" | "some" | "such" | "t" | "than" | "that" | "the" | "their" | "them"
            | "then" | "there" | "these" | "they" | "this" | "those" | "to" | "too" | "us" | "ve" | "very"
            | "was" | "we" | "were" | "what" | "when" | "where" | "which" | "while" | "who" | "whom" | "whose"
            | "why" | "will" | "with" | "would" | "you" | "your"
    )
}
