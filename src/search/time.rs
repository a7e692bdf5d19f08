//! Times as a person writes and reads them.

use anyhow::{Result, anyhow};
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

/// The start of a date such as `2026-03-01`, or the time that lies an age such as `7d` back.
pub fn parse_since(text: &str) -> Result<Timestamp> {
    if let Ok(time) = text.parse() {
        return Ok(time);
    }
    let zone = TimeZone::system();
    let time = match text.parse::<Span>() {
        Ok(age) => Timestamp::now().to_zoned_datetime(zone).checked_sub(age.abs()),
        Err(_) => text.parse::<DateTime>().and_then(|time| time.to_zoned_datetime(zone)),
    };
    match time {
        Ok(time) => Ok(time.timestamp()),
        Err(_) => Err(anyhow!("{text:?} is neither an age such as 12h, 7d or 2w, nor a date such as 2026-03-01")),
    }
}

/// As [`parse_since`], but a date stands for its last second.
pub fn parse_until(text: &str) -> Result<Timestamp> {
    match text.parse::<Date>() {
        Ok(date) if !text.contains([':', 'T', 't', ' ']) => parse_since(&format!("{date}T23:59:59")),
        _ => parse_since(text),
    }
}

/// `YYYY-MM-DD`
pub fn local_date(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).date().to_string()
}
