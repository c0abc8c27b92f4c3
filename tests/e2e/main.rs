//! Tests of the real executable, one module for each topic.

mod commands;
mod config;
mod display;
mod endurance;
mod exchange;
mod headless;
mod logic_in_play;
mod machine;
mod monkey;
mod pictures;
mod sandbox;
mod screens;
mod scripts;
mod texts;
mod tutorial;
mod window;
