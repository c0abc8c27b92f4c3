//! Signs' words and things' badges in play, laid over the floor where they hide nothing.
//!
//! Each label has a home beside its thing. It gives way to things, divers, fish and other labels,
//! and stays where it went until that place is needed or the diver stands still.

mod room;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use engine::{Group, Handle};
use rules::{Level, Role, ThingRef};
use ui::paint::{Painter, Rect, Vec2, vec2};
use ui::text::Style;
use ui::{ease, theme};

use super::WINGS;
use super::state::StageState;
use crate::board::{Lens, THING_DEPTH, area_of};
use crate::looks::{Badge, DrawnThing, Label};
use room::Room;

const SPEECH_WIDTH: f32 = 340.0;
const SPEECH_PADDING: Vec2 = vec2(theme::SPACE_L, theme::SPACE + 2.0);
/// From the middle of a sign to its words, in cells: over the head of whoever reads it.
const SPEECH_RISE: f32 = 0.9;
/// How far a pointer stands out from its label.
const POINTER: f32 = 9.0;
/// The squares that a diver and a fish are drawn in, in cells.
const DIVER_SIZE: f32 = 1.0;
const FISH_SIZE: f32 = 0.7;
/// Only so many labels, the nearest to the diver, are shown at once.
const MOST_LABELS: usize = 64;
const FADE_SECONDS: f32 = 0.15;
/// How often a label that has given way looks for a place nearer home.
const RETRY_SECONDS: f32 = 0.6;

#[derive(Debug)]
enum Content {
    Speech(String),
    Badge(Badge),
}

/// A label that wants a place on this frame.
#[derive(Debug)]
struct Wanted {
    owner: Handle,
    content: Content,
    /// The middle of its thing, and its home, on screen.
    thing: Vec2,
    home: Rect,
    opacity: f32,
}

#[derive(Clone, Copy, Debug)]
struct Placement {
    home: Rect,
    from_home: Vec2,
    /// When it came here, and when it last looked for somewhere better.
    since: f32,
    searched: f32,
}

impl Placement {
    fn rect(&self) -> Rect {
        self.home.moved(self.from_home)
    }
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    placements: BTreeMap<Handle, Placement>,
    /// Empty between frames.
    wanted: Vec<Wanted>,
    /// As of the last frame drawn, with the labels among what is taken.
    pub room: Room,
}

fn speech_style() -> Style {
    Style::new(theme::SIZE_BODY).centre().middle()
}

fn speech_width(lens: &Lens) -> f32 {
    SPEECH_WIDTH.min(lens.rect().w - 2.0 * (SPEECH_PADDING.x + theme::SPACE))
}

/// Gives what a box of cells covers on screen, whether it is on the front plane or in the recess.
/// The view must be at rest, as it is whenever there are labels.
fn footprints(lens: &Lens) -> impl Fn(Vec2, Vec2) -> Rect {
    let front = lens.untilted_plane();
    let recess = front * lens.recession(THING_DEPTH);
    move |centre, size| {
        let ends = [centre - size / 2.0, centre + size / 2.0];
        let on = |plane: glam::Affine2| ends.map(|at| plane.transform_point2(at));
        Rect::around(on(front).into_iter().chain(on(recess)))
    }
}

impl Wanted {
    fn of(thing: &DrawnThing, lens: &Lens, words: &dyn Fn(&str) -> String) -> Option<Self> {
        let middle = lens.to_screen(thing.at);
        let zoom = lens.zoom();
        let (content, home, opacity) = match thing.label()? {
            Label::Speech(_) if thing.lit == 0.0 => return None,
            Label::Speech(text) => {
                let text = Some(words(&text)).filter(|text| !text.is_empty())?;
                let size = speech_style().measure(&text, speech_width(lens)) + 2.0 * SPEECH_PADDING;
                let above = vec2(0.0, -SPEECH_RISE * zoom - size.y / 2.0);
                let home = Rect::centred(middle + above, size);
                (Content::Speech(text), home, ease::out(thing.lit))
            }
            Label::Badge(badge) => {
                let angle = thing.facing as u8 as f32 * FRAC_PI_2 + lens.angle();
                let up = Vec2::from_angle(angle).rotate(Vec2::NEG_Y);
                let centre = middle + badge.home(thing.span.y, up) * zoom;
                let home = Rect::centred(centre, badge.size() * zoom);
                (Content::Badge(badge), home, 1.0)
            }
        };
        Some(Self {
            owner: thing.entity().filter(|_| lens.rect().contains(middle))?,
            content,
            thing: middle,
            home,
            opacity,
        })
    }

