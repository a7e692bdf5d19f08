//! Lines in, kept lines and folds out. Nothing here touches a file or a clock.

mod settings;

pub use self::settings::Settings;
