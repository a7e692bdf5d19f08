//! Extraction without a model. A clause is judged by its form: its mood, its tense, and how far it reaches.
//!
//! Junk in memory does more harm than a gap, so a clause is kept only on evidence that it lasts.

mod chinese;
mod clause;
mod cue;
mod english;
mod material;
mod outline;
mod sentences;
mod topics;

use self::clause::{Clause, LASTING, Mood};
use self::cue::{Cue, Cues};
use self::sentences::Sentence;
use super::Note;
use crate::memory::claim::is_han;
use crate::memory::fact::{Scope, Source};
use crate::memory::observation::Kind;

/// A longer message is mostly pasted. Its two ends are read, where people put their own words.
const MAX_SENTENCES: usize = 200;
/// The longer a message, the likelier that it quotes something, and the more evidence a clause needs.
const BYTES_PER_DOUBT: usize = 300;
/// A sentence of more was written for print, and its clauses do not back each other.
const MAX_TYPED_CLAUSES: usize = 5;
const MAX_NOTES: usize = 16;
const MARKS: [char; 12] = [' ', ',', ';', ':', '-', '–', '—', '，', '；', '：', '、', '\t'];
/// Words that lead in to a fact and are no part of it.
const OPENERS: &str = "oh|ok|ugh|and|also|but|so|btw|fyi|by the way|please|remember that|remember|keep in mind that|\
    keep in mind|note that|另外|还有|对了|请|记住";

pub struct Reading {
    pub notes: Vec<Note>,
    /// Whether there is more than tasks, questions and chatter, so that a model might find something.
    pub has_statement: bool,
}

struct Judged<'a> {
    sentence: Sentence<'a>,
    clauses: Vec<Clause>,
}

pub fn read(said: &str) -> Reading {
    let sentences = judge(said);
    let clauses = || sentences.iter().flat_map(|it| &it.clauses);
    let setting = setting(&sentences);
    let mut notes = Vec::<Note>::new();
    let mut taken = None;
    for (number, judged) in sentences.iter().enumerate() {
        let Some(kept) = judged.lasting_part(setting).filter(|_| taken < Some(number)) else { continue };
        let mut text = judged.text_of(kept);
        let before = number.checked_sub(1).filter(|_| !judged.sentence.opens_line && kept[0].cues.has(Cue::Anaphor));
        if let Some(before) = before.filter(|_| kept[0].span.start == 0) {
            let antecedent = match notes.pop_if(|_| taken == Some(before)) {
                Some(note) => note.text,
                None => sentences[before].sentence.text.into(),
            };
            text = joined(&antecedent, &text);
        }
        taken = Some(number);
        if let Some(next) = sentences.get(number + 1).filter(|next| next.spells_out(setting)) {
            text = joined(&text, next.sentence.text);
            taken = Some(number + 1);
        }
        if text.chars().count() >= 4 && notes.iter().all(|note| note.text != text) {
            notes.push(note(text, kept));
        }
    }
    notes.truncate(MAX_NOTES);
    let says_something =
        |it: &Clause| matches!(it.mood, Mood::Statement | Mood::Guidance) && !it.cues.has(Cue::Chatter);
    Reading { notes, has_statement: clauses().any(says_something) }
}

/// Whether a text says outright whom it is about: this project and its team, or the speaker and all projects.
pub fn names_its_scope(text: &str) -> bool {
    let scopes = [Cue::Project, Cue::Habit, Cue::Person, Cue::Everywhere];
    judge(text).iter().flat_map(|it| &it.clauses).any(|it| it.cues.has_any(&scopes))
}

/// What the message as a whole adds to each score.
fn setting(sentences: &[Judged]) -> i32 {
    let clauses = || sentences.iter().flat_map(|it| &it.clauses);
    let bytes: usize = sentences.iter().map(|it| it.sentence.text.len()).sum();
    let doubt = (bytes / BYTES_PER_DOUBT).min(3) as i32;
    let is_about_a_text = |it: &Clause| it.is_work() && it.cues.has(Cue::Reported);
    let is_complaint = |it: &Clause| it.cues.has(Cue::Symptom) && !it.cues.has(Cue::Consequence) && it.score() < 0;
    let is_story = |it: &Clause| it.cues.has(Cue::Event) && it.cues.has(Cue::Rambling);
    let informs = |it: &Clause| it.cues.has(Cue::Chatter) || (it.score() >= 0 && !it.is_passing());
    if doubt > 0 && clauses().any(is_about_a_text) {
        -LASTING
    } else if clauses().any(|it| is_complaint(it) || is_story(it)) {
        (1 - doubt).min(-1)
    } else {
        (1 - doubt).min(i32::from(clauses().all(informs)))
    }
}

