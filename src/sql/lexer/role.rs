//! What a lexeme is to a script, where its type does not say.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::sql) enum Role {
    /// Any other token. A semicolon with this role ends a statement.
    Ordinary,
    /// A name that is never a keyword.
    Variable,
    /// A semicolon within a body.
    InnerSemicolon,
    /// A semicolon that ends a statement, which the client sends together with the next.
    JoiningSemicolon,
    /// A terminator within a conditional comment.
    CutsComment,
    /// An illegal token that no splitter can go past, such as a quote that is never closed.
    Fatal,
    /// A command that leaves the statement in progress as it is. The next three are as in `Effect`.
    Command,
    Sends,
    Discards,
    Escapes,
    Data,
    DataEnd,
    Comment,
    Space,
}
