//! Where an entity is and how it looks: the part of it that can outlive its behaviour.

use crate::{Direction, Fixed, Point};

crate::reflect! {
    #[derive(Copy)]
    pub struct Transform {
        /// Its centre, in cells; whole numbers are the centres of cells.
        #[field(Rule)]
        pub position: Point = Point::ZERO,
        /// How far its look is turned clockwise, in degrees.
        #[field(Bookkeeping)]
        pub rotation: Fixed = Fixed::ZERO,
        /// How large its look is drawn.
        #[field(Bookkeeping, 0..=1024)]
        pub scale: Fixed = Fixed::ONE,
    }
}

crate::reflect! {
    /// An entity's scene node. The kind whose look it wears is [`World::look`](crate::World::look).
    #[derive(Copy)]
    pub struct Node {
        #[field(Rule)]
        pub transform: Transform = Transform::default(),
        /// The way that its top points.
        #[field(Setting)]
        pub facing: Direction = Direction::North,
    }
}
