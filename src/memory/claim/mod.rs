//! What a fact claims, read from its form: enough to tell a correction from a different fact.
//!
//! In doubt two facts both stay. A stale fact is a nuisance; a lost one is a broken promise.

mod index;
mod terms;
mod words;

use std::ops::Range;

pub use self::index::ClaimIndex;
pub use self::terms::{Terms, is_rule, keywords};
pub use self::words::is_han;
use self::words::{EXCLUSIVE_RIVALS, Role};
use super::fact::Fact;

/// A longer text is a document, which no single sentence corrects.
const MAX_CORRECTABLE_BYTES: usize = 600;

#[derive(Clone, Debug, PartialEq)]
struct Term {
    word: String,
    role: Role,
}

/// What one fact says.
#[derive(Debug, Default)]
pub struct Claim {
    statements: Vec<Statement>,
    is_news: bool,
    is_addition: bool,
    terms: Terms,
}

/// One thing said about one subject.
#[derive(Debug, Default)]
struct Statement {
    span: Range<usize>,
    /// The subject, then the value.
    affirmed: Vec<Term>,
    /// Where the value starts, and whether it is a choice ("use X") or a property ("is X").
    verb: Option<(usize, Role)>,
    denied: Vec<Vec<Term>>,
    /// What a denial is limited to: "*tests* do not use Redis".
    denied_for: Vec<Term>,
}

/// How sure it is that one fact corrects another.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Certainty {
    /// A correction only if no other fact fits as well.
    Likely,
    Certain,
}

/// What a newer fact does to an older one.
#[derive(Debug)]
pub struct Correction {
    pub certainty: Certainty,
    /// The clauses of the older fact that still hold.
    pub remainder: Option<String>,
}

impl Claim {
    /// The claim of a stored fact. One that stood under a heading has none: the rules cannot tell what that does to it.
    pub fn of_fact(fact: &Fact) -> Self {
        if fact.provenance.qualified { Self::default() } else { Self::of(&fact.text) }
    }

    pub fn of(text: &str) -> Self {
        let mut claim = Self::default();
        if text.len() > MAX_CORRECTABLE_BYTES {
            return claim;
        }
        claim.terms = Terms::of(text);
        let mut open: Vec<(Range<usize>, Vec<_>)> = Vec::new();
        for span in clauses(text) {
            let mut words = words::read(&text[span.clone()]);
            claim.is_news |= words.iter().any(|(_, role)| matches!(role, Role::Change | Role::Becomes));
            claim.is_addition |= words.iter().any(|(_, role)| *role == Role::Also);
            read_replacement_as_move(&mut words);
            read_colon_as_verb(&mut words);
            match open.last_mut() {
                Some((last, earlier)) if !(has_verb(earlier) && stands_alone(&words)) => {
                    last.end = span.end;
                    earlier.push((String::new(), Role::Break));
                    earlier.append(&mut words);
                }
                _ => open.push((span, words)),
            }
        }
        claim.statements = open.into_iter().map(|(span, words)| Statement::of(span, words, claim.is_news)).collect();
        claim
    }

    /// Words of which a fact must share one to correct this one or be corrected by it.
    pub fn keys(&self) -> Vec<String> {
        let terms = self.statements.iter().flat_map(|it| it.affirmed.iter().chain(it.denied.iter().flatten()));
        let key = |term: &Term| if let Role::Rival(set) = term.role { format!("#{set}") } else { term.word.clone() };
        let mut keys: Vec<_> = terms.map(key).collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// How this claim bears on `old`, which was read from `old_text`.
    pub fn corrects(&self, old: &Self, old_text: &str) -> Option<Correction> {
        if self.is_addition || !old.terms.has_the_setting_of(&self.terms) {
            return None;
        }
        let mut certainty = None;
        let mut kept = String::new();
        for statement in &old.statements {
            let verdicts = self.statements.iter().filter_map(|new| new.corrects(statement, self.is_news));
            match verdicts.reduce(|a, b| if a > b { a } else { b }) {
                Some(verdict) => certainty = certainty.filter(|known| *known > verdict).or(Some(verdict)),
                None => kept += &old_text[statement.span.clone()],
            }
        }
        let kept = kept.trim_end_matches([' ', ',', '，', ';', '；']).trim_end_matches(" and").trim();
        let remainder = Some(kept.trim_end_matches(',').to_owned()).filter(|kept| !kept.is_empty());
        Some(Correction { certainty: certainty?, remainder })
    }
}

fn clauses(text: &str) -> Vec<Range<usize>> {
    let breaks = [", and ", " and ", ", ", "; ", ". ", "，", "；", "。", "\n"];
    let mut spans = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let found = breaks.iter().filter_map(|mark| Some((text[start..].find(mark)?, mark.len())));
        let end = found.min_by_key(|(at, _)| *at).map_or(text.len(), |(at, len)| start + at + len);
        spans.push(start..end);
        start = end;
    }
    spans
}

