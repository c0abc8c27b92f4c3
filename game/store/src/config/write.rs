//! Saves changed options into home's `config.toml`, and makes the commented file that it starts as.

use std::collections::BTreeMap;

use engine::toml::{self, Data, Document, Table};
use engine::{Problem, Scope};

use super::Config;
use super::keys::{KEYS, SettingSlot, binding_path};
use crate::disk::LockedFile;
use crate::location::decode;
use crate::{Home, Location};

const OPENING: &str = "\
# Shoalshift's settings. Remove the # before a key to set it; the values shown are the defaults.
# Flags win over --config FILE, and that over this file. Options changed in the game are saved here.

# The version of this file's format.
# format = 1
";
const BINDINGS: &str = "
# What asks for each action: keys (\"Space\", \"Ctrl+Z\"), mouse buttons (\"mouse:Left\") and pad
# buttons (\"pad:A\", \"pad:LS+RS\"). An empty list leaves the action unbound.
# \"W\" is the key with W printed on it. \"KeyW\" is the key where a US keyboard has its W.
";

impl Config {
    /// Every key as a comment, explained, with its default.
    pub fn template(scopes: &[Scope]) -> String {
        let mut config = Self::new(scopes);
        let mut text = OPENING.to_owned();
        let commented = |path: &str, value: Option<Data>| {
            value.map_or_else(String::new, |value| format!("# {path} = {value}\n"))
        };
        for key in KEYS {
            let slot = (key.slot)(&mut config);
            let (example, range) = match &slot {
                SettingSlot::Whole(_, all) => {
                    (None, format!(" From {} to {}.", all.start(), all.end()))
                }
                SettingSlot::Level(_) => (Some(0.into()), " Not set by default.".into()),
                SettingSlot::Script(_) => (Some("system.luau".into()), String::new()),
                _ => (None, String::new()),
            };
            text += &format!("\n# {}{range}\n", key.doc);
            text += &commented(key.path, slot.data().or(example));
        }
        text += BINDINGS;
        for action in scopes.iter().flat_map(|scope| scope.actions()) {
            let bound = SettingSlot::Bindings(&mut config.bindings, action).data();
            text += &commented(&binding_path(action), bound);
        }
        text
    }
}

impl Home {
    /// Writes the keys in which `after` differs from `before`, and leaves every other byte. So
    /// flags stay out of the file, and what another running copy saved stays in it. A file that
    /// does not load is left alone.
    pub fn save_config(&self, before: &Config, after: &Config) -> Result<(), Problem> {
        let mut changes: BTreeMap<String, [Option<Data>; 2]> = BTreeMap::new();
        for (side, config) in [before, after].into_iter().enumerate() {
            for (path, data) in config.settings() {
                changes.entry(path).or_default()[side] = data;
            }
        }
        changes.retain(|_, [old, new]| old != new);
        if changes.is_empty() {
            return Ok(());
        }
        let location = Location::disk(self.config_path());
        let scopes = after.bindings.scopes();
        let load = |bytes: &[u8]| {
            let text = decode(bytes).map_err(|problem| problem.in_file(&location))?;
            Config::new(scopes).lay(&text, &location).map(|()| text)
        };
        let file = LockedFile::new(&self.config_path())?;
        let mut text = file
            .read()?
            .map_or_else(|| Ok(Config::template(scopes)), |old| load(&old))?;
        for (path, [old, new]) in changes {
            let below_comment = new
                .as_ref()
                .and_then(|new| set_below_comment(&text, &path, new));
            let table = |data| Table::default().with_some(&path, data);
            text = match below_comment {
                Some(text) => text,
                None => toml::rewrite(&text, &table(old), &table(new))?,
            };
        }
        file.replace(text.as_bytes(), |written| load(written).map(drop))
    }
}

/// Sets a key on a new line below the comment that shows its default. `None` if there is no such
/// comment, or the key is set already, or a `[heading]` above would change its meaning.
fn set_below_comment(text: &str, path: &str, value: &Data) -> Option<String> {
    let comment = text.find(&format!("# {path} = "))?;
    let (above, below) = text.split_at(comment + text[comment..].find('\n')? + 1);
    let line_end = if above.ends_with("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let changed = format!("{above}{path} = {value}{line_end}{below}");
    let document = Document::parse(&changed).ok()?;
    let leaves = document.root().leaves(&[]).ok()?;
    let line = above.lines().count() + 1;
    let is_set = leaves
        .iter()
        .any(|(key, node)| key == path && node.line() == line);
    is_set.then(|| changed.clone())
}
