//! Level logic and entity types written in Luau.
