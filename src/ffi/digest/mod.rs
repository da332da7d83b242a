//! Digests, keywords and the classes of tokens.

mod digester;
mod keywords;
