//! The page's files, compiled in. No request ever names a file on disk.

pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$(Asset { name: $name, text: include_str!(concat!("assets/", $name)) }),*]
    };
}

pub const PAGE: &str = "index.html";
pub const ALL: &[Asset] = assets![
    "index.html",
    "icon.svg",
    "chat.css",
    "controls.css",
    "figures.css",
    "layout.css",
    "theme.css",
    "actions.js",
    "address.js",
    "api.js",
    "app.js",
    "appearance.js",
    "charts.js",
    "checkpoints.js",
    "context.js",
    "conversation.js",
    "dom.js",
    "en.js",
    "facts.js",
    "find.js",
    "focus.js",
    "format.js",
    "forms.js",
    "language.js",
    "lines.js",
    "live.js",
    "loading.js",
    "markdown.js",
    "marks.js",
    "memory-activity.js",
    "memory.js",
    "messages.js",
    "note.js",
    "notes.js",
    "output.js",
    "place.js",
    "policy.js",
    "reader.js",
    "redraw.js",
    "replacement.js",
    "savings.js",
    "search.js",
    "session.js",
    "sessions.js",
    "settings.js",
    "widgets.js",
    "workspace.js",
    "zh.js",
];

pub fn find(name: &str) -> Option<&'static Asset> {
    ALL.iter().find(|asset| asset.name == name)
}

impl Asset {
    pub fn content_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
