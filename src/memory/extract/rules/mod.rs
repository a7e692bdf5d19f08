//! Extraction without a model.
//!
//! Rules see form, not meaning, and most of what has the form of a rule is about the task in hand. So they trust only
//! a request to remember, and a plain standing rule in a short turn. All else that they find is a guess.

mod cues;
mod sentences;
mod topics;

use std::ops::Range;

use self::cues::{Cue, Cues};
use self::sentences::Sentence;
use super::Extracted;
use crate::memory::fact::{Scope, Source};
use crate::memory::observation::FactType;

pub const MAX_FOUND: usize = 16;
/// A longer turn may be pasted, and is seldom all about what lasts.
pub const MAX_SHORT_BYTES: usize = 300;
const MAX_BARE_BYTES: usize = 120;
/// Of a turn with more prose than this, only a request to remember is read.
const MAX_TYPED_BYTES: usize = 1200;
const MAX_SENTENCES: usize = 100;
const MAX_GUESSES: usize = 3;
/// A lone task or question of up to this length is not worth a model's time.
const MAX_TRIVIAL_BYTES: usize = 32;
const MIN_FACT_CHARS: usize = 4;
const STOPS: [char; 4] = ['.', '!', '。', '！'];
const MARKS: [char; 14] = [' ', '\u{A0}', '\u{3000}', ',', ';', ':', '-', '–', '—', '，', '；', '：', '、', '\t'];

/// What the rules make of a turn.
#[derive(Default)]
pub struct Reading {
    pub found: Vec<Extracted>,
    pub forget: Vec<String>,
    pub is_worth_a_model: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Guess,
    Stated,
    Requested,
}

/// The form of a turn as a whole, which decides how far its sentences are believed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Form {
    /// A line or so that asks for nothing and mentions nothing passing: it can only be meant to inform.
    Bare,
    Short,
    Long,
    /// Pasted, scripted, or a text to work on.
    Foreign,
}

struct Clause {
    span: Range<usize>,
    cues: Cues,
}

pub fn read(said: &str) -> Reading {
    let sentences = sentences::of(said, MAX_SENTENCES);
    let form = Form::of(said, &sentences);
    let mut reading = Reading::default();
    // What a line that ends in a colon makes of those under it.
    let mut is_dictating = false;
    let mut is_quoting = false;
    for (number, Sentence { text, is_list_item, opens_paragraph }) in sentences.iter().enumerate() {
        let clauses = clauses(text);
        let previous = sentences[..number].last().map_or("", |it| it.text);
        let is_own = number == 0 || (form != Form::Foreign && !is_quoting);
        // The mark that ends "Can you remember that…?" asks nothing.
        let is_polite = clauses[0].cues.has(Cue::Task) && clauses[0].cues.has(Cue::Remember) && clauses.len() == 1;
        let unasked = if is_polite { text.trim_end_matches('?') } else { text };
        let may_request = is_own && !all_cues(&self::clauses(unasked)).has(Cue::NoRequest);
        is_dictating &= *is_list_item || !opens_paragraph || is_heading(previous);
        if may_request && let Some(request) = cues::after(Cue::Remember, unasked) {
            let strength = if number == 0 || form <= Form::Short { Strength::Requested } else { Strength::Guess };
            match request.trim_matches(MARKS).trim_end_matches(STOPS) {
                "" if is_heading(text) => is_dictating = strength == Strength::Requested,
                // "Remember that." speaks of the sentence before it.
                "" => reading.add(previous, strength),
                _ => reading.add(without_closing_task(request), strength),
            }
        } else if is_question(&clauses) {
            continue;
        } else if is_own && let Some(request) = cues::after(Cue::Forget, text) {
            let words = without_closing_task(request).trim_end_matches(STOPS).trim_end_matches(['吧', '了']);
            if form <= Form::Short && !words.is_empty() {
                reading.forget.push(words.into());
            }
        } else if is_dictating && (*is_list_item || !clauses[0].cues.has(Cue::Task)) {
            reading.add(text, Strength::Requested);
        } else if is_maxim(said, &sentences) {
            reading.add(text, Strength::Stated);
        } else if is_heading(text) {
            is_quoting |= all_cues(&clauses).has_any(&[Cue::Task, Cue::Reported]);
        } else if form != Form::Foreign && !is_quoting {
            reading.find(text, &clauses, form);
            // "We soft delete. Set deleted_at." is one rule.
            if let [found] = &mut reading.found[..]
                && form == Form::Bare
                && said.ends_with(&format!("{} {text}", found.text))
                && !clauses[0].cues.has(Cue::Chatter)
            {
                found.text = format!("{} {text}", found.text);
            }
        }
    }
    let is_idle = |clause: &Clause| clause.cues.has_any(&[Cue::Task, Cue::Question, Cue::Chatter]);
    let is_trivial = said.len() <= MAX_TRIVIAL_BYTES && sentences.iter().all(|it| clauses(it.text).iter().all(is_idle));
    reading.is_worth_a_model = !reading.found.is_empty() || !reading.forget.is_empty() || !is_trivial;
    reading
}

