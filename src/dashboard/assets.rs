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
    "theme.css",
    "layout.css",
    "controls.css",
    "figures.css",
    "api.js",
    "app.js",
    "charts.js",
    "checkpoints.js",
    "context.js",
    "dom.js",
    "en.js",
    "format.js",
    "language.js",
    "live.js",
    "loading.js",
    "memory.js",
    "memory-activity.js",
    "output.js",
    "page.js",
    "pages.js",
    "policy.js",
    "replacement.js",
    "savings.js",
    "settings.js",
    "widgets.js",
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
