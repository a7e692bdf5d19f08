//! The XML-like tags in which hosts wrap their own text. The text inside is not escaped, so no XML parser can read it.

/// An element at the start of a text.
pub struct Element<'a> {
    /// What stands between the name and `>`.
    attributes: &'a str,
    pub inside: &'a str,
    /// With its tags.
    pub whole: &'a str,
    /// The text that follows it.
    pub rest: &'a str,
}

impl<'a> Element<'a> {
    /// The element that `text` opens with, if it has one of these names. One that is never closed takes all the text.
    pub fn opening(text: &'a str, names: &[&str]) -> Option<Self> {
        let text = text.trim_start();
        let (tag, after_tag) = text.strip_prefix('<')?.split_once('>')?;
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        if !names.contains(&name) {
            return None;
        }
        let (inside, rest) = after_tag.split_once(&format!("</{name}>")).unwrap_or((after_tag, ""));
        Some(Self { attributes, inside, whole: &text[..text.len() - rest.len()], rest })
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        let (_, value) = self.attributes.split_once(&format!("{name}=\""))?;
        Some(value.split_once('"')?.0)
    }
}

/// Whether `text` opens with one of these tags.
pub fn starts_with_tag(text: &str, names: &[&str]) -> bool {
    Element::opening(text, names).is_some()
}

/// What the first element of this name holds, wherever it stands.
pub fn inside<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (_, after_tag) = text.split_once(&format!("<{name}>"))?;
    Some(after_tag.rsplit_once(&format!("</{name}>"))?.0.trim())
}
