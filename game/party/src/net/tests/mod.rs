//! The wire format, the guard, and parties that meet over loopback.

mod meeting;
mod sessions;
mod wire;
