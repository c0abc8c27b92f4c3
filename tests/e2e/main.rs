//! Tests of the real executable, one module for each topic.

mod campaign;
mod commands;
mod config;
mod display;
mod endurance;
mod exchange;
mod formats;
mod fuzzing;
mod headless;
mod install;
mod kills;
mod logic_in_play;
mod machine;
mod mods;
mod monkey;
mod party;
mod pictures;
mod relay;
mod sandbox;
mod screens;
mod scripts;
mod solving;
mod texts;
mod tower;
mod tutorial;
mod window;
