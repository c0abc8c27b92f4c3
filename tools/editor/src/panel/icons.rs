//! The pictures on the editor's small buttons, each drawn within 8 units of its centre.

use std::f32::consts::PI;

use engine::Action;
use ui::Ui;
use ui::paint::{Painter, Rect, Rgba, Vec2, arc, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS, SIZE_SMALL, SPACE};

use crate::EditorAction;

const WEIGHT: f32 = 1.8;

/// A button for an action, named while the pointer is over it. Returns whether it was clicked.
pub fn button(ui: &mut Ui, rect: Rect, action: Action, is_on: bool) -> bool {
    let response = ui.pressable(rect);
    let (fill, ink) = match (is_on, response.hovered) {
        (true, _) => (theme::TEAL, theme::INK),
        (false, true) => (theme::RAISED, theme::TEXT),
        (false, false) => (Rgba::CLEAR, theme::TEXT_SOFT),
    };
    ui.paint.rounded(rect, RADIUS, fill);
    ui.paint
        .moved(rect.centre(), |paint| draw(paint, action, ink));
    if response.hovered {
        let name = crate::main_view::action_name(ui, action);
        let name = ui
            .caption(action)
            .map_or(name.clone(), |keys| format!("{name}  ·  {keys}"));
        tip(ui, rect.at(0.5, 0.0), &name, theme::TEXT);
    }
    response.activated
}

/// A few words on a plate, just above `at` and within the window.
pub fn tip(ui: &mut Ui, at: Vec2, text: &str, colour: Rgba) {
    let style = Style::new(SIZE_SMALL)
        .bold()
        .colour(colour)
        .centre()
        .middle();
    let size = vec2(style.width(text) + 2.0 * SPACE, 24.0);
    let x =
        at.x.min(ui.screen().right() - size.x / 2.0)
            .max(size.x / 2.0);
    let plate = Rect::centred(vec2(x, at.y - size.y / 2.0 - 5.0), size);
    ui.paint.rounded(plate, RADIUS, theme::RAISED);
    ui.paint.text(text, plate.centre(), style);
}

