//! Tests of the real executable, one module for each topic.

mod commands;
mod config;
mod display;
mod exchange;
mod headless;
mod machine;
mod pictures;
mod sandbox;
mod screens;
mod window;
