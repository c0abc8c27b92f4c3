//! Tests of the real executable, one module for each topic.

mod commands;
mod config;
mod exchange;
mod machine;
mod sandbox;
