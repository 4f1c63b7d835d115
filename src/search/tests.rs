//! Each stage by itself.