fn judge(said: &str) -> Vec<Judged<'_>> {
    let mut sentences = sentences::of(said);
    if sentences.len() > MAX_SENTENCES {
        sentences.drain(MAX_SENTENCES / 2..sentences.len() - MAX_SENTENCES / 2);
    }
    let (mut all, mut heading) = (Vec::<Judged>::new(), Cues::default());
    for sentence in sentences {
        let mut clauses = Clause::all_in(sentence.text);
        if sentence.opens_paragraph && !sentence.is_list_item && !all.last().is_some_and(Judged::is_heading) {
            heading = Cues::default();
        }
        for clause in &mut clauses {
            clause.cues.inherit(heading, &[Cue::Remember, Cue::Standing, Cue::Rule, Cue::Reported, Cue::OneOff]);
        }
        if let Some(first) = clauses.first_mut().filter(|_| sentence.is_list_item && heading.has(Cue::Remember)) {
            first.cues.add(Cue::Dictated);
        }
        let judged = Judged { sentence, clauses };
        match judged.clauses.last().map(|last| last.cues) {
            Some(cues) if judged.is_heading() => heading = cues,
            // "Remember that." speaks of the sentence before it, or failing that of the next.
            Some(cues) if cues.has_any(&[Cue::Remember, Cue::Frequency]) && cues.has(Cue::Chatter) => {
                match all.last_mut() {
                    Some(before) => before.clauses.iter_mut().for_each(|clause| clause.cues.add(Cue::Remember)),
                    None => heading = cues,
                }
            }
            _ => {}
        }
        all.push(judged);
    }
    material::set_aside(&mut all);
    all
}

impl Judged<'_> {
    fn has(&self, cue: Cue) -> bool {
        self.clauses.iter().any(|clause| clause.cues.has(cue))
    }

    fn is_heading(&self) -> bool {
        self.sentence.text.ends_with([':', '：'])
    }

    /// That of one clause, in the light of the others.
    fn score(&self, number: usize, setting: i32) -> i32 {
        let clause = &self.clauses[number];
        let others = self.clauses.iter().enumerate().filter(|(other, _)| *other != number);
        let backing = others.map(|(_, other)| other.backing()).max().unwrap_or(0);
        let is_input_of = |next: &Clause| next.is_work() && next.cues.has(Cue::Anaphor);
        let is_input = self.clauses.get(number + 1).is_some_and(is_input_of);
        let setting = if clause.is_plain_statement() { setting } else { setting.min(0) };
        let is_written_prose = self.clauses.len() > MAX_TYPED_CLAUSES;
        let backing = if is_written_prose { -1 } else { backing };
        clause.score() + backing + setting - i32::from(is_input)
    }

    /// The clauses that last, with those around them that are not about the work in hand.
    fn lasting_part(&self, setting: i32) -> Option<&[Clause]> {
        let clauses = &self.clauses;
        let lasts = |number: &usize| self.score(*number, setting) >= LASTING;
        let mut lasting = (0..clauses.len()).filter(lasts).filter(|_| !self.is_heading());
        let first = lasting.next()?;
        let last = lasting.next_back().unwrap_or(first);
        let mut start = clauses[..first].iter().rposition(Clause::is_passing).map_or(0, |passing| passing + 1);
        if clauses[start].cues.has(Cue::Anaphor) {
            start = start.saturating_sub(1);
        }
        Some(&clauses[start..=last + clauses[last + 1..].iter().take_while(|it| !it.is_passing()).count()])
    }

    /// Whether it only says how to keep to the sentence before it: "We soft delete. Set deleted_at."
    fn spells_out(&self, setting: i32) -> bool {
        !self.sentence.opens_line
            && self.clauses.first().is_some_and(|first| first.mood == Mood::Guidance || first.cues.has(Cue::Contrast))
            && !self.clauses.iter().any(Clause::is_passing)
            && self.lasting_part(setting).is_none()
    }

    fn text_of(&self, clauses: &[Clause]) -> String {
        let span = clauses[0].span.start..clauses[clauses.len() - 1].span.end;
        let mut text = self.sentence.text[span].trim_start().trim_end_matches(MARKS);
        while let Some(rest) = OPENERS.split('|').find_map(|opener| after_opener(text, opener)) {
            text = rest;
        }
        text.into()
    }
}

fn after_opener<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(opener.len())?;
    let is_whole = rest.starts_with([' ', ',', ':', '，', '：']) || (opener.chars().count() > 1 && !opener.is_ascii());
    let needs_it = rest.starts_with(" to ") || rest.starts_with(" you ");
    (head.eq_ignore_ascii_case(opener) && is_whole && !needs_it)
        .then(|| rest.trim_start_matches([' ', ',', ':', '，', '：']))
}

fn joined(first: &str, second: &str) -> String {
    let is_closed = first.ends_with(['.', '!', '?', '。', '！', '？']);
    let gap = match (is_closed, second.contains(is_han)) {
        (true, true) => "",
        (true, false) => " ",
        (false, true) => "。",
        (false, false) => ". ",
    };
    [first, gap, second].concat()
}

fn note(text: String, clauses: &[Clause]) -> Note {
    let has = |cues: &[Cue]| clauses.iter().any(|clause| clause.cues.has_any(cues));
    let is_personal = has(&[Cue::Everywhere])
        || (has(&[Cue::Person, Cue::Manners, Cue::Speaker]) && !has(&[Cue::Project, Cue::Habit]));
    let (scope, kind, topic) = match is_personal {
        true => (Scope::Global, Kind::User, "preferences"),
        false => (Scope::Workspace, Kind::Project, topics::of(&text)),
    };
    Note { text, topic: topic.into(), scope, kind, source: Source::User }
}