/// "Replaced X with Y" says the same as "from X to Y".
fn read_replacement_as_move(words: &mut [(String, Role)]) {
    let Some(verb) = words.iter().position(|(word, _)| matches!(&**word, "replaced" | "swapped" | "renamed")) else {
        return;
    };
    let link = words[verb..].iter().position(|(word, _)| matches!(&**word, "with" | "for" | "to"));
    // With nothing in between it is the passive, which names the older thing first.
    if let Some(link) = link.filter(|link| *link > 1 && words.iter().all(|(_, role)| *role != Role::From)) {
        words[verb].1 = Role::From;
        words[verb + link].1 = Role::To;
    }
}

/// "Port: 8080" says the same as "the port is 8080".
fn read_colon_as_verb(words: &mut [(String, Role)]) {
    if let [.., (_, Role::Attribute), (mark, role), (_, value)] = words
        && mark == ":"
        && value.is_term()
    {
        *role = Role::Is;
    }
}

fn is_verb(role: Role) -> bool {
    matches!(role, Role::Is | Role::At | Role::Use | Role::Becomes)
}

fn has_verb(words: &[(String, Role)]) -> bool {
    words.iter().any(|(_, role)| is_verb(*role))
}

/// Whether a clause has a subject and a verb of its own.
fn stands_alone(words: &[(String, Role)]) -> bool {
    let subject = words.iter().take_while(|(_, role)| !is_verb(*role) && !matches!(role, Role::Not | Role::NotUse));
    let subject = subject.count();
    words.get(subject).is_some_and(|(_, role)| is_verb(*role)) && words[..subject].iter().any(|word| word.1.is_term())
}

impl Statement {
    fn of(span: Range<usize>, words: Vec<(String, Role)>, is_news: bool) -> Self {
        let mut statement = Self { span, ..Self::default() };
        let has_goal = words.iter().any(|(_, role)| matches!(role, Role::To | Role::Becomes));
        // While a denial is open: whether it has had its verb.
        let mut denial: Option<bool> = None;
        let mut clause_start = 0;
        for (word, role) in words {
            let starts_value = is_verb(role) || (role == Role::To && is_news);
            match (role, denial) {
                (Role::Not | Role::NotUse, _) | (Role::From, None) if role != Role::From || (is_news && has_goal) => {
                    statement.denied.push(Vec::new());
                    denial = Some(role != Role::Not);
                }
                (Role::Break, _) => {
                    denial = None;
                    clause_start = statement.affirmed.len();
                }
                (Role::Use, Some(false)) => {
                    denial = Some(true);
                    if statement.verb.is_none() {
                        statement.denied_for = statement.affirmed[clause_start..].to_vec();
                    }
                }
                (Role::At | Role::To | Role::Is, Some(false)) => {}
                _ if starts_value => {
                    denial = None;
                    statement.verb.get_or_insert((statement.affirmed.len(), role));
                }
                (_, Some(_)) if role.is_term() => {
                    if let Some(denied) = statement.denied.last_mut() {
                        denied.push(Term { word, role });
                    }
                }
                _ if role.is_term() => statement.affirmed.push(Term { word, role }),
                _ => {}
            }
        }
        statement.denied.retain(|denied| !denied.is_empty());
        statement.deny_replaced_rival();
        statement
    }

    /// In "pnpm 换成 yarn" the subject is what is given up.
    fn deny_replaced_rival(&mut self) {
        if let Some((value @ 1.., Role::Becomes)) = self.verb
            && let [old, new, ..] = &self.affirmed[value - 1..]
            && matches!(old.role, Role::Rival(_))
            && old.role == new.role
        {
            self.denied.push(vec![self.affirmed.remove(value - 1)]);
            self.verb = Some((value - 1, Role::Becomes));
        }
    }

