//! Writes solutions to any `Write`.

pub(crate) mod key;
#[cfg(feature = "scan")]
pub(crate) mod overlay;
pub(crate) mod plain;
