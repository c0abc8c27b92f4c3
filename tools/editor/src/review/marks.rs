//! What analysis draws on a floor: roles, the steps of a way, dead ends, and a suggested change.
//!
//! Each mark differs from the others in its sign as well as in its colour.

use engine::{Cell, CellRect};
use rules::{Floor, Setup, Thing, ThingRef};
use scene::board::Lens;
use scene::stage::guide;
use scene::{colours, looks};
use solver::{Change, Deed, Role, Roles, Solution};
use ui::paint::{Painter, Rect, Rgba, Vec2, vec2};
use ui::text::Style;
use ui::theme;

use crate::canvas::{MOST_DRAWN, on_screen};

pub fn role_colour(role: Role) -> Rgba {
    match role {
        Role::Needed => theme::TEAL,
        Role::Helps => theme::PAPER,
        Role::Hinders => theme::CORAL,
        Role::Unused => theme::GOLD,
        Role::Unknown => theme::TEXT_SOFT,
    }
}

/// A round badge with a sign on it, outlined so that it shows on black and on white.
pub fn badge(paint: &mut Painter, at: Vec2, radius: f32, sign: &str, colour: Rgba) {
    paint.circle(at, radius + 1.5, theme::INK);
    paint.circle(at, radius, colour);
    let size = if sign.len() > 1 { 1.15 } else { 1.5 } * radius;
    let style = Style::new(size).bold().colour(theme::INK);
    paint.text(sign, at, style.centre().middle());
}

pub fn role_badge(paint: &mut Painter, at: Vec2, radius: f32, role: Role) {
    let sign = ["!", "+", "-", "0", "?"][role as usize];
    badge(paint, at, radius, sign, role_colour(role));
}

pub fn cross(paint: &mut Painter, at: Vec2, radius: f32) {
    paint.circle(at, radius + 1.5, theme::INK);
    paint.circle(at, radius, theme::DANGER);
    for arm in [vec2(0.42, 0.42), vec2(0.42, -0.42)] {
        paint.line(
            at - arm * radius,
            at + arm * radius,
            0.28 * radius,
            theme::PAPER,
        );
    }
}

fn radius(lens: &Lens) -> f32 {
    (0.2 * lens.zoom()).clamp(6.5, 11.0)
}

pub fn cell_rect(lens: &Lens, cell: Cell) -> Rect {
    on_screen(lens, CellRect::sized(cell, 1, 1))
}

pub fn thing_rect(lens: &Lens, setup: &Setup, thing: &Thing) -> Rect {
    on_screen(lens, ThingRef::of_entry(&setup.kinds, thing).footprint())
}

/// A badge at each thing's top left, clear of a stack's number. A thing that is only decoration is
/// framed as well.
pub fn roles(paint: &mut Painter, lens: &Lens, floor: &Floor, setup: &Setup, roles: &Roles) {
    let seen = lens.visible();
    let things = roles.things.iter();
    let things = things.map(|each| (&floor.things[each.index], each.role));
    for (thing, role) in things.filter(|it| seen.contains(it.0.at)).take(MOST_DRAWN) {
        let rect = thing_rect(lens, setup, thing);
        if role == Role::Unused {
            let [a, b, c, d] = rect.inset(1.0).corners();
            paint.dashed(&[a, b, c, d, a], 2.0, (5.0, 5.0, 0.0), theme::GOLD);
        }
        role_badge(paint, rect.at(0.08, 0.08), radius(lens), role);
    }
}

pub fn route(paint: &mut Painter, lens: &Lens, way: &Solution, seconds: f32) {
    let mut points: Vec<_> = way.trail.iter().map(|point| point.to_vec2()).collect();
    points.dedup();
    lens.on_floor(paint, |paint| guide::trail(paint, &points, seconds));
}

/// Numbers each deed where it is done, and lights the one that is `chosen`.
pub fn steps(paint: &mut Painter, lens: &Lens, deeds: &[Deed], chosen: Option<usize>) {
    let radius = radius(lens);
    for (index, deed) in deeds.iter().enumerate() {
        let earlier = deeds[..index].iter().filter(|other| other.at == deed.at);
        let aside = vec2(1.7 * radius * earlier.count() as f32, 0.0);
        let at = cell_rect(lens, deed.at).at(0.1, 0.9) + aside;
        let (radius, colour) = match chosen == Some(index) {
            true => (1.3 * radius, theme::GOLD),
            false => (radius, theme::PAPER),
        };
        badge(paint, at, radius, &(index + 1).to_string(), colour);
    }
}

/// Where a losing move is made. Those that are not lit are small.
pub fn dead_end(paint: &mut Painter, lens: &Lens, cells: &[Cell], is_lit: bool) {
    for cell in cells {
        let rect = cell_rect(lens, *cell);
        if is_lit {
            paint.rect(rect, theme::DANGER.alpha(0.3));
            cross(paint, rect.centre(), 1.2 * radius(lens));
        } else {
            cross(paint, rect.at(0.2, 0.2), 0.62 * radius(lens));
        }
    }
}

/// Frames what a change would touch. `floor` is as it is before the change.
pub fn change(paint: &mut Painter, lens: &Lens, floor: &Floor, setup: &Setup, change: &Change) {
    let mut rect = cell_rect(lens, change.cell(floor));
    match change {
        Change::Paint { cell, .. } => {
            let before = colours::cell(floor.grid.get(*cell));
            paint.circle(rect.at(0.2, 0.2), 0.1 * rect.w, before);
        }
        Change::Remove { thing } => {
            let thing = &floor.things[*thing];
            rect = thing_rect(lens, setup, thing);
            let colour = floor.grid.get(thing.at);
            paint.faded(0.35, |paint| looks::icon(paint, rect, setup, thing, colour));
            cross(paint, rect.at(0.92, 0.08), radius(lens));
        }
        Change::Move { to, .. } => {
            let from = rect.centre();
            rect = cell_rect(lens, *to);
            paint.ring(from, 0.2 * rect.w, 2.5, theme::GOLD);
            let way = (rect.centre() - from).normalize_or_zero() * rect.w;
            paint.line(
                from + 0.2 * way,
                rect.centre() - 0.5 * way,
                2.5,
                theme::GOLD,
            );
        }
        Change::Add(_) | Change::Set { .. } => {}
    }
    paint.border(rect.inset(-3.0), theme::RADIUS, 3.0, theme::GOLD);
}
