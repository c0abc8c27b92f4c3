//! Tests of the real executable, one module for each topic.

mod config;
mod machine;
mod sandbox;
