//! Text, widgets, the stage, both views and the screens.
