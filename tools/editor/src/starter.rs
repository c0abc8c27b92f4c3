//! The floor that a new one begins as.

use rules::Floor;

const STARTER: &str = include_str!("../../../assets/editor/starter.floor");

/// It can be won as it is, so that the first thing an author sees is a verdict of solvable.
pub fn floor(name: String) -> Floor {
    let floor = Floor::parse(STARTER).expect("the starter floor is tested");
    Floor { name, ..floor }
}
