//! How each kind of thing is drawn: one file a kind, shared by both views, the editor and icons.
//!
//! A look draws in cells, about the centre of its thing and with the thing's top toward negative y.
//! It is implemented on the kind's own component, so it reads fields as the rules do, whether the
//! thing is in a document or in a running level.

mod arrow;
mod bell;
mod catalogue;
mod checkpoint;
mod crates;
mod door;
mod drawn_thing;
mod eel;
mod fan;
mod fish;
mod flounder;
mod gate;
mod gateway;
mod goby;
mod gravity_floor;
mod hunter;
mod icon;
mod in_view;
mod ink;
mod label;
mod leaves;
mod lift;
mod marks;
mod moon;
mod net;
mod pearl;
mod pike;
mod placeholder;
mod plate;
mod portal;
mod ramp;
mod scripted;
mod sieve;
mod sign;
mod sluice;
mod spikes;
mod start;
mod switch;
mod tally;
mod whirlpool;

pub use drawn_thing::DrawnThing;
pub(crate) use fish::{FishLook, draw_company, draw_fish, signed};
pub(crate) use icon::draw_pin;
pub use icon::{cell_icon, fish_icon, icon, kind_icon};
use in_view::ThingInView;
pub(crate) use in_view::{BoardView, Layer};
pub(crate) use label::{Badge, Label};

use ui::paint::{Painter, Rect, Vec2};

use crate::colours;
use crate::model::Modeller;

trait Look {
    /// The thing in the 3D view. Its middle is a little way into its cell, where z is 0.
    fn model(&self, _modeller: &mut Modeller, _thing: &ThingInView) {}

    /// If it is a fish, by which the stage's swimmers draw it.
    fn species(&self) -> Option<&'static fish::Species> {
        None
    }

    /// Whether it fills its cells, so that z is 0 at the front of the floor.
    fn fills_cells(&self) -> bool {
        false
    }

    /// The thing in the flat view.
    fn body(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// The face of a thing that fills its cells, in the flat view.
    fn block(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// The numbers that it bears, in both views.
    fn captions(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// What explains the thing, over everything else. Icons leave it out.
    fn notes(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// Whether it is now open, on or pressed. The stage eases this into [`DrawnThing::lit`].
    fn is_lit(&self, _thing: &DrawnThing) -> bool {
        false
    }

    /// What stands beside it. A thing that counts shows its count in play.
    fn label(&self, thing: &DrawnThing) -> Option<Label> {
        let counter = thing.declared.counter().filter(|_| thing.is_running());
        counter.map(|counter| Label::Badge(Badge::Count(counter, thing.against)))
    }

    /// Its mark on a map, where its look would be too small to read, about one unit across.
    fn pin(&self, painter: &mut Painter, _thing: &DrawnThing) {
        let square = Rect::centred(Vec2::ZERO, Vec2::splat(0.7));
        painter.border(square, 0.1, 0.18, colours::CURRENT);
    }
}
