//! Text, painting, widgets, and devices turned into actions.
//!
//! It may use `engine` alone, and like the engine it knows nothing of this game. It opens no window:
//! [`input::Event`]s go into an [`Interface`], and a draw list and [`Requests`] come out.
//!
//! ```
//! use engine::Bindings;
//! use ui::input::{Controls, Event};
//! use ui::paint::{Rect, vec2};
//! use ui::{Interface, Memory, MenuAction};
//!
//! let controls = Controls::new(Bindings::new(&[MenuAction::SCOPE]), 0.3);
//! let mut interface = Interface::new(controls, ui::LentActions::default());
//! let mut memory = Memory::default();
//! let mut frame = |events: &[Event]| {
//!     interface.begin(vec2(1280.0, 720.0), 1.0, 0.02, events);
//!     interface.run(&mut memory, |ui| ui.button(Rect::new(0.0, 0.0, 90.0, 32.0), "Go"))
//! };
//! assert!(!frame(&[]));
//! assert!(frame(&Event::tap("Enter")));
//! ```

pub mod ease;
pub mod input;
pub mod paint;
mod plural;
pub mod sketch;
mod strings;
#[cfg(test)]
mod testing;
pub mod text;
pub mod theme;
mod widgets;

pub use input::menu::{LentActions, MenuAction};
pub use strings::{Fillings, Strings};
pub use widgets::{
    Answer, Feedback, Interface, LEAST_SIZE, List, Memory, Mood, Music, ROW, Requests, Response,
    Scroll, Ui,
};