fn draw(paint: &mut Painter, action: Action, ink: Rgba) {
    let path = |paint: &mut Painter, points: &[(f32, f32)]| {
        let points: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
        paint.path(&points, WEIGHT, ink);
    };
    let square = Rect::centred(Vec2::ZERO, vec2(15.0, 13.0));
    let [a, b, c, d] = square.corners();
    match action {
        EditorAction::BRUSH => {
            paint.line(vec2(6.5, -6.5), vec2(-0.5, 0.5), 3.0, ink);
            paint.polygon(
                &[
                    vec2(-4.0, 1.0),
                    vec2(-1.0, 4.0),
                    vec2(-3.0, 7.0),
                    vec2(-8.0, 8.0),
                    vec2(-7.0, 3.0),
                ],
                ink,
            );
        }
        EditorAction::LINE => {
            path(paint, &[(-6.0, 6.0), (6.0, -6.0)]);
            paint.circle(vec2(-6.0, 6.0), 2.4, ink);
            paint.circle(vec2(6.0, -6.0), 2.4, ink);
        }
        EditorAction::RECTANGLE => paint.rounded(square, 2.0, ink),
        EditorAction::FILL => {
            paint.outline(
                &[
                    vec2(-2.0, -7.0),
                    vec2(4.5, -0.5),
                    vec2(-2.0, 6.0),
                    vec2(-8.0, 0.0),
                ],
                WEIGHT,
                ink,
            );
            paint.polygon(&[vec2(-8.0, 0.0), vec2(4.0, 0.0), vec2(-2.0, 6.0)], ink);
            paint.ellipse(vec2(6.5, 5.0), vec2(1.9, 2.6), ink);
        }
        EditorAction::PICK => {
            path(paint, &[(-7.5, 7.5), (2.0, -2.0)]);
            path(paint, &[(-1.5, -5.0), (5.0, 1.5)]);
            paint.line(vec2(2.5, -2.5), vec2(5.5, -5.5), 5.0, ink);
        }
        EditorAction::SELECT => paint.dashed(&[a, b, c, d, a], WEIGHT, (3.4, 2.2, 1.7), ink),
        EditorAction::LINK => {
            path(paint, &[(-3.5, 4.5), (0.0, 4.5), (0.0, -4.5), (3.5, -4.5)]);
            paint.ring(vec2(-6.0, 4.5), 2.6, WEIGHT, ink);
            paint.circle(vec2(6.0, -4.5), 3.0, ink);
        }
        EditorAction::VIEW => {
            let corner = |n: i32| Vec2::from_angle(PI / 6.0 + n as f32 * PI / 3.0) * 8.0;
            paint.outline(&[0, 1, 2, 3, 4, 5].map(corner), WEIGHT, ink);
            for n in [1, 3, 5] {
                paint.path(&[Vec2::ZERO, corner(n)], WEIGHT, ink);
            }
        }
        EditorAction::TURN_VIEW => {
            paint.path(
                &arc(Vec2::ZERO, Vec2::splat(6.5), 0.15 * PI, 1.75 * PI, 16),
                WEIGHT,
                ink,
            );
            paint.polygon(&[vec2(8.0, -8.0), vec2(8.0, -1.0), vec2(1.0, -1.5)], ink);
        }
        EditorAction::OTHER_COLOUR => {
            paint.ring(Vec2::ZERO, 7.0, WEIGHT, ink);
            paint.polygon(&arc(Vec2::ZERO, Vec2::splat(7.0), 0.0, PI, 12), ink);
        }
        EditorAction::FIT => {
            for corner in [a, b, c, d] {
                let inward = -corner.signum() * 4.5;
                paint.path(
                    &[
                        corner + vec2(inward.x, 0.0),
                        corner,
                        corner + vec2(0.0, inward.y),
                    ],
                    WEIGHT,
                    ink,
                );
            }
        }
        EditorAction::GHOST => {
            paint.polygon(&[vec2(-5.0, -7.0), vec2(7.0, 0.0), vec2(-5.0, 7.0)], ink)
        }
        EditorAction::PREVIEW => {
            path(paint, &[(-3.0, 0.0), (3.0, 0.0)]);
            for x in [-5.0, 5.0] {
                paint.polygon(
                    &[
                        vec2(x, -4.5),
                        vec2(x + 4.0, 0.0),
                        vec2(x, 4.5),
                        vec2(x - 4.0, 0.0),
                    ],
                    ink,
                );
            }
        }
        EditorAction::ROUTE => {
            let route = [
                vec2(-7.0, 6.0),
                vec2(-2.0, -6.0),
                vec2(3.0, 4.0),
                vec2(9.0, -3.0),
            ];
            paint.dashed(&route, 2.6, (0.0, 4.2, 0.0), ink);
        }
        EditorAction::ROLES => {
            paint.ring(Vec2::ZERO, 7.0, WEIGHT, ink);
            paint.line(vec2(0.0, -3.2), vec2(0.0, 0.4), WEIGHT, ink);
            paint.circle(vec2(0.0, 3.4), 1.1, ink);
        }
        EditorAction::REACHABLE => {
            for cell in CHEQUER {
                paint.rounded(
                    Rect::centred(Vec2::from(cell) * 5.5, Vec2::splat(4.6)),
                    1.0,
                    ink,
                );
            }
        }
        _ => {
            path(paint, &[(-4.5, -4.5), (4.5, 4.5)]);
            path(paint, &[(-4.5, 4.5), (4.5, -4.5)]);
        }
    }
}

const CHEQUER: [(f32, f32); 6] = [
    (-1.0, 1.0),
    (0.0, 1.0),
    (1.0, 1.0),
    (0.0, 0.0),
    (1.0, 0.0),
    (1.0, -1.0),
];
