//! An observation: one fact in a file of its own, as in the inbox, the guesses and the archive.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::fact::{DEFAULT_TOPIC, Fact, Source, topic_slug};
use super::provenance::Provenance;

/// What a fact is about, in the terms of the original plugin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FactType {
    User,
    Feedback,
    #[default]
    Project,
    Reference,
}

/// A fact with all that it takes to file it.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub fact_type: FactType,
    pub source: Source,
    /// As it was given: the title of a new topic.
    pub topic: String,
    pub created: Option<Timestamp>,
    /// The statement, then any further paragraphs.
    pub text: String,
    pub provenance: Provenance,
    /// That of a fact which was set aside.
    pub given_id: Option<String>,
    /// For a guess: the user's words from which it was taken.
    pub quote: Option<String>,
}

impl FactType {
    fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Feedback => "feedback",
            Self::Project => "project",
            Self::Reference => "reference",
        }
    }

    fn named(name: &str) -> Self {
        [Self::User, Self::Feedback, Self::Reference].into_iter().find(|it| it.name() == name).unwrap_or_default()
    }
}

impl Observation {
    /// Reads a file. Its front matter only looks like YAML: a line is split at its first colon.
    pub fn parse(file: &str) -> Self {
        let file = file.replace("\r\n", "\n");
        let file = file.trim_start();
        let parts = file.strip_prefix("---").and_then(|rest| rest.split_once("\n---"));
        let (head, text) = parts.unwrap_or(("", file));
        let mut observation = Self { topic: DEFAULT_TOPIC.into(), text: text.trim().into(), ..Self::default() };
        for (key, value) in head.lines().filter_map(|line| line.split_once(':')) {
            match (key.trim(), value.trim()) {
                ("type", name) => observation.fact_type = FactType::named(name),
                ("source", name) => observation.source = Source::named(name),
                ("topic", name) if !name.is_empty() => observation.topic = name.into(),
                ("created", time) => observation.created = time.parse().ok(),
                ("id", json) => observation.given_id = serde_json::from_str(json).ok(),
                ("quote", json) => observation.quote = serde_json::from_str(json).ok(),
                (key, value) => observation.provenance.set(key, value),
            }
        }
        observation
    }

    /// The record of a fact that leaves `topic`.
    pub fn of(fact: &Fact, topic: &str) -> Self {
        let noon = |date: &String| format!("{date}T12:00").parse::<jiff::civil::DateTime>().ok();
        let created = fact.date.as_ref().and_then(|date| TimeZone::system().to_timestamp(noon(date)?).ok());
        let Fact { text, given_id, source, provenance, title, .. } = fact.clone();
        // The topic may be gone when the fact comes back, and its title with it.
        let topic = title.filter(|title| topic_slug(title) == topic).unwrap_or_else(|| topic.into());
        Self { source, topic, created, text, provenance, given_id, ..Self::default() }
    }

    pub fn render(&self) -> String {
        let as_json = |text: &String| serde_json::Value::from(&**text).to_string();
        let mut fields = vec![
            ("type", self.fact_type.name().to_owned()),
            ("source", self.source.name().to_owned()),
            ("topic", self.topic.replace(char::is_control, " ")),
        ];
        fields.extend(self.created.map(|time| ("created", format!("{time:.3}"))));
        fields.extend(self.given_id.as_ref().map(|id| ("id", as_json(id))));
        fields.extend(self.quote.as_ref().map(|quote| ("quote", as_json(quote))));
        fields.extend(self.provenance.fields());
        let fields: String = fields.iter().map(|(key, value)| format!("{key}: {value}\n")).collect();
        format!("---\n{fields}---\n\n{}\n", self.text)
    }

    pub fn fact(&self) -> Fact {
        let date = self.created.map(local_date);
        let Self { text, given_id, source, provenance, .. } = self.clone();
        let mut fact = Fact { text, given_id, date, source, provenance, title: None };
        if fact.is_handwritten() && !self.topic.eq_ignore_ascii_case(DEFAULT_TOPIC) {
            fact.title = Some(self.topic.clone());
        }
        fact
    }

    /// The texts that it can have once it is filed. In a topic with another title, it brings its own along.
    pub fn texts_when_filed(&self) -> [String; 2] {
        [self.text.clone(), self.fact().statement()]
    }

    /// A number that is greater for a newer observation.
    pub fn recency(&self) -> Option<u64> {
        self.provenance.order.or_else(|| Some(self.created?.as_millisecond().unsigned_abs()))
    }
}

/// `YYYY-MM-DD`, in the user's time zone.
pub fn local_date(time: Timestamp) -> String {
    TimeZone::system().to_datetime(time).date().to_string()
}

/// `<UTC time>-<32 hex digits>`. The digits open with the nanoseconds, so that names sort by age.
pub fn unique_stem() -> String {
    let now = Timestamp::now();
    let mut random = [0; 12];
    if getrandom::fill(&mut random).is_err() {
        random[..4].copy_from_slice(&std::process::id().to_be_bytes());
    }
    format!("{}-{:08x}{}", now.strftime("%Y-%m-%d-%H-%M-%S"), now.subsec_nanosecond(), hex::encode(random))
}

/// The time at the start of a [`unique_stem`].
pub fn time_in(stem: &str) -> Option<Timestamp> {
    Timestamp::strptime("%Y-%m-%d-%H-%M-%S%z", format!("{}+0000", stem.get(..19)?)).ok()
}
