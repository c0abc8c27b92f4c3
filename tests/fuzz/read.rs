//! The one fuzz target. `READER` names the reader, so that all of them share a build.

#![no_main]

mod readers;

use std::sync::LazyLock;

static READ: LazyLock<readers::Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    let found = readers::ALL.iter().find(|(name, _)| *name == wanted);
    found.expect("READER names one of the readers").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READ(bytes);
});
