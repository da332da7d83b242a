//! An SQL tokenizer that gives Lime's tokens.
//!
//! ```
//! use lime_simd::sql::{Keywords, Token, TokenType, Tokenizer};
//!
//! let mut keywords = Keywords::default();
//! keywords.add(b"SELECT", 1)?;
//! let mut tokenizer = Tokenizer::new(Some(&keywords), b"select 4.5");
//! let mut tokens = [Token::default(); 256];
//! assert_eq!(tokenizer.read(&mut tokens), 2);
//! assert_eq!([tokens[0].r#type, tokens[1].r#type], [1, TokenType::Float as i32]);
//! assert_eq!(tokenizer.text(&tokens[1]), b"4.5");
//! # Ok::<(), lime_simd::Error>(())
//! ```

// `rules` is the whole definition of the tokens, one at a time. The rest is a short cut for the
// common ones: `shapes` sorts 64 bytes into masks, `layout` finds the tokens in those by bit
// arithmetic, and `emit` writes them. `tokenizer` hands whatever `layout` declines to `rules`.
mod emit;
mod keywords;
mod layout;
mod position;
mod rules;
mod shapes;
mod tokenizer;
mod window;

pub use keywords::Keywords;
pub use position::Position;
pub use tokenizer::Tokenizer;

pub use crate::token::{Cause, Token, TokenType};
