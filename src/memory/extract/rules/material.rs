//! Prose that a message only carries: a pasted article, a text to work on, or the requirements of a task.
//!
//! Clause by clause it reads like facts. It shows only in how the sentences stand together.

use super::Judged;
use super::clause::{Clause, Mood};
use super::cue::Cue::{self, *};

/// A clause with one of these is said to the agent, wherever it stands.
const ADDRESSED: [Cue; 3] = [Remember, Standing, Aside];
/// One with these is the user's own too, except in a published text, which has its own "we" and "I".
const OWN: [Cue; 7] = [Rule, Project, Everywhere, Habit, Person, Decision, Manners];
/// People who tell an agent several facts in a row keep them shorter.
const MIN_EXPOSITION_BYTES: usize = 130;

/// Marks the clauses of such prose as [`Reported`].
pub(super) fn set_aside(sentences: &mut [Judged]) {
    let is_foreign = |clause: &Clause| !clause.cues.has_any(&OWN);
    if let Some(start) = sentences.iter().position(|it| it.has(Published)) {
        mark(&mut sentences[start..], |_| true);
    }
    if sentences.iter().any(|it| it.has(AboutText)) {
        mark(sentences, is_foreign);
    }
    for paragraph in sentences.chunk_by_mut(|_, next| !next.sentence.opens_paragraph) {
        if is_exposition(paragraph) {
            mark(paragraph, is_foreign);
        }
    }
    if let [task, rest @ ..] = sentences
        && task.has(Commission)
        && rest.iter().filter(|it| it.clauses.iter().any(is_requirement)).count() > 1
    {
        mark(rest, is_requirement);
    }
}

/// Whether a paragraph explains something to nobody in particular, and names nothing of a project.
fn is_exposition(paragraph: &[Judged]) -> bool {
    let is_impersonal = |it: &Judged| {
        let tells = |clause: &Clause| clause.mood == Mood::Statement && !clause.cues.has_any(&[Conversing, Project]);
        !it.sentence.is_list_item && !it.sentence.text.contains(['/', '`', '_']) && it.clauses.iter().all(tells)
    };
    let bytes: usize = paragraph.iter().map(|it| it.sentence.text.len()).sum();
    let runs_on = bytes >= MIN_EXPOSITION_BYTES && !paragraph.iter().any(|it| it.has(Fixture));
    paragraph.len() >= 3 && paragraph.iter().all(is_impersonal) && runs_on
}

/// Whether it only says what must be, and not that this holds beyond the task.
fn is_requirement(clause: &Clause) -> bool {
    clause.cues.has(Norm) && !clause.cues.has_any(&OWN) && !clause.cues.has_any(&[Frequency, Relation, Fixture])
}

fn mark(sentences: &mut [Judged], is_material: impl Fn(&Clause) -> bool) {
    let unaddressed = sentences.iter_mut().filter(|it| !ADDRESSED.iter().any(|&cue| it.has(cue)));
    for clause in unaddressed.flat_map(|it| &mut it.clauses) {
        if !clause.is_work() && is_material(clause) {
            clause.cues.add(Reported);
        }
    }
}
