//! Lays one config file, in either form, over the settings so far.

use engine::Problem;
use engine::toml::{Document, Node};

use super::keys::paths;
use super::{Config, item_list};
use crate::Location;

/// Past this many, a file is not a config with slips in it, and suggestions only cost time.
const MOST_WARNINGS: usize = 100;

impl Config {
    /// `file` gives the form by its extension, and is what paths are relative to.
    pub fn lay(&mut self, text: &str, file: &Location) -> Result<(), Problem> {
        let laid = match file.has_extension("cfg") || file.has_extension("xml") {
            true => self.lay_item_list(text, file),
            false => self.lay_toml(text, file),
        };
        laid.map_err(|problem| problem.in_file(file))
    }

    fn lay_toml(&mut self, text: &str, file: &Location) -> Result<(), Problem> {
        let document = Document::parse(text)?;
        document.format(Self::FORMAT)?;
        for (path, node) in document.root().leaves(&["format"])? {
            if !self.set(&path, node, node.line(), file)? && self.warnings.len() < MOST_WARNINGS {
                let unknown = unknown_key(&path, &paths(&self.bindings));
                self.warnings
                    .push(unknown.in_file(file).on_line(node.line()));
            }
        }
        Ok(())
    }

    fn lay_item_list(&mut self, text: &str, file: &Location) -> Result<(), Problem> {
        for item in item_list::read(text, &paths(&self.bindings))? {
            let at_item = |problem: Problem| Problem::new(problem.cause).on_line(item.line);
            let Some(slot) = self.slot(&item.name) else {
                continue;
            };
            let toml = item.as_toml(&slot)?;
            let document = Document::parse(&toml).map_err(at_item)?;
            for (path, node) in document.root().leaves(&[])? {
                self.set(&path, node, item.line, file).map_err(at_item)?;
            }
        }
        Ok(())
    }

    /// Whether the key is known.
    fn set(
        &mut self,
        path: &str,
        node: Node,
        line: usize,
        file: &Location,
    ) -> Result<bool, Problem> {
        let Some(slot) = self.slot(path) else {
            return Ok(false);
        };
        slot.read(node, file)?;
        let place = Some((file.to_string(), line));
        match path {
            "game" => self.game_place = place,
            "game_level" => self.level_place = place,
            _ => {}
        }
        Ok(true)
    }
}

/// A key that is right but stands under the wrong `[heading]`, or none, is the likeliest match.
fn unknown_key(path: &str, known: &[String]) -> Problem {
    let known = known.iter().map(String::as_str);
    let last = path.rsplit('.').next();
    let namesakes = known.clone().filter(|key| key.rsplit('.').next() == last);
    match namesakes.clone().next() {
        Some(_) => Problem::unknown("key", path, namesakes),
        None => Problem::unknown("key", path, known),
    }
}
