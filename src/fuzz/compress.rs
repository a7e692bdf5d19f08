//! The compressor, whose checks need its insides.

pub use crate::compress::fuzz as compress;
