//! What a render hook draws with. Every shape takes its colour and then, optionally, a style.

use engine::draw::{Figure, Paint, Same, Shape, Space};
use glam::{Vec2, vec2};

use super::Functions;
use super::call::{Answer, Call, Reply};
use crate::fault::ApiError;
use crate::own_files::{self, Asset};

const MOST_SHAPES: usize = 20_000;
const MOST_CORNERS: usize = 64;
/// No coordinate or size is larger, so that no shape can swamp the painter.
const LARGEST: f32 = 10_000.0;
const FARTHEST_LAYER: i32 = 8;
const ALIGNMENTS: [&str; 3] = ["left", "centre", "right"];
const STYLE_KEYS: [&str; 9] = [
    "outline", "radius", "align", "width", "columns", "rows", "frame", "rotation", "spin",
];

pub(super) const FUNCTIONS: Functions = &[
    ("rect", |call| {
        let corner = pair(call, "x", "y")?;
        let size = pair(call, "width", "height")?;
        add(call, |style| Figure::Rect {
            corner: corner.min(corner + size),
            size: size.abs(),
            radius: style.radius,
        })
    }),
    ("circle", |call| {
        let centre = pair(call, "x", "y")?;
        let radius = length(call, "radius")?;
        let radii = Vec2::splat(radius.abs());
        add(call, |_| Figure::Ellipse { centre, radii })
    }),
    ("ellipse", |call| {
        let centre = pair(call, "x", "y")?;
        let radii = pair(call, "radius_x", "radius_y")?.abs();
        add(call, |_| Figure::Ellipse { centre, radii })
    }),
    ("line", |call| {
        let ends = [pair(call, "x1", "y1")?, pair(call, "x2", "y2")?];
        let width = length(call, "width")?.abs();
        add(call, |_| Figure::Line { ends, width })
    }),
    ("polygon", polygon),
    ("text", |call| {
        let text = call.words("text")?;
        let at = pair(call, "x", "y")?;
        let size = length(call, "size")?.abs();
        add(call, |style| Figure::Text {
            text,
            at,
            size,
            align: style.align,
            width: style.width,
        })
    }),
    ("image", image),
    ("model", model),
    ("layer", |call| {
        let layer = call.whole("layer", -FARTHEST_LAYER, FARTHEST_LAYER)?;
        let pen = call.context.pen()?;
        pen.layer = layer as i8;
        pen.sketch.is_layered = true;
        Ok(Reply::Nothing)
    }),
    ("on_screen", |call| {
        let share = call.anchor()?;
        call.context.pen()?.space = Space::Screen(share);
        Ok(Reply::Nothing)
    }),
    ("on_floor", |call| {
        call.play()?;
        call.context.pen()?.space = Space::World;
        Ok(Reply::Nothing)
    }),
    ("on_entity", |call| {
        let entity = call.optional(|call| call.entity("entity"))?;
        let pen = call.context.pen()?;
        let entity = entity.or(pen.owner);
        pen.space = Space::Entity(entity.ok_or_else(|| ApiError::value("on which entity?"))?);
        Ok(Reply::Nothing)
    }),
];

struct Style {
    outline: Option<f32>,
    radius: f32,
    align: f32,
    width: Option<f32>,
    /// The columns and rows of a sprite sheet, and a frame of it, from 0.
    sheet: Vec2,
    frame: f32,
    /// In radians.
    rotation: f32,
    spin: f32,
}

fn measure(call: &Call, what: &str, given: &mlua::Value) -> Result<f32, ApiError> {
    let number = given.as_f64().or(given.as_i64().map(|whole| whole as f64));
    let number = number.ok_or_else(|| call.wrong_type(what, "a number", given))? as f32;
    let refusal = || format!("`{what}` is -{LARGEST} to {LARGEST}, not {number}");
    (number.abs() <= LARGEST)
        .then_some(number)
        .ok_or_else(|| ApiError::value(refusal()))
}

fn length(call: &mut Call, what: &str) -> Result<f32, ApiError> {
    let given = call.next();
    measure(call, what, &given)
}

fn pair(call: &mut Call, x: &str, y: &str) -> Result<Vec2, ApiError> {
    Ok(vec2(length(call, x)?, length(call, y)?))
}

fn asset(call: &mut Call, what: &str) -> Result<Asset, ApiError> {
    let path = call.text("path")?;
    own_files::find(&call.context.pen()?.assets, what, &path).cloned()
}

