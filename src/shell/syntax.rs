//! The grammar of bash, read only as far as it says which commands run and where their output goes.

use super::parse::Unparsed;
use super::scanner::{Scanner, Word};

const CLOSING_KEYWORDS: [&str; 10] = ["}", "then", "elif", "else", "fi", "do", "done", "esac", "in", "]]"];
/// The longer before any that it starts with.
const REDIRECTIONS: [&str; 12] = ["<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">"];
const CASE_ENDS: [&str; 3] = [";;&", ";;", ";&"];

type Parsed<T> = Result<T, Unparsed>;

/// A command, and its place among the others.
pub struct Step<'a> {
    pub command: Command<'a>,
    pub redirections: Redirections,
    pub reads_pipe: bool,
    pub writes_pipe: bool,
    pub is_background: bool,
}

/// Where a command sends its output, if not to where its parent does.
#[derive(Clone, Default)]
pub struct Redirections {
    /// The file or descriptor that takes its stdout.
    pub stdout: Option<String>,
    /// Its stderr goes to a file that someone may read.
    pub keeps_stderr: bool,
}

pub enum Command<'a> {
    Simple {
        assignments: Vec<Word<'a>>,
        words: Vec<Word<'a>>,
    },
    /// Braces, a loop or a conditional, with all the commands in it. A test or arithmetic has none.
    Group(Vec<Step<'a>>),
    Subshell(Vec<Step<'a>>),
    Function {
        name: String,
        body: Box<Step<'a>>,
    },
}

pub fn script(text: &str) -> Parsed<Vec<Step<'_>>> {
    let mut scanner = Scanner::new(text);
    let steps = list(&mut scanner)?;
    require(scanner.is_finished()).map(|()| steps)
}

pub fn require(is_met: bool) -> Parsed<()> {
    if is_met { Ok(()) } else { Err(Unparsed::Syntax) }
}

/// Commands, up to whatever may close the construct around them.
pub fn list<'a>(scanner: &mut Scanner<'a>) -> Parsed<Vec<Step<'a>>> {
    let mut steps = Vec::new();
    scanner.take_newlines()?;
    while !ends_list(scanner) {
        let first = steps.len();
        pipeline(scanner, &mut steps)?;
        while scanner.take_sign("&&") || scanner.take_sign("||") {
            scanner.take_newlines()?;
            pipeline(scanner, &mut steps)?;
        }
        let is_background = scanner.take_sign("&");
        for step in &mut steps[first..] {
            step.is_background = is_background;
        }
        let is_separated = is_background || !ends_list(scanner) && scanner.take_sign(";");
        if !(scanner.take_newlines()? || is_separated) {
            break;
        }
    }
    Ok(steps)
}

fn ends_list(scanner: &mut Scanner) -> bool {
    let next = scanner.peek();
    next.is_empty()
        || next.starts_with(')')
        || CASE_ENDS.iter().any(|end| next.starts_with(end))
        || CLOSING_KEYWORDS.iter().any(|keyword| scanner.is_at_keyword(keyword))
}

fn pipeline<'a>(scanner: &mut Scanner<'a>, steps: &mut Vec<Step<'a>>) -> Parsed<()> {
    loop {
        if scanner.take_keyword("time") {
            scanner.take_keyword("-p");
        } else if !scanner.take_keyword("!") {
            break;
        }
    }
    let mut reads_pipe = false;
    loop {
        let step = scanner.nested(step)?;
        let writes_pipe = !scanner.peek().starts_with("||") && (scanner.take_sign("|&") || scanner.take_sign("|"));
        steps.push(Step { reads_pipe, writes_pipe, ..step });
        if !writes_pipe {
            return Ok(());
        }
        scanner.take_newlines()?;
        reads_pipe = true;
    }
}

fn step<'a>(scanner: &mut Scanner<'a>) -> Parsed<Step<'a>> {
    require(!ends_list(scanner) && !scanner.is_at_keyword("!"))?;
    let mut redirections = Redirections::default();
    let command = match compound(scanner)? {
        Some(command) => command,
        None => simple(scanner, &mut redirections)?,
    };
    while redirection(scanner, &mut redirections)? {}
    Ok(Step { command, redirections, reads_pipe: false, writes_pipe: false, is_background: false })
}

fn compound<'a>(scanner: &mut Scanner<'a>) -> Parsed<Option<Command<'a>>> {
    scanner.peek();
    let steps = if scanner.take_arithmetic() {
        Vec::new()
    } else if scanner.take_sign("(") {
        let steps = list(scanner)?;
        return require(!steps.is_empty() && scanner.take_sign(")")).map(|()| Some(Command::Subshell(steps)));
    } else if scanner.take_keyword("function") {
        let name = scanner.word()?.ok_or(Unparsed::Syntax)?;
        require(!scanner.take_sign("(") || scanner.take_sign(")"))?;
        return function(scanner, name).map(Some);
    } else if scanner.take_keyword("{") {
        up_to(scanner, "}")?
    } else if scanner.take_keyword("if") {
        conditional(scanner)?
    } else if scanner.take_keyword("while") || scanner.take_keyword("until") {
        up_to(scanner, "do")?.into_iter().chain(up_to(scanner, "done")?).collect()
    } else if scanner.take_keyword("for") || scanner.take_keyword("select") {
        for_loop(scanner)?
    } else if scanner.take_keyword("case") {
        cases(scanner)?
    } else if scanner.take_keyword("[[") {
        skip_test(scanner).map(|()| Vec::new())?
    } else if scanner.take_keyword("coproc") {
        // Its output goes to a pipe of its own.
        scanner.nested(step).map(|_| Vec::new())?
    } else {
        return Ok(None);
    };
    Ok(Some(Command::Group(steps)))
}

