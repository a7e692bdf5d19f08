//! One line of output, and what the filters have decided about it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use super::raw;
use super::shapes::Severity;
use super::traits::Traits;

const SHORTEST_RULE: usize = 10;

/// Why a line is folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The one line that says that a test passed.
    Pass,
    /// Anything else about a passing test.
    PassDetail,
    PassedPackage,
    /// A test that did not run, among many such, or one that the runner lists again.
    Skip,
    /// A tick or an `OK` in output that shows no sign of tests.
    PassedStep,
    Progress,
    /// A row with one mark for each test, some of which failed.
    Marks,
    Boilerplate,
    /// A finding like one that is shown, or its snippet.
    Finding,
    /// What a linter or formatter would change, and can apply by itself.
    ProposedEdit,
    /// The report of a failure like ones that are shown.
    LikeFailure,
    /// Details of a failure that the last run of the command showed.
    ShownBefore,
    Frame,
    /// The first line of a goroutine like one that is shown.
    Goroutine,
    /// Equal lines in the comparison of two values.
    Context,
    /// The hunks of a lock file or a bundle.
    Generated,
    Paths,
    Packages,
    /// The variables that a runner sets before each test.
    Preamble,
    Similar,
    Repeat,
    Baseline,
    User,
    Budget,
}

impl Reason {
    /// Whether such a line says that all went well.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Pass | Self::PassDetail | Self::PassedPackage | Self::PassedStep | Self::Progress)
    }

    /// What a marker calls lines folded for this reason.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Pass => "passing tests",
            Self::PassDetail => "lines of passing tests",
            Self::PassedPackage => "passing packages",
            Self::Skip => "skipped tests",
            Self::PassedStep => "successful steps",
            Self::Progress => "progress lines",
            Self::Marks => "lines of marks for passes and failures",
            Self::Boilerplate => "routine lines",
            Self::Finding => "lines of like findings",
            Self::ProposedEdit => "lines of a proposed edit",
            Self::LikeFailure => "lines of like failures",
            Self::Frame => "lines of library frames",
            Self::ShownBefore => "lines as in the last run",
            Self::Goroutine => "like goroutines",
            Self::Context => "equal lines",
            Self::Generated => "lines of a generated file",
            Self::Paths => "rows",
            Self::Packages => "nested packages",
            Self::Preamble => "lines of a repeated preamble",
            Self::Similar => "similar lines",
            Self::Repeat => "repeated lines",
            Self::Baseline => "lines also in the baseline",
            Self::User => "filtered lines",
            Self::Budget => "lines",
        }
    }
}

/// What the marker of a folded line may say about it.
#[derive(Clone, Debug)]
pub enum Detail {
    /// It is the first line of a finding.
    Finding {
        /// Its rule, or else words that lead to an example, such as `like line 4`.
        kind: String,
        severity: Option<Severity>,
        file: String,
    },
    /// The number of the line that it repeats.
    CopyOf(u64),
    /// It starts the folded part of a report like the one that this line names.
    LikeReport(u64),
    /// The folder of the path that it names.
    Within(String),
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// In the original, from 1. The parts of a line that carriage returns divide share a number.
    pub number: u64,
    /// What a log viewer put before the text, such as the name of a service or a package. Filters do not see it.
    pub lead: Cow<'a, str>,
    pub text: Cow<'a, str>,
    pub fold: Option<Reason>,
    pub detail: Option<Box<Detail>>,
    /// A `keep` pattern of the user's matches it, so nothing but the budget folds it.
    pub is_kept_by_user: bool,
    /// It quotes code, data or a test's name, so a word of failure in it reports none.
    pub is_quoted: bool,
    /// A filter knows that it matters: no later filter folds it, and the budget favours it.
    pub is_pinned: bool,
    /// A filter has judged it by its meaning, so that its likeness to other lines is no reason to fold it.
    pub is_judged: bool,
    /// It names a test that failed.
    pub names_failure: bool,
    pub is_red: bool,
    /// A filter took part of its text away, so the result must lead to the original.
    pub is_shortened: bool,
    /// The index of a line without which this one makes no sense, such as its file's name.
    pub heading: Option<usize>,
    /// The index of the first of the lines that stay or go together with this one, such as a finding and its source.
    pub unit: Option<usize>,
    traits: OnceCell<Traits>,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            number,
            lead: "".into(),
            text: text.into(),
            fold: None,
            detail: None,
            is_kept_by_user: false,
            is_quoted: false,
            is_pinned: false,
            is_judged: false,
            names_failure: false,
            is_red: false,
            is_shortened: false,
            heading: None,
            unit: None,
            traits: OnceCell::new(),
        }
    }

    /// Worked out on first use: most lines of a test run are folded before anything asks.
    pub fn traits(&self) -> &Traits {
        self.traits.get_or_init(|| Traits::of(&self.text))
    }

    /// As printed.
    pub fn bytes(&self) -> usize {
        self.lead.len() + raw::printed_len(&self.text) + 1
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_shown(&self) -> bool {
        self.fold.is_none() && !self.is_blank()
    }

    pub fn trimmed(&self) -> &str {
        self.text.trim_ascii_start()
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.trimmed().len()
    }

    /// Whether it is a line of a snippet of code: `> 12 | code`.
    pub fn has_gutter(&self) -> bool {
        self.text
            .trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '>' | '·'))
            .starts_with(['|', '│'])
    }

    /// Whether it only draws a line across.
    pub fn is_rule(&self) -> bool {
        let is_stroke = |c: char| matches!(c, '-' | '=' | '*' | '_' | '―' | '⎯' | '\u{2500}'..='\u{257F}');
        self.text.len() >= SHORTEST_RULE
            && self.trimmed().starts_with(is_stroke)
            && self.text.chars().all(|c| is_stroke(c) || matches!(c, ' ' | '✀'))
    }

    /// The first filter to decide on a line has the last word.
    pub fn fold_as(&mut self, reason: Reason) {
        if !self.is_pinned {
            self.fold.get_or_insert(reason);
        }
    }

    pub fn pin(&mut self) {
        self.is_pinned |= self.fold.is_none();
    }
}

pub fn fold_all(lines: &mut [Line], reason: Reason) {
    for line in lines {
        line.fold_as(reason);
    }
}

/// Makes the lines of `span` stay or go together.
pub fn unite(lines: &mut [Line], span: Range<usize>) {
    for line in &mut lines[span.clone()] {
        line.unit = Some(span.start);
    }
}

/// The lines that stay or go together with the one at `at`.
pub fn unit_of(lines: &[Line], at: usize) -> Range<usize> {
    let Some(first) = lines[at].unit else { return at..at + 1 };
    first..at + lines[at..].iter().take_while(|line| line.unit == Some(first)).count()
}

pub fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

pub fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// Where `part`, which must be a slice of `text`, lies in it.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// What follows a leading number, if there is one.
pub fn after_number(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}
