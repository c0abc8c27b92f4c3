//! Tests of the real executable, one module for each topic.

mod analysing;
mod campaign;
mod checking;
#[cfg(target_os = "linux")]
mod clipboard;
mod commands;
mod config;
#[cfg(target_os = "linux")]
mod display;
mod endurance;
mod exchange;
mod formats;
mod fuzzing;
mod headless;
mod install;
mod journey;
#[cfg(target_os = "linux")]
mod keyboards;
mod kills;
mod logic_in_play;
mod machine;
mod mods;
mod monkey;
mod navigation;
mod packs;
mod party;
mod pictures;
#[cfg(target_os = "linux")]
mod qualities;
mod reef;
mod reference;
mod relay;
mod reloading;
mod sandbox;
mod scenes;
mod screens;
mod scripts;
mod sea_life;
mod small_games;
mod solving;
mod texts;
mod tower;
mod tutorial;
#[cfg(target_os = "linux")]
mod window;
