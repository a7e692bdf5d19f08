//! How much one clause sounds like something that lasts.

use std::ops::Range;

use super::cue::Cue::{self, *};
use super::cue::Cues;
use super::sentences;

/// The score from which a clause is kept.
pub const LASTING: i32 = 4;

/// What each cue counts for in a statement, and in an order.
#[rustfmt::skip]
const WEIGHTS: [(Cue, i32, i32); 32] = [
    (Remember, 7, 5), (Standing, 6, 6), (Rule, 5, 3), (Person, 5, 4), (Decision, 5, 2), (Habit, 4, 2),
    (Everywhere, 3, 4), (Relation, 3, 0), (Project, 2, 3), (Norm, 2, 1), (Generic, 1, 1), (Link, 2, 1),
    (Frequency, 1, 4), (Occasion, 1, 3), (Aside, 2, 1), (News, 2, 0), (Fixture, 1, 0), (Value, 1, 0),
    (Contrast, 1, 1), (Consequence, 1, 1), (Manners, 1, 3),
    (Moment, -3, -3), (Symptom, -3, -1), (Pointing, -3, -3), (Event, -2, -1), (Hedge, -3, -2), (Wish, -1, -1),
    (Screen, -2, -2), (Local, -4, -2), (Rambling, -1, -1), (Full, 1, 1), (Equation, 1, 0),
];

/// What a phrase such as "in this repo" or "just this once" says of the clause beside it.
const FRAMING: [Cue; 18] = [
    Remember, Standing, Aside, Rule, Project, Everywhere, Frequency, Occasion, Generic, News, Manners, Unreal,
    Reported, OneOff, Moment, Pointing, Event, Screen,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Statement,
    /// An order on how to work.
    Guidance,
    /// An order to do a piece of work.
    Task,
    Question,
}

pub struct Clause {
    pub span: Range<usize>,
    pub cues: Cues,
    pub mood: Mood,
}

impl Clause {
    /// The clauses of a sentence, each with the cues of the phrases that frame it.
    pub fn all_in(sentence: &str) -> Vec<Self> {
        let spans = sentences::clauses(sentence);
        let (mut clauses, mut front) = (Vec::<Self>::new(), None::<Self>);
        for span in spans {
            let is_last = span.end == sentence.len();
            let mut clause = Self::of(&sentence[span.clone()], span);
            if let Some(front) = front.take() {
                clause.cues.inherit(front.cues, &FRAMING);
                if !front.cues.has(Chatter) {
                    clause.span.start = front.span.start;
                }
                if front.cues.has(Dictated) || (front.cues.has(Chatter) && front.cues.has(Remember)) {
                    clause.cues.add(Dictated);
                }
            }
            let ends_in_colon = sentence[clause.span.clone()].ends_with([':', '：']);
            if ends_in_colon && clause.is_work() && !clause.cues.has(Remember) {
                // What follows "check this:" is material.
                clause.cues.add(Reported);
            }
            let is_label = ends_in_colon && clause.cues.has(Rule);
            let is_adverbial = clause.cues.has(Adverbial) && !clause.cues.has_any(&[Norm, Habit]);
            let is_frame = clause.mood != Mood::Question && (is_adverbial || is_label || clause.cues.has(Chatter));
            match clauses.last_mut() {
                _ if is_frame && !is_last => front = Some(clause),
                Some(main) if is_frame && clause.score() < LASTING + 2 => {
                    main.cues.inherit(clause.cues, &FRAMING);
                    if !clause.cues.has(Chatter) {
                        main.span.end = clause.span.end;
                    }
                }
                Some(before) => {
                    clause.cues.inherit(before.cues, &[Unreal, Reported, OneOff]);
                    if !clause.is_work() {
                        clause.cues.inherit(before.cues, &[Remember]);
                    }
                    clauses.push(clause);
                }
                None => clauses.push(clause),
            }
        }
        clauses
    }

    fn of(text: &str, span: Range<usize>) -> Self {
        let cues = Cues::of(text);
        let is_verb_first = cues.has(Object) || !cues.has(Finite);
        let mood = if cues.has(Question) || text.trim_end().ends_with(['?', '？']) {
            if cues.has(Request) { Mood::Task } else { Mood::Question }
        } else if cues.has(Request) {
            Mood::Task
        } else if cues.has(MannerVerb) && !cues.has(NoVerb) && (is_verb_first || !cues.has(Generic)) {
            Mood::Guidance
        } else if (cues.has(WorkVerb) && is_verb_first) || (cues.has(Object) && !cues.has_any(&[NoVerb, Finite])) {
            Mood::Task
        } else {
            Mood::Statement
        };
        Self { span, cues, mood }
    }

    pub fn score(&self) -> i32 {
        let cues = self.cues;
        if cues.has(Dictated) && self.mood != Mood::Question && !cues.has(Chatter) {
            return 3 * LASTING;
        }
        let is_meant_to_last = cues.has_any(&[Remember, Standing]);
        if self.mood == Mood::Question
            || cues.has_any(&[Unreal, Chatter])
            || (cues.has(Reported) && !cues.has(Remember))
            || (cues.has(OneOff) && !is_meant_to_last && !cues.has(Decision))
            || (cues.has(SmallTalk) && !is_meant_to_last && !cues.has_any(&[Rule, Decision, Fixture]))
        {
            return -LASTING;
        }
        // A decision or a change is told as an event, and holds from then on.
        let is_outcome = cues.has_any(&[Decision, News]);
        let counts = |cue| match cue {
            Event | Moment if is_outcome => false,
            Event | Moment if cues.has(Person) && !cues.has(Pointing) => false,
            Full if cues.has_any(&[Symptom, Pointing, Hedge, Wish, Screen, Local]) => false,
            Full if cues.has_any(&[Event, Moment]) && !is_outcome => false,
            Full => cues.has_any(&[Full, Equation]),
            _ => cues.has(cue),
        };
        let weights = WEIGHTS.iter().filter(|(cue, ..)| counts(*cue));
        let sum = |pick: fn(&(Cue, i32, i32)) -> i32| weights.clone().map(pick).sum::<i32>();
        let is_about_a_kind = !cues.has(Definite) && counts(Full);
        match self.mood {
            Mood::Statement => sum(|weight| weight.1) + i32::from(is_about_a_kind),
            Mood::Guidance => sum(|weight| weight.2) + 1,
            _ if is_meant_to_last || (cues.has_any(&[Occasion, Everywhere]) && !cues.has(Wish)) => {
                sum(|weight| weight.2)
            }
            _ => -LASTING,
        }
    }

    /// What it adds to the score of another clause of its sentence: a rule tends to come with a reason or a remedy.
    pub fn backing(&self) -> i32 {
        match self.score() {
            _ if self.is_passing() => 0,
            3.. => 2,
            score => i32::from(score > 0 || self.cues.has_any(&[Consequence, Contrast])),
        }
    }

    /// Whether it belongs to the work in hand, and so is no part of a note.
    pub fn is_passing(&self) -> bool {
        let is_about_now = self.cues.has_any(&[Pointing, Moment, OneOff, Event, Chatter]) && self.score() <= 0;
        self.score() < LASTING && (self.is_work() || is_about_now)
    }

    pub fn is_work(&self) -> bool {
        matches!(self.mood, Mood::Task | Mood::Question)
    }

    pub fn is_plain_statement(&self) -> bool {
        self.mood == Mood::Statement && WEIGHTS.iter().all(|(cue, weight, _)| *weight >= 0 || !self.cues.has(*cue))
    }
}
