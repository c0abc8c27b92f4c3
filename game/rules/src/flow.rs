//! Which way a level's time is going, for whoever shows it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Forward,
    Rewinding,
    Paused,
}
