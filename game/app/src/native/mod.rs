//! The only `unsafe` code in the project: calls into Windows and macOS that miniquad does not make.
//!
//! | call | why |
//! |---|---|
//! | the layout's caps | miniquad names keys by their US position, and tells no letter |
//! | the parent's console | a program that opens none on a double click has none in a terminal |
//! | a hook on the window's messages | miniquad ignores a log-off, a change of scale and a drag that leaves the window, and aborts when a folder is dropped |
//! | full screen | miniquad takes the first display's size, and keeps it afterwards |
//!
//! Every call is made on the window's thread, with pointers to locals that outlive it.

#![allow(unsafe_code)]

#[cfg(windows)]
mod console;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(windows)]
pub use console::{attach_console, show_if_unseen};
#[cfg(target_os = "macos")]
pub use macos::Desktop;
#[cfg(windows)]
pub use windows::Desktop;
