//! What a reader must know of a command that it does not obey.

/// What a command does to which statements run.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Nothing.
    Plain = 0,
    /// The client stops here, as at `\q` or `exit`.
    Quits = 1,
    /// The client runs other statements than the text shows, as at `\if`, `\i`, `source` or `\gdesc`.
    Diverts = 2,
}
