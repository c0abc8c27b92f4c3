//! Reads Tiled's XML forms: maps (TMX), tilesets (TSX) and templates (TX).

use std::str::FromStr;

use engine::{Fixed, Problem, Value};
use roxmltree::Node;

use super::model::{Chunk, Layer, Map, Object, Property, Template, Tileset};

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn each<T>(node: Node, tag: &str, read: fn(Node) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    children(node, tag).map(read).collect()
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, Problem> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            let line = node.document().text_pos_at(node.range().start).row;
            Problem::new(format!("`{name}` cannot be \"{text:.40}\"")).on_line(line as usize)
        })
    };
    node.attribute(name).map(parse).transpose()
}

fn get<T: FromStr + Default>(node: Node, name: &str) -> Result<T, Problem> {
    Ok(optional(node, name)?.unwrap_or_default())
}

pub fn map(node: Node) -> Result<Map, Problem> {
    Ok(Map {
        orientation: optional(node, "orientation")?,
        infinite: node.attribute("infinite") == Some("1"),
        width: get(node, "width")?,
        height: get(node, "height")?,
        tilewidth: get(node, "tilewidth")?,
        tileheight: get(node, "tileheight")?,
        layers: layers(node)?,
        tilesets: each(node, "tileset", tileset)?,
        properties: properties(node)?,
    })
}

pub fn tileset(node: Node) -> Result<Tileset, Problem> {
    Ok(Tileset {
        firstgid: get(node, "firstgid")?,
        source: optional(node, "source")?,
        name: get(node, "name")?,
        tilewidth: get(node, "tilewidth")?,
        tileheight: get(node, "tileheight")?,
        objectalignment: get(node, "objectalignment")?,
        tiles: each(node, "tile", object)?,
    })
}

pub fn template(node: Node) -> Result<Template, Problem> {
    Ok(Template {
        object: each(node, "object", object)?.pop().unwrap_or_default(),
        tileset: each(node, "tileset", tileset)?.pop(),
    })
}

fn layers(parent: Node) -> Result<Vec<Layer>, Problem> {
    let mut all = Vec::new();
    for node in parent.children() {
        let kind = match node.tag_name().name() {
            "layer" => "tilelayer",
            kind @ ("objectgroup" | "imagelayer" | "group") => kind,
            _ => continue,
        };
        let data = children(node, "data").next().unwrap_or(node);
        all.push(Layer {
            kind: kind.into(),
            name: get(node, "name")?,
            offsetx: get(node, "offsetx")?,
            offsety: get(node, "offsety")?,
            encoding: get(data, "encoding")?,
            compression: get(data, "compression")?,
            data: tile_text(data),
            chunks: each(data, "chunk", chunk)?,
            objects: each(node, "object", object)?,
            layers: layers(node)?,
            start: Some(data.range().start),
        });
    }
    Ok(all)
}

/// The element's text, or its `<tile>` elements as CSV.
fn tile_text(node: Node) -> String {
    let tiles = children(node, "tile").flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","]);
    node.text().into_iter().chain(tiles).collect()
}

fn chunk(node: Node) -> Result<Chunk, Problem> {
    Ok(Chunk {
        x: get(node, "x")?,
        y: get(node, "y")?,
        width: get(node, "width")?,
        height: get(node, "height")?,
        data: tile_text(node),
    })
}

fn object(node: Node) -> Result<Object, Problem> {
    Ok(Object {
        id: get(node, "id")?,
        name: optional(node, "name")?,
        kind: optional(node, "type")?,
        class: optional(node, "class")?,
        template: optional(node, "template")?,
        gid: optional(node, "gid")?,
        x: get(node, "x")?,
        y: get(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        alignment: None,
        properties: properties(node)?,
    })
}

fn properties(node: Node) -> Result<Vec<Property>, Problem> {
    let lists = children(node, "properties");
    lists
        .flat_map(|list| children(list, "property"))
        .map(property)
        .collect()
}

fn property(node: Node) -> Result<Property, Problem> {
    // Text of several lines is the element's own.
    let text = node.attribute("value").or(node.text()).unwrap_or_default();
    let value = match node.attribute("type").unwrap_or("string") {
        "int" => text.parse().ok().map(Value::Int),
        "float" => text
            .parse()
            .ok()
            .and_then(Fixed::from_f64)
            .map(Value::Number),
        "bool" => Some(Value::Bool(text == "true")),
        "string" | "color" | "file" => Some(Value::text(text)),
        _ => None,
    };
    Ok(Property {
        name: get(node, "name")?,
        value,
    })
}
