//! SQLite takes `"text"` for a string wherever an expression can stand, if no column has that name.

use crate::sql::TokenType;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::token::QueryToken;
use crate::sql::digest::word_table::WordTable;

/// What follows an opener, and each comma at its depth.
#[derive(Clone, Copy, Default, PartialEq)]
enum Items {
    #[default]
    Expressions,
    Names,
    /// Names, each of which may have a list of columns.
    CommonTables,
}

/// What a word does to the `Surroundings`.
#[derive(Clone, Copy)]
enum Cue {
    None,
    /// A list of expressions starts.
    Expressions,
    Names,
    From,
    With,
    /// A table follows, with its columns or a module's arguments.
    Table,
    /// An index or a trigger follows, and then `ON` and a table.
    BeforeOn,
    On,
    Of,
    /// No list of columns can follow.
    End,
}

#[rustfmt::skip]
static CUES: WordTable<Cue> = WordTable::new(Cue::None, &[
    (Cue::Expressions, "select values by where having limit returning"), (Cue::Names, "set window"),
    (Cue::From, "from"), (Cue::With, "with"), (Cue::Table, "into table view references"),
    (Cue::BeforeOn, "index trigger"), (Cue::On, "on"), (Cue::Of, "of"), (Cue::End, "add begin when default"),
]);

/// What the tokens so far say of the next.
struct Surroundings {
    head: QueryStart,
    /// For each depth of parentheses. Any deeper one holds expressions.
    items: [Items; 64],
    depth: usize,
    /// The next opener that follows a name starts a list of columns, and not a call.
    are_columns_due: bool,
    /// The next `ON` is that of `CREATE INDEX` or `CREATE TRIGGER`.
    is_table_due: bool,
}

#[inline(never)]
pub(super) fn hide(query: &Query<'_>, head: QueryStart) {
    let mut context = Surroundings {
        head,
        items: [Items::Expressions; _],
        depth: 0,
        are_columns_due: false,
        is_table_due: false,
    };
    // No token after the last such name matters, and no operator or value does.
    let end = query.find_before(query.bytes.len(), |block| block.quoted_names.get()).past_start();
    let tokens =
        query.each(|block| block.punctuation() | block.words.get() | block.quoted_names.get());
    for token in tokens.take_while(|token| token.start < end) {
        if !is_unqualified(token) {
            context.take(token);
            continue;
        }
        let is_operand = matches!(token.next().rough_kind(), Concat | Sign | Star | Operator);
        if (is_operand || !context.is_name_due(token.previous())) && !is_compared_with_value(token)
        {
            token.make_value(TokenType::String);
        }
    }
}

/// Whether a token is in double quotes, and neither qualified nor called.
#[inline(always)]
fn is_unqualified(token: QueryToken<'_>) -> bool {
    token.is_a(QuotedName)
        && token.query.bytes[token.start] == b'"'
        && !matches!(token.next().rough_kind(), Dot | Opener)
        && !token.previous().is_a(Dot)
}

impl Surroundings {
    fn items(&self) -> Items {
        self.items.get(self.depth).copied().unwrap_or_default()
    }

    fn set_items(&mut self, items: Items) {
        if let Some(place) = self.items.get_mut(self.depth) {
            *place = items;
        }
    }

    fn start_list(&mut self, items: Items) {
        (self.are_columns_due, self.is_table_due) = (items == Items::CommonTables, false);
        self.set_items(items);
    }

    #[inline(always)]
    fn take(&mut self, token: QueryToken<'_>) {
        match token.rough_kind() {
            Opener => {
                let items = if self.opens_names(token.previous()) {
                    Items::Names
                } else {
                    Items::Expressions
                };
                self.depth += 1;
                self.start_list(items);
            }
            Closer => self.depth = self.depth.saturating_sub(1),
            Comma => self.are_columns_due = self.items() == Items::CommonTables,
            Semicolon => self.start_list(Items::Expressions),
            Name => self.take_word(token),
            _ => {}
        }
    }