/// At least one command, and the keyword after them.
fn up_to<'a>(scanner: &mut Scanner<'a>, keyword: &str) -> Parsed<Vec<Step<'a>>> {
    let steps = list(scanner)?;
    require(!steps.is_empty() && scanner.take_keyword(keyword)).map(|()| steps)
}

fn conditional<'a>(scanner: &mut Scanner<'a>) -> Parsed<Vec<Step<'a>>> {
    let mut steps = Vec::new();
    loop {
        steps.extend(up_to(scanner, "then")?);
        let branch = list(scanner)?;
        require(!branch.is_empty())?;
        steps.extend(branch);
        if scanner.take_keyword("else") {
            return Ok(steps.into_iter().chain(up_to(scanner, "fi")?).collect());
        } else if !scanner.take_keyword("elif") {
            return require(scanner.take_keyword("fi")).map(|()| steps);
        }
    }
}

fn for_loop<'a>(scanner: &mut Scanner<'a>) -> Parsed<Vec<Step<'a>>> {
    scanner.peek();
    if !scanner.take_arithmetic() {
        scanner.word()?.ok_or(Unparsed::Syntax)?;
        scanner.take_newlines()?;
        if scanner.take_keyword("in") {
            while scanner.word()?.is_some() {}
        }
    }
    scanner.take_sign(";");
    scanner.take_newlines()?;
    if scanner.take_keyword("{") {
        return up_to(scanner, "}");
    }
    require(scanner.take_keyword("do"))?;
    up_to(scanner, "done")
}

fn cases<'a>(scanner: &mut Scanner<'a>) -> Parsed<Vec<Step<'a>>> {
    let mut steps = Vec::new();
    scanner.word()?.ok_or(Unparsed::Syntax)?;
    scanner.take_newlines()?;
    require(scanner.take_keyword("in"))?;
    loop {
        scanner.take_newlines()?;
        if scanner.take_keyword("esac") {
            return Ok(steps);
        }
        scanner.take_sign("(");
        while scanner.word()?.ok_or(Unparsed::Syntax).map(|_| scanner.take_sign("|"))? {}
        require(scanner.take_sign(")"))?;
        steps.extend(list(scanner)?);
        require(CASE_ENDS.iter().any(|end| scanner.take_sign(end)) || scanner.is_at_keyword("esac"))?;
    }
}

/// Within `[[ … ]]`, the operators of the shell compare and group.
fn skip_test(scanner: &mut Scanner) -> Parsed<()> {
    while !scanner.take_keyword("]]") {
        if scanner.word()?.is_none() && !scanner.take_newlines()? {
            require(["(", ")", "<", ">", "&&", "|"].iter().any(|sign| scanner.take_sign(sign)))?;
        }
    }
    Ok(())
}

fn function<'a>(scanner: &mut Scanner<'a>, name: Word) -> Parsed<Command<'a>> {
    scanner.take_newlines()?;
    let body = Box::new(scanner.nested(step)?);
    require(matches!(body.command, Command::Group(_) | Command::Subshell(_)))?;
    Ok(Command::Function { name: name.text, body })
}

fn simple<'a>(scanner: &mut Scanner<'a>, redirections: &mut Redirections) -> Parsed<Command<'a>> {
    let mut assignments = Vec::new();
    let mut words = Vec::new();
    let mut has_redirection = false;
    loop {
        if redirection(scanner, redirections)? {
            has_redirection = true;
            continue;
        }
        let Some(word) = scanner.word()? else { break };
        if words.is_empty() && word.is_assignment() {
            assignments.push(word);
        } else if words.is_empty() && assignments.is_empty() && !has_redirection && scanner.take_sign("(") {
            require(scanner.take_sign(")"))?;
            return function(scanner, word);
        } else {
            words.push(word);
        }
    }
    require(has_redirection || !assignments.is_empty() || !words.is_empty())?;
    Ok(Command::Simple { assignments, words })
}

/// Reads one, if one comes next.
fn redirection(scanner: &mut Scanner, redirections: &mut Redirections) -> Parsed<bool> {
    let next = scanner.peek();
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let after_variable = next.strip_prefix('{').and_then(|name| name.trim_start_matches(is_name).strip_prefix('}'));
    let rest = after_variable.unwrap_or(next.trim_start_matches(|c: char| c.is_ascii_digit()));
    let descriptor = &next[..next.len() - rest.len()];
    let Some(sign) = REDIRECTIONS.into_iter().find(|sign| rest.starts_with(sign)) else { return Ok(false) };
    if rest.starts_with("<(") || rest.starts_with(">(") || sign.starts_with('&') && !descriptor.is_empty() {
        return Ok(false);
    }
    // To bash, a number too large for a descriptor is a word.
    require(after_variable.is_some() || descriptor.is_empty() || descriptor.parse::<i32>().is_ok())?;
    scanner.take_sign(&next[..descriptor.len() + sign.len()]);
    let target = scanner.word()?.ok_or(Unparsed::Syntax)?;
    let is_of_stdout = if descriptor.is_empty() { !sign.starts_with('<') } else { descriptor.parse() == Ok(1) };
    if is_of_stdout && !(sign == ">&" && target.text == "1") {
        redirections.stdout = Some(target.text.clone());
    }
    redirections.keeps_stderr |= descriptor == "2" && sign != ">&" && !target.text.starts_with("/dev/");
    if matches!(sign, "<<" | "<<-") {
        scanner.expect_here_document(target, sign == "<<-");
    }
    Ok(true)
}
