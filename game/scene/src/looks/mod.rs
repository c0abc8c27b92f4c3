//! How each kind of thing is drawn: one file a kind, shared by both views, the editor and icons.
//!
//! A look draws in cells, about the centre of its thing and with the thing's top toward negative y.
//! It reads the thing only through reflection, so a document and a running level look alike.

mod arrow;
mod bell;
mod checkpoint;
mod crates;
mod door;
mod drawn_thing;
mod fan;
mod fish;
mod gate;
mod gateway;
mod gravity_floor;
mod icon;
mod in_view;
mod lift;
mod marks;
mod net;
mod pearl;
mod pike;
mod placeholder;
mod plate;
mod portal;
mod ramp;
mod scripted;
mod sign;
mod spikes;
mod start;
mod switch;

pub use drawn_thing::DrawnThing;
pub(crate) use fish::{draw_fish, draw_tally};
pub(crate) use icon::draw_pin;
pub use icon::{cell_icon, fish_icon, icon, kind_icon};
use in_view::ThingInView;
pub(crate) use in_view::{BoardView, Layer};
use ui::paint::{Painter, Vec2};

trait Look: Sync {
    /// The thing itself, standing a little way into its cell.
    fn body(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// The walls of a thing that fills its cells, which all lie behind the faces of all such things.
    fn sides(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// The face of a thing that fills its cells, on the front plane.
    fn block(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// What explains the thing, over everything else. Icons leave it out.
    fn notes(&self, _painter: &mut Painter, _thing: &ThingInView) {}

    /// Whether it is now open, on or pressed. The stage eases this into [`DrawnThing::lit`].
    fn is_lit(&self, _thing: &DrawnThing) -> bool {
        false
    }

    /// How many cells it covers, across and along the way that it faces.
    fn span(&self, _thing: &DrawnThing) -> Vec2 {
        Vec2::ONE
    }
}

/// The look of a built-in kind.
fn look_of(kind: &str) -> Option<&'static dyn Look> {
    Some(match kind.strip_prefix("base:")? {
        "arrow" => &arrow::Arrow,
        "bell" => &bell::Bell,
        "checkpoint" => &checkpoint::Checkpoint,
        "crate" => &crates::Crate,
        "door" => &door::Door,
        "fan" => &fan::Fan,
        "fish" => &fish::Fish,
        "gate" => &gate::Gate,
        "gateway" => &gateway::Gateway,
        "gravity_floor" => &gravity_floor::GravityFloor,
        "lift" => &lift::Lift,
        "net" => &net::Net,
        "pearl" => &pearl::Pearl,
        "pike" => &pike::Pike,
        "placeholder" => &placeholder::Placeholder,
        "plate" => &plate::Plate,
        "portal" => &portal::Portal,
        "ramp" => &ramp::Ramp,
        "sign" => &sign::Sign,
        "sluice" => &door::Sluice,
        "spikes" => &spikes::Spikes,
        "start" => &start::Start,
        "switch" => &switch::Switch,
        _ => return None,
    })
}
