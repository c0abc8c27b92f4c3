//! Exact geometry: fixed-point numbers, cells, points and directions.
//!
//! `x` grows east and `y` south. A cell's centre lies on whole numbers, so cell `[5, 0]` is the
//! point (5, 0) and a quarter turn maps cells onto cells.

mod area;
mod cell;
mod direction;
mod fixed;
mod point;

pub use area::Area;
pub use cell::{Cell, CellRect};
pub use direction::Direction;
pub use fixed::Fixed;
pub use point::Point;