fn model(call: &mut Call) -> Answer {
    let Asset::Model(art) = asset(call, "model")? else {
        return Err(ApiError::value("a model is a .gltf or .glb file"));
    };
    let at = pair(call, "x", "y")?;
    let scale = call.optional(|call| length(call, "scale"))?;
    add(call, |style| Figure::Model {
        art: Same(art),
        at,
        scale: scale.map_or(1.0, f32::abs),
        angle: style.rotation,
        spin: style.spin,
    })
}

fn image(call: &mut Call) -> Answer {
    let Asset::Image(image) = asset(call, "image")? else {
        return Err(ApiError::value("an image is a PNG or JPEG file"));
    };
    let corner = pair(call, "x", "y")?;
    let size = pair(call, "width", "height")?;
    add(call, |style| {
        let Vec2 {
            x: columns,
            y: rows,
        } = style.sheet;
        let frame = style.frame.rem_euclid(columns * rows);
        let first = vec2(frame % columns, (frame / columns).floor());
        Figure::Image {
            image: Same(image),
            corner,
            size,
            part: [first, first + 1.0].map(|at| at / style.sheet),
            angle: style.rotation,
        }
    })
}

fn polygon(call: &mut Call) -> Answer {
    let list = call.table("points")?;
    let count = list.raw_len();
    if !(6..=2 * MOST_CORNERS).contains(&count) || count % 2 == 1 {
        let cause = format!("a polygon is x and y of 3 to {MOST_CORNERS} corners, in one list");
        return Err(ApiError::value(cause));
    }
    let at = |place: usize| measure(call, "points", &list.raw_get(place)?);
    let corner = |first| Ok(vec2(at(first)?, at(first + 1)?));
    let corners: Result<_, ApiError> = (1..count).step_by(2).map(corner).collect();
    let corners = corners?;
    add(call, |_| Figure::Polygon(corners))
}

fn style(call: &mut Call) -> Result<Style, ApiError> {
    let mut style = Style {
        outline: None,
        radius: 0.0,
        align: 0.5,
        width: None,
        sheet: Vec2::ONE,
        frame: 0.0,
        rotation: 0.0,
        spin: 0.0,
    };
    let Some(table) = call.optional(|call| call.table("style"))? else {
        return Ok(style);
    };
    for entry in table.pairs::<mlua::BorrowedStr, mlua::Value>() {
        let (key, value) = entry?;
        match &*key {
            "outline" => style.outline = Some(measure(call, &key, &value)?.abs()),
            "radius" => style.radius = measure(call, &key, &value)?.abs(),
            "width" => style.width = Some(measure(call, &key, &value)?.abs()),
            "columns" => style.sheet.x = measure(call, &key, &value)?.floor().max(1.0),
            "rows" => style.sheet.y = measure(call, &key, &value)?.floor().max(1.0),
            "frame" => style.frame = measure(call, &key, &value)?.floor() - 1.0,
            "rotation" => style.rotation = measure(call, &key, &value)?.to_radians(),
            "spin" => style.spin = measure(call, &key, &value)?.to_radians(),
            "align" => {
                let word = super::plain_value(&value, &key)?.to_string();
                let place = ALIGNMENTS.iter().position(|known| *known == word);
                let place = place.ok_or_else(|| ApiError::unknown(&key, &word, ALIGNMENTS))?;
                style.align = place as f32 / 2.0;
            }
            _ => return Err(ApiError::unknown("style", &key, STYLE_KEYS)),
        }
    }
    Ok(style)
}

fn add(call: &mut Call, figure: impl FnOnce(&Style) -> Figure) -> Answer {
    let colour = call.optional(|call| call.text("colour"))?;
    let paint = colour.map_or(Ok(Paint::Contrast), |colour| {
        Paint::parse(&colour).ok_or_else(|| ApiError::unknown("colour", &colour, Paint::NAMES))
    })?;
    let style = style(call)?;
    let pen = call.context.pen()?;
    if pen.sketch.shapes.len() >= MOST_SHAPES {
        return Err(ApiError(format!(
            "shape flood: a frame has at most {MOST_SHAPES} shapes"
        )));
    }
    pen.sketch.shapes.push(Shape {
        space: pen.space,
        layer: pen.layer,
        figure: figure(&style),
        paint,
        outline: style.outline,
    });
    Ok(Reply::Nothing)
}