    fn subject(&self) -> &[Term] {
        &self.affirmed[..self.verb.map_or(0, |(at, _)| at)]
    }

    fn corrects(&self, old: &Self, is_news: bool) -> Option<Certainty> {
        let dropped = without(&old.affirmed, &self.affirmed);
        let added = without(&self.affirmed, &old.affirmed);
        let shared = without(&old.affirmed, &[]).len() - dropped.len();
        let likely_if_news = is_news.then_some(Certainty::Likely);

        // An exception stands beside its rule.
        if !without(&self.denied_for, &old.affirmed).is_empty() || !without(&old.denied_for, &self.affirmed).is_empty()
        {
            return None;
        }
        // A new port says nothing of the host that was named beside the old one.
        if literals(&dropped) > literals(&added).max(1) {
            return None;
        }
        // "Use yarn, not pnpm" after "We use pnpm".
        for denied in &self.denied {
            let is_held = without(denied, &old.affirmed).is_empty() && dropped.iter().any(|it| denied.contains(it));
            if is_held {
                let unmentioned: Vec<_> = dropped.iter().copied().filter(|term| !denied.contains(term)).collect();
                // "The docs site moved from pnpm to npm" says nothing of the rest.
                if !without(self.subject(), &old.affirmed).is_empty() {
                    return None;
                }
                let is_narrower = weight(&added) > 1 && shared == 0;
                let is_rival =
                    |new: &Term| matches!(new.role, Role::Rival(_)) && denied.iter().any(|it| it.role == new.role);
                let is_choice = old.verb.is_some_and(|(at, _)| old.affirmed.get(at) == denied.first());
                return match weight(&unmentioned) {
                    0 if !is_narrower => Some(Certainty::Certain),
                    1.. if shared >= unmentioned.len() => Some(Certainty::Likely),
                    1 if is_choice && weight(&added) == 1 && old.subject().is_empty() => Some(Certainty::Likely),
                    1 if is_choice && weight(&added) <= 1 && self.denied_for.is_empty() => likely_if_news,
                    1 if matches!(added[..], [new] if is_rival(new)) && old.subject().is_empty() => likely_if_news,
                    _ => None,
                };
            }
        }
        // "We use npm" after "Never use npm".
        let is_reversed = |denied: &Vec<Term>| {
            without(denied, &self.affirmed).is_empty() && added.iter().all(|term| denied.contains(term))
        };
        if !added.is_empty() && old.denied.iter().any(is_reversed) && (shared > 0 || weight(&dropped) <= 1) {
            return Some(Certainty::Certain);
        }
        if dropped.is_empty() || added.is_empty() || self.affirmed.iter().any(|term| term.role == Role::Several) {
            return None;
        }
        // "Use npm instead of pnpm for docs" is an exception.
        let names_old = |denied: &&Vec<Term>| dropped.iter().any(|term| denied.contains(term));
        if self.denied.iter().filter(names_old).any(|denied| !without(denied, &old.affirmed).is_empty()) {
            return None;
        }
        // The same sentence with another value in it.
        if let [new_value] = added[..]
            && let Some(kind) = self.value_kind(new_value, is_news)
            && (shared > 0 || matches!(kind, ValueKind::Rival(_)))
        {
            let rivals = dropped.iter().filter(|term| old.value_kind(term, is_news) == Some(kind)).count();
            if rivals == 1 && (dropped.len() == 1 || is_news) {
                return if dropped.len() == 1 { Some(Certainty::Certain) } else { likely_if_news };
            }
        }
        if is_news && shared > 0 && self.names_another(old, &added, &dropped) {
            return Some(Certainty::Likely);
        }
        let subject = self.subject();
        let same_subject = !subject.is_empty() && subject == old.subject();
        let is_attribute = subject.last().is_some_and(|term| term.role == Role::Attribute);
        let is_swap = weight(&added) <= 3 && weight(&dropped) <= 3;
        match same_subject && is_swap {
            true if is_attribute
                && (is_news || (weight(&added) == weight(&dropped) && !is_state(&added) && !is_state(&dropped))) =>
            {
                Some(Certainty::Likely)
            }
            true if self.verb.map(|it| it.1) == Some(Role::Becomes) => likely_if_news,
            // Only the value differs in "billing is run by Ana", but "the API is public" and "is versioned" both hold.
            true if weight(&added) == 1 && (shared > subject.len() || added[0].word.starts_with(is_han)) => {
                likely_if_news
            }
            _ => None,
        }
    }

