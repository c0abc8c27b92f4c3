//! The in-game editor: commands, history, generators and panels.
