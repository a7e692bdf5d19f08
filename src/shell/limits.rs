//! Bounds that are checked before parsing. The parser recurses, and backtracks exponentially in nesting.

use brush_parser::Token;

pub const MAX_COMMAND_BYTES: usize = 64 * 1024;
pub const MAX_SUBSTITUTIONS: usize = 100;
pub const MAX_NESTING: usize = 8;
pub const MAX_TOKENS: usize = 4000;

/// Counted without regard to quotes: it bounds the tokenizer, so it cannot use it.
pub fn substitutions(script: &str) -> usize {
    script.as_bytes().windows(2).filter(|pair| matches!(pair, [b'$', b'(' | b'{' | b'['])).count()
}

/// Whether a number before a redirection is too large for a file descriptor. The parser panics on one.
pub fn has_huge_descriptor(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| match pair {
        [Token::Word(word, own), Token::Operator(operator, next)] => {
            let is_number = own.end.index == next.start.index && word.bytes().all(|byte| byte.is_ascii_digit());
            is_number && operator.starts_with(['<', '>']) && word.parse::<i32>().is_err()
        }
        _ => false,
    })
}

/// The depth of groups, loops and conditionals. In doubt it overestimates.
pub fn nesting(tokens: &[Token]) -> usize {
    let mut open: Vec<&str> = Vec::new();
    let (mut deepest, mut negations, mut starts_command) = (0, 0, true);
    for token in tokens {
        let text = token.to_str();
        let is_operator = matches!(token, Token::Operator(..));
        let closer = match text {
            "(" => Some(")"),
            "{" if starts_command => Some("}"),
            "[[" if starts_command => Some("]]"),
            "if" if starts_command => Some("fi"),
            "case" if starts_command => Some("esac"),
            "for" | "select" | "while" | "until" if starts_command => Some("done"),
            _ => None,
        };
        if let Some(closer) = closer {
            open.push(closer);
        } else if open.last() == Some(&text) && (starts_command || matches!(text, ")" | "]]")) {
            open.pop();
        }
        negations = if matches!(text, "!" | "coproc") { negations + 1 } else { 0 };
        deepest = deepest.max(open.len() + negations);
        starts_command = is_operator
            || negations > 0
            || matches!(text, "{" | "}" | "if" | "then" | "elif" | "else" | "fi" | "while" | "until" | "do" | "done")
            || matches!(text, "esac" | "time" | "-p");
    }
    // `function name {` and `coproc name {` open a group after an ordinary word.
    deepest + tokens.iter().filter(|token| matches!(token.to_str(), "function" | "coproc")).count()
}
