//! What the systems disagree on about a file's name, so that a game or mod moves between them.
//!
//! Windows and macOS ignore case, macOS writes `é` as two characters, Windows keeps some names for
//! devices, and all three leave files of their own in a user's folders.

use unicode_normalization::UnicodeNormalization;

/// What file managers, archivers and version control leave behind, in lower case.
const LITTER: [&str; 10] = [
    "__macosx",
    ".ds_store",
    "icon\r",
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "$recycle.bin",
    ".git",
    ".hg",
    ".svn",
];
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// These are devices when a digit follows.
const PORTS: [&str; 2] = ["com", "lpt"];
const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

/// With each accent joined to its letter, as keyboards type it.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Equal for two names that some system takes for one file.
pub(crate) fn folded(name: &str) -> String {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => composed(name).to_lowercase(),
    }
}

/// Whether a file or folder is no part of what its author made.
pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with("._") || LITTER.iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// Whether Windows opens a device for this name, as it does whatever the extension.
pub(crate) fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end().to_ascii_lowercase();
    let is_digit = |rest: &str| rest.chars().count() == 1 && "0123456789¹²³".contains(rest);
    let is_port = |port| stem.strip_prefix(port).is_some_and(is_digit);
    DEVICES.contains(&stem.as_str()) || PORTS.into_iter().any(is_port)
}

/// Why Windows could not hold a file at this relative path, if it could not.
pub(crate) fn refusal_by_windows(path: &str) -> Option<String> {
    let names = path.split(['/', '\\']);
    let mut names = names.filter(|name| !matches!(*name, "" | "." | ".."));
    names.find_map(|name| {
        let is_forbidden = |letter: &char| FORBIDDEN.contains(letter) || letter.is_control();
        if let Some(letter) = name.chars().find(is_forbidden) {
            Some(format!("a name cannot hold {letter:?}"))
        } else if name.ends_with(['.', ' ']) {
            Some("a name cannot end in a dot or a space".into())
        } else {
            is_device(name).then(|| format!("`{name}` is the name of a device"))
        }
    })
}
