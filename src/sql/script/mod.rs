//! What a script does between tokens: its client's commands, its changes of mode, and its bodies.

pub(super) mod client;
pub(super) mod heads;
pub(crate) mod language;
pub(super) mod last_bytes;
pub(super) mod server;
pub(super) mod shape;
