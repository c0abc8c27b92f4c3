//! Verdicts, hints and the floor generator.
