//! The rules for tokens: what the server's scanner makes of the text at one offset.

pub(super) mod enclosure;
mod name;
mod number;
mod operator;
mod placeholder;
mod reader;
mod scan;

pub(super) use name::{BYTE_ORDER_MARK, is_one_name};
pub(super) use placeholder::placeholder;
pub(super) use reader::{Purpose, Reader};
pub(super) use scan::{Context, Scanned, scan, scan_inline};