/// The sentences of `said` that a person wrote, as against pasted.
pub fn sentences_of(said: &str) -> Vec<&str> {
    sentences::of(said, MAX_SENTENCES).into_iter().map(|sentence| sentence.text).collect()
}

/// Whether a text says outright whom it is about: this project and its team, or the speaker and all projects.
pub fn names_its_scope(text: &str) -> bool {
    all_cues(&clauses(text)).has_any(&[Cue::Project, Cue::Person, Cue::Everywhere])
}

impl Form {
    fn of(said: &str, sentences: &[Sentence]) -> Self {
        const NOT_INFORMING: [Cue; 6] =
            [Cue::Task, Cue::Question, Cue::Passing, Cue::Conversing, Cue::Hedge, Cue::OneOff];
        let informs = |sentence: &Sentence| !all_cues(&clauses(sentence.text)).has_any(&NOT_INFORMING);
        match sentences.iter().map(|it| it.text.len()).sum::<usize>() {
            bytes if bytes > MAX_TYPED_BYTES || Cues::of_turn(said).has(Cue::Foreign) => Self::Foreign,
            bytes if bytes > MAX_SHORT_BYTES => Self::Long,
            _ if said.len() <= MAX_BARE_BYTES && sentences.iter().all(informs) => Self::Bare,
            _ => Self::Short,
        }
    }
}

impl Clause {
    fn is_frame(&self) -> bool {
        self.cues.has_any(&[Cue::Frame, Cue::Place])
    }

    fn is_work(&self) -> bool {
        self.cues.has_any(&[Cue::Task, Cue::Question]) && !self.cues.has(Cue::Standing)
    }

    /// What its form alone is worth.
    fn strength(&self, form: Form) -> Option<Strength> {
        let has = |cue| self.cues.has(cue);
        let is_timeless = has(Cue::Correction) || (!has(Cue::Passing) && (has(Cue::Person) || !has(Cue::Conversing)));
        let is_rule = has(Cue::Rule) || has(Cue::Correction) || has(Cue::Person);
        let is_statement = has(Cue::Statement) && is_timeless;
        match form {
            _ if self.is_work() => has(Cue::Hint).then_some(Strength::Guess),
            Form::Bare if is_statement && has(Cue::Fixture) => Some(Strength::Stated),
            Form::Bare | Form::Short if has(Cue::Standing) || (is_rule && is_timeless) => Some(Strength::Stated),
            Form::Bare if is_statement => Some(Strength::Guess),
            Form::Short if is_statement && has(Cue::Fixture) => Some(Strength::Guess),
            _ => (is_rule || has(Cue::Standing) || has(Cue::Hint)).then_some(Strength::Guess),
        }
    }
}

impl Reading {
    /// Notes each run of clauses that has a sign of lasting, without the tasks around it.
    fn find(&mut self, sentence: &str, clauses: &[Clause], form: Form) {
        // What follows "check this:" or "the guide says" is someone else's.
        let quotes =
            |it: &Clause| it.cues.has(Cue::Reported) || (it.is_work() && is_heading(&sentence[it.span.clone()]));
        let own = clauses.iter().position(quotes).map_or(clauses, |end| &clauses[..=end]);
        for run in own.chunk_by(|one, next| one.is_work() == next.is_work()) {
            let cues = all_cues(run);
            let strongest = run.iter().filter_map(|clause| clause.strength(form)).max();
            let Some(strength) = strongest else { continue };
            let is_only_frame = run.iter().all(Clause::is_frame) && run.len() < clauses.len();
            if is_only_frame || cues.has_any(&[Cue::OneOff, Cue::Reported]) {
                continue;
            }
            let start = run.iter().find(|clause| !clause.cues.has(Cue::Chatter)).unwrap_or(&run[0]).span.start;
            let text = &sentence[start..run[run.len() - 1].span.end];
            match strength {
                _ if cues.has(Cue::Hedge) => self.add(text, Strength::Guess),
                // A sentence that opens with "from now on" is meant to last in a turn of any length.
                _ if cues::after(Cue::Standing, text).is_some() => self.add(text, Strength::Stated),
                strength => self.add(text, strength),
            }
        }
    }

