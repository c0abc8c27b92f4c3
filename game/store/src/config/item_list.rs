//! The engine-style config: `<item name="game_level" type="int">0</item>`, with or without a root
//! element, among items that belong to other programs.

use engine::toml::{self, Data, Table};
use engine::{Problem, Value};

use super::keys::SettingSlot;
use crate::parse_xml;

pub(super) struct Item {
    pub name: String,
    pub line: usize,
    text: String,
}

/// The items that have one of the `known` names. Of two with one name, the later stays.
pub(super) fn read(text: &str, known: &[String]) -> Result<Vec<Item>, Problem> {
    // XML allows one root, and a declaration only before it. The wrapping adds no line.
    let body = text.trim_start_matches('\u{feff}');
    let body = body.replacen("<?xml", "<?declaration", 1);
    let wrapped = format!("<items>{body}</items>");
    let xml = parse_xml(&wrapped)?;
    let line_of = |node: roxmltree::Node| xml.text_pos_at(node.range().start).row as usize;

    let loose =
        |node: &roxmltree::Node| node.is_text() && node.text().is_some_and(|t| t.contains('='));
    if !xml.root_element().children().any(|node| node.is_element())
        && let Some(text) = xml.root_element().children().find(loose)
    {
        let cause = "a .cfg or .xml file holds <item> elements; a TOML config's name ends in .toml";
        return Err(Problem::new(cause).on_line(line_of(text)));
    }
    let mut items: Vec<Item> = Vec::new();
    for node in xml
        .descendants()
        .rev()
        .filter(|node| node.has_tag_name("item"))
    {
        let name = node.attribute("name").unwrap_or_default().trim();
        if known.iter().any(|key| key == name) && items.iter().all(|item| item.name != name) {
            let pieces = node.children().filter(|piece| piece.is_text());
            let text: String = pieces.filter_map(|piece| piece.text()).collect();
            items.push(Item {
                name: name.into(),
                line: line_of(node),
                text: text.trim().into(),
            });
        }
    }
    Ok(items)
}

impl Item {
    /// The same setting as a line of TOML, so that both forms are checked by the same code. The
    /// key decides the type, whatever the item's `type` says.
    pub fn as_toml(&self, slot: &SettingSlot) -> Result<String, Problem> {
        let text = self.text.as_str();
        let data = match (slot, text.to_ascii_lowercase().as_str()) {
            (SettingSlot::Flag(_), "true" | "1") => true.into(),
            (SettingSlot::Flag(_), "false" | "0") => false.into(),
            (SettingSlot::Whole(..) | SettingSlot::Level(_), _) => text
                .parse()
                .map_or(text.into(), |whole| Value::Int(whole).into()),
            (SettingSlot::Words(_) | SettingSlot::Bindings(..), _) => {
                let words = text
                    .split(',')
                    .map(str::trim)
                    .filter(|word| !word.is_empty());
                Data::List(words.map(Data::from).collect())
            }
            _ => text.into(),
        };
        toml::rewrite(
            "",
            &Table::default(),
            &Table::default().with(&self.name, data),
        )
    }
}