    fn draw(&self, painter: &mut Painter, lens: &Lens, rect: Rect) {
        let colour = match &self.content {
            Content::Speech(_) => theme::TEAL,
            Content::Badge(badge) => badge.colour(),
        };
        if rect != self.home || matches!(self.content, Content::Speech(_)) {
            // A pointer says whose it is. A line all the way would cross what it gave way to.
            let inner = rect.inset(POINTER.min(rect.size().min_element() / 2.0));
            let base = self.thing.max(inner.min()).min(inner.max());
            let way = (self.thing - base).normalize_or_zero();
            let wing = way.perp() * POINTER;
            painter.polygon(
                &[base - wing, base + way * 2.0 * POINTER, base + wing],
                colour,
            );
        }
        match &self.content {
            Content::Speech(text) => {
                painter.rounded(rect, theme::RADIUS_L, theme::PANEL);
                painter.border(rect, theme::RADIUS_L, 1.5, colour);
                let lines = Rect::centred(rect.centre(), vec2(speech_width(lens), rect.h));
                painter.paragraph(text, lines, speech_style());
            }
            Content::Badge(badge) => {
                let scale = Vec2::splat(lens.zoom());
                painter.placed(rect.centre(), 0.0, scale, |painter| badge.draw(painter));
            }
        }
    }
}

impl Labels {
    /// Notes what must stay in sight: the level's things, and the divers and fish as they are drawn.
    pub fn survey(
        &mut self,
        lens: &Lens,
        level: &Level,
        state: &StageState,
        fish: impl Iterator<Item = Vec2>,
    ) {
        let world = level.world();
        let is_in_sight = |thing: &ThingRef| {
            let is_drawn = |entity| {
                world.is_in(entity, Group::Renderable) && !world.state.divers().contains(&entity)
            };
            let is_spent = thing.is(Role::Start) || thing.is_taken();
            thing.entity().is_some_and(is_drawn) && !is_spent && thing.leader().is_none()
        };
        let on_screen = footprints(lens);
        self.room.view = lens.rect();
        self.room.step = (lens.zoom() / 4.0).max(10.0);
        let taken = &mut self.room.taken;
        taken.clear();
        world.visit_cells(lens.visible().grown(WINGS), |entity, _| {
            if let Some(thing) = ThingRef::of_look(world, entity).filter(is_in_sight) {
                // Nothing is drawn to the very edge of its cell, where a neighbour's badge may reach.
                let size = area_of(thing.footprint()).size() - 0.1;
                taken.push(on_screen(thing.middle().to_vec2(), size));
            }
        });
        let divers = state.divers.iter().filter(|diver| diver.is_present);
        taken.extend(divers.map(|diver| on_screen(diver.at, Vec2::splat(DIVER_SIZE))));
        taken.extend(fish.map(|at| on_screen(at, Vec2::splat(FISH_SIZE))));
    }

    /// `words` turns a sign's text into what the player reads.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        lens: &Lens,
        state: &StageState,
        things: &[DrawnThing],
        words: &dyn Fn(&str) -> String,
    ) {
        let reader = state.divers.get(state.player);
        let is_still = reader.is_none_or(|diver| diver.velocity == Vec2::ZERO);
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.extend(things.iter().filter_map(|it| Wanted::of(it, lens, words)));
        if wanted.len() > MOST_LABELS {
            let focus = reader.map_or(lens.rect().centre(), |diver| lens.to_screen(diver.at));
            let distance = |label: &Wanted| label.thing.distance(focus);
            wanted.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            wanted.truncate(MOST_LABELS);
        }
        // Words come and go, so badges choose first.
        wanted.sort_unstable_by_key(|label| {
            (matches!(label.content, Content::Speech(_)), label.owner)
        });
        let is_wanted = |owner: &Handle| wanted.iter().any(|label| label.owner == *owner);
        self.placements.retain(|owner, _| is_wanted(owner));
        for label in wanted.drain(..) {
            let kept = self.placements.get(&label.owner).copied();
            let kept = kept.map(|kept| Placement {
                home: label.home,
                ..kept
            });
            let placement = self.place(label.home, kept, state.seconds, is_still);
            let rect = placement.rect();
            self.placements.insert(label.owner, placement);
            self.room.taken.push(rect);
            // It never quite vanishes, so that it can be read on a frame that stands still.
            let arrival = (0.5 + (state.seconds - placement.since) / FADE_SECONDS).min(1.0);
            let opacity = match label.content {
                Content::Speech(_) => label.opacity * arrival * (1.0 - state.rewinding),
                Content::Badge(_) => arrival,
            };
            painter.faded(opacity, |painter| label.draw(painter, lens, rect));
        }
        self.wanted = wanted;
    }

    fn place(&self, home: Rect, kept: Option<Placement>, now: f32, is_still: bool) -> Placement {
        let may_stay = |kept: &Placement| {
            let is_due = is_still && now - kept.searched >= RETRY_SECONDS;
            !is_due && self.room.is_free(kept.rect())
        };
        kept.filter(may_stay).unwrap_or_else(|| {
            let from_home = self.room.find(home);
            let is_worth_it = |kept: &Placement| {
                let gain = kept.from_home.length() - from_home.length();
                let is_free = self.room.is_free(kept.rect());
                kept.from_home != from_home
                    && (!is_free || from_home == Vec2::ZERO || gain > 2.0 * self.room.step)
            };
            match kept {
                Some(kept) if !is_worth_it(&kept) => Placement {
                    searched: now,
                    ..kept
                },
                _ => Placement {
                    home,
                    from_home,
                    since: kept.map_or(f32::MIN, |_| now),
                    searched: now,
                },
            }
        })
    }
}