    #[inline(always)]
    fn take_word(&mut self, word: QueryToken<'_>) {
        match word.as_word_of(&CUES) {
            Cue::Expressions if !word.previous().is("indexed") => {
                self.start_list(Items::Expressions)
            }
            Cue::Names => self.set_items(Items::Names),
            Cue::From if starts_tables(word) => self.set_items(Items::Names),
            Cue::With => self.start_list(Items::CommonTables),
            Cue::Table => self.are_columns_due = true,
            Cue::BeforeOn => self.is_table_due = true,
            Cue::On => self.are_columns_due = self.is_table_due,
            Cue::Of if self.is_table_due => self.set_items(Items::Names),
            Cue::End => (self.are_columns_due, self.is_table_due) = (false, false),
            _ => {}
        }
    }

    /// For the token before an opener.
    fn opens_names(&self, before: QueryToken<'_>) -> bool {
        match before.kind() {
            As | In => false,
            Name if before.is("unique") || before.is("over") => true,
            Name if (before.is("key") || before.is("conflict"))
                && before.previous().is_any("primary foreign on") =>
            {
                true
            }
            kind if kind.is_name() || kind == Text => self.are_columns_due && !before.is("check"),
            _ => self.is_name_due(before),
        }
    }

    /// Whether the grammar takes no expression after this token.
    fn is_name_due(&self, before: QueryToken<'_>) -> bool {
        match before.kind() {
            Opener | Comma => self.items() != Items::Expressions,
            As | In | Direction => true,
            Word if before.is("on") => self.is_table_due,
            Word => !before.is_any("or case distinct all"),
            Clause if before.is("into") => {
                !before.previous().is("vacuum") && !before.back(2).is("vacuum")
            }
            Clause => starts_tables(before) || before.is_any("with window"),
            By => before.previous().is("indexed"),
            Name if before.is_any("match attach rows range groups") => false,
            Name if before.is("database") => before.previous().is("detach"),
            // An alias, or the name after a keyword such as `TABLE`. In a text that has lost its
            // start, what seems to have an alias may be the rest of a keyword or a comment.
            kind => {
                kind.ends_operand() && (self.head != QueryStart::Missing || before.is_keyword())
            }
        }
    }
}

/// Not the `FROM` of `IS DISTINCT FROM`.
fn starts_tables(word: QueryToken<'_>) -> bool {
    word.is("from") && !word.previous().is("distinct")
}

/// Whether a token is the whole left side of a comparison whose right side has no column. Nobody
/// compares two values, so it is a column.
fn is_compared_with_value(token: QueryToken<'_>) -> bool {
    let (before, next) = (token.previous(), token.next());
    let starts_operand = match before.kind() {
        Comparison | Concat | Sign | Star | Operator | Between | Is => false,
        BeforeValue => before.is_any("when then else"),
        _ => !before.is("match"),
    };
    let operator = if next.is_a(Not) { next.next() } else { next };
    let right = match operator.kind() {
        Null => operator,
        Comparison | In | Between => operator.next(),
        Is if operator.next().is_a(Not) => operator.ahead(2),
        Is => operator.next(),
        Comma | Closer | Edge => return false,
        _ if operator.is_any("like glob regexp match") => operator.next(),
        _ => return starts_operand && operator.is_any("isnull notnull"),
    };
    starts_operand && is_value(right)
}

/// Whether the operand that starts here has no column or query. It stops at the next comparison or
/// keyword, so no token is passed twice.
fn is_value(mut token: QueryToken<'_>) -> bool {
    let (mut depth, mut follows_operand) = (0, false);
    loop {
        let kind = token.kind();
        match kind {
            Opener => depth += 1,
            Closer if depth > 0 => depth -= 1,
            Comma if depth > 0 => {}
            Null | Parameter | Sign | Concat | Star | Operator => {}
            _ if kind.is_value() || is_unqualified(token) && !follows_operand => {}
            _ if kind.is_name() && !follows_operand => {
                if !token.next().is_a(Opener)
                    && !token.is_any("current_date current_time current_timestamp")
                {
                    return false;
                }
            }
            _ => return depth == 0 && follows_operand,
        }
        (token, follows_operand) = (token.next(), kind.ends_operand());
    }
}
