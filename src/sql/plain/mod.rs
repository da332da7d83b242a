//! The plain path: one token at a time. It applies every rule, and can stop at any byte and go on
//! in the next chunk.

mod burst;
pub(super) mod enclosure;
mod lexer;
mod name;
mod number;
mod operator;
mod reader;
mod scan;

pub(super) use burst::{Burst, LONGEST_BURST};
pub(super) use lexer::{Lexeme, Lexer, Role};
pub(super) use name::{BYTE_ORDER_MARK, is_one_name};
pub(super) use reader::Reader;
pub(crate) use reader::View;
pub(super) use scan::{Context, Scanned, scan};
