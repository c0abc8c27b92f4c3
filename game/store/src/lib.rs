//! Home, config, saves, games and mods on disk.