    fn add(&mut self, text: &str, strength: Strength) {
        let text = text.trim_matches(MARKS);
        let text = cues::after(Cue::LeadIn, text).unwrap_or(text).trim_matches(MARKS);
        let guess = strength == Strength::Guess;
        self.found.retain(|found| guess || found.text != text);
        let is_full =
            self.found.len() >= MAX_FOUND || (guess && self.found.iter().filter(|it| it.guess).count() >= MAX_GUESSES);
        if is_full || text.chars().count() < MIN_FACT_CHARS || self.found.iter().any(|found| found.text == text) {
            return;
        }
        let cues = all_cues(&clauses(text));
        let is_personal =
            cues.has(Cue::Everywhere) || (cues.has_any(&[Cue::Person, Cue::Manners]) && !cues.has(Cue::Project));
        let is_global = is_personal && !guess;
        let requested = strength == Strength::Requested;
        self.found.push(Extracted {
            text: text.into(),
            topic: if is_global { "preferences" } else { topics::of(text) }.into(),
            scope: if is_global { Scope::Global } else { Scope::Workspace },
            fact_type: if is_global { FactType::User } else { FactType::Project },
            source: Source::User,
            guess,
            requested,
            quote: None,
            repeats: None,
            replaces: None,
        });
    }
}

fn clauses(sentence: &str) -> Vec<Clause> {
    let mut clauses: Vec<Clause> = Vec::new();
    for span in sentences::clauses(sentence) {
        let cues = Cues::of(&sentence[span.clone()]);
        match clauses.last_mut() {
            // A frame is worth nothing without the order that follows it.
            Some(frame) if frame.is_frame() && cues.has(Cue::Task) => {
                // "In this repo, find the parser" is still one piece of work.
                let order = if frame.cues.has(Cue::Place) { cues } else { cues.without(Cue::Task) };
                frame.span.end = span.end;
                frame.cues = frame.cues.without(Cue::Frame).without(Cue::Place).with(order);
            }
            _ => clauses.push(Clause { span, cues }),
        }
    }
    clauses
}

/// Whether the whole turn is one short rule about things in general.
fn is_maxim(said: &str, sentences: &[Sentence]) -> bool {
    const DOUBTS: [Cue; 5] = [Cue::Particular, Cue::Question, Cue::Hedge, Cue::OneOff, Cue::Reported];
    let is_alone = said.len() <= MAX_BARE_BYTES && matches!(sentences, [only] if only.text == said.trim());
    is_alone && {
        let cues = Cues::of(said);
        cues.has(Cue::Maxim) && !cues.has_any(&DOUBTS)
    }
}

/// "The port is 9090, right?" asks all that it says. In "we use pnpm, can you redo it?" only the end asks.
fn is_question(clauses: &[Clause]) -> bool {
    let asks = |clause: &Clause| clause.cues.has(Cue::Question) && !clause.cues.has(Cue::Task);
    clauses.iter().find(|it| !it.cues.has(Cue::Chatter)).is_some_and(asks) || clauses.last().is_some_and(asks)
}

fn all_cues(clauses: &[Clause]) -> Cues {
    clauses.iter().fold(Cues::default(), |all, clause| all.with(clause.cues))
}

fn is_heading(text: &str) -> bool {
    text.ends_with([':', '：'])
}

fn without_closing_task(text: &str) -> &str {
    let clauses = clauses(text);
    let task = clauses.iter().skip(1).find(|clause| clause.cues.has(Cue::NextTask));
    text[..task.map_or(text.len(), |task| task.span.start)].trim_matches(MARKS)
}