    /// Whether the two differ only in what is chosen for a purpose, or in who owns a thing.
    fn names_another(&self, old: &Self, added: &[&Term], dropped: &[&Term]) -> bool {
        let ([added], [dropped]) = (added, dropped) else { return false };
        self.chosen() == Some(added) && old.chosen() == Some(dropped)
    }

    fn chosen(&self) -> Option<&Term> {
        match (self.verb, &self.affirmed[..]) {
            (Some((at, Role::Use)), terms) => terms.get(at),
            (None, [owner, verb, ..]) if matches!(&*verb.word, "own" | "maintain") => Some(owner),
            _ => None,
        }
    }

    /// What kind of value `term` is here, if it is one that another would replace.
    fn value_kind(&self, term: &Term, is_news: bool) -> Option<ValueKind> {
        let at = self.affirmed.iter().position(|it| it == term)?;
        let verb = self.verb.filter(|(verb, _)| *verb == at).map(|(_, role)| role);
        if let Role::Rival(set) = term.role {
            let is_sole = is_news || set < EXCLUSIVE_RIVALS || (verb == Some(Role::Is) && at > 0);
            return (is_sole && at >= self.subject().len()).then_some(ValueKind::Rival(set));
        }
        let earlier = self.affirmed[..at].iter().rfind(|term| !words::is_requiring(&term.word));
        let before = earlier.map_or("", |term| &*term.word);
        // 个 only joins a number to what it counts.
        let after =
            self.affirmed[at + 1..].iter().map(|term| &*term.word).find(|word| *word != "个").unwrap_or_default();
        let in_subject = at < self.subject().len();
        // With no verb, only a bare "port 8080" is a setting: "open port 80" is one of several.
        let is_assigned = self.verb.is_some() || self.affirmed.len() == 2;
        let of_setting = is_assigned && at > 0 && self.affirmed[at - 1].role == Role::Attribute;
        let number = term.word.trim_start_matches('v');
        if !number.starts_with(|c: char| c.is_ascii_digit()) {
            let is_place = verb.is_some_and(|verb| verb != Role::Use || is_news) || matches!(before, "stored" | "kept");
            return (term.word.contains(['/', '.']) && !in_subject && (is_place || of_setting))
                .then_some(ValueKind::Path);
        }
        // The number in "service 2 is ours" or "port 80 is open" names a thing.
        let is_required = self.affirmed.iter().any(|term| words::is_requiring(&term.word));
        let is_version = words::has_versions(before) && (is_required || (self.verb.is_some() && !in_subject));
        let unit = number.trim_start_matches(|c: char| !c.is_alphabetic());
        let is_amount = words::is_unit(if unit.is_empty() { after } else { unit }) && before != "第";
        (is_version || (!in_subject && (verb.is_some() || of_setting || is_amount))).then_some(ValueKind::Number)
    }
}

/// Whether the terms say how a thing is, as "protected" does, rather than which it is.
fn is_state(terms: &[&Term]) -> bool {
    terms.iter().any(|term| ["ed", "ble", "ive", "al", "ic"].iter().any(|ending| term.word.ends_with(ending)))
}

#[derive(Clone, Copy, PartialEq)]
enum ValueKind {
    Rival(usize),
    Number,
    Path,
}

/// The terms that `others` lack, leaving out those that only name a purpose.
fn without<'a>(terms: &'a [Term], others: &[Term]) -> Vec<&'a Term> {
    terms.iter().filter(|term| term.role != Role::Purpose && !others.contains(term)).collect()
}

/// How many are numbers, paths or addresses.
fn literals(terms: &[&Term]) -> usize {
    let is_literal = |word: &str| word.contains(['/', '.']) || word.starts_with(|c: char| c.is_ascii_digit());
    terms.iter().filter(|term| is_literal(&term.word)).count()
}

/// A count of words, in which two Chinese characters make one.
fn weight(terms: &[&Term]) -> usize {
    let is_character = |term: &Term| term.word.chars().count() == 1 && term.word.starts_with(is_han);
    terms.iter().map(|term| if is_character(term) { 1 } else { 2 }).sum::<usize>().div_ceil(2)
}
