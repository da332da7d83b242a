//! SQLite takes `"text"` for a string wherever an expression can stand, if no column has that name.

use crate::sql::Dialect;
use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::query::Query;
use crate::sql::digest::secrets::head::QueryStart;
use crate::sql::digest::tokens::QueryTokens;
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
pub(super) fn hide(copies: &Copies, head: QueryStart, tokens: &mut QueryTokens) {
    let mut context = Surroundings {
        head,
        items: [Items::Expressions; _],
        depth: 0,
        are_columns_due: false,
        is_table_due: false,
    };
    for at in tokens.numbers() {
        let query = tokens.of(Dialect::Sqlite, copies.query());
        if !is_unqualified(query, at) {
            context.take(query, copies, at);
            continue;
        }
        let is_operand = matches!(query.kind(at + 1), Concat | Sign | Star | Operator);
        if (is_operand || !context.is_name_due(query, at)) && !is_compared_with_value(query, at) {
            tokens.all[at].kind = Text;
        }
    }
}

/// Whether a token is in double quotes, and neither qualified nor called.
fn is_unqualified(query: Query<'_>, at: usize) -> bool {
    query.kind(at) == QuotedName
        && query.text(at)[0] == b'"'
        && query.kind(at - 1) != Dot
        && !matches!(query.kind(at + 1), Dot | Opener)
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
    fn take(&mut self, query: Query<'_>, copies: &Copies, at: usize) {
        match query.kind(at) {
            Opener => {
                let items =
                    if self.opens_names(query, at) { Items::Names } else { Items::Expressions };
                self.depth += 1;
                self.start_list(items);
            }
            Closer => self.depth = self.depth.saturating_sub(1),
            Comma => self.are_columns_due = self.items() == Items::CommonTables,
            Semicolon => self.start_list(Items::Expressions),
            kind if kind.is_word() && query.kind(at - 1) != Dot => {
                self.take_cue(query, at, CUES.find(copies.in_lower_case(), query.tokens[at]))
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn take_cue(&mut self, query: Query<'_>, at: usize, cue: Cue) {
        match cue {
            Cue::Expressions if !query.is(at - 1, "indexed") => self.start_list(Items::Expressions),
            Cue::Names => self.set_items(Items::Names),
            Cue::From if starts_tables(query, at) => self.set_items(Items::Names),
            Cue::With => self.start_list(Items::CommonTables),
            Cue::Table => self.are_columns_due = true,
            Cue::BeforeOn => self.is_table_due = true,
            Cue::On => self.are_columns_due = self.is_table_due,
            Cue::Of if self.is_table_due => self.set_items(Items::Names),
            Cue::End => (self.are_columns_due, self.is_table_due) = (false, false),
            _ => {}
        }
    }

    fn opens_names(&self, query: Query<'_>, opener: usize) -> bool {
        let is = |word| query.is(opener - 1, word);
        match query.kind(opener - 1) {
            As | In => false,
            Name if is("unique") || is("over") => true,
            Name if (is("key") || is("conflict"))
                && query.is_any(opener - 2, "primary foreign on") =>
            {
                true
            }
            kind if kind.is_name() || kind == Text => self.are_columns_due && !is("check"),
            _ => self.is_name_due(query, opener),
        }
    }

    /// Whether the grammar takes no expression at this token.
    fn is_name_due(&self, query: Query<'_>, at: usize) -> bool {
        let is = |words| query.is_any(at - 1, words);
        match query.kind(at - 1) {
            Opener | Comma => self.items() != Items::Expressions,
            As | In | Direction => true,
            Word if is("on") => self.is_table_due,
            Word => !is("or case distinct all"),
            Clause if is("into") => !query.is(at - 2, "vacuum") && !query.is(at - 3, "vacuum"),
            Clause => is("with window") || starts_tables(query, at - 1),
            By => query.is(at - 2, "indexed"),
            Name if is("match attach rows range groups") => false,
            Name if is("database") => query.is(at - 2, "detach"),
            // An alias, or the name after a keyword such as `TABLE`. In a text that has lost its
            // start, what seems to have an alias may be the rest of a keyword or a comment.
            kind => {
                kind.ends_operand()
                    && (self.head != QueryStart::Missing || query.is_keyword(at - 1))
            }
        }
    }
}

/// Not the `FROM` of `IS DISTINCT FROM`.
fn starts_tables(query: Query<'_>, at: usize) -> bool {
    query.is(at, "from") && !query.is(at - 1, "distinct")
}

/// Whether a token is the whole left side of a comparison whose right side has no column. Nobody
/// compares two values, so it is a column.
fn is_compared_with_value(query: Query<'_>, at: usize) -> bool {
    let starts_operand = match query.kind(at - 1) {
        Comparison | Concat | Sign | Star | Operator | Between | Is => false,
        BeforeValue => query.is_any(at - 1, "when then else"),
        _ => !query.is(at - 1, "match"),
    };
    let operator = at + 1 + usize::from(query.kind(at + 1) == Not);
    let right = match query.kind(operator) {
        Null => operator,
        Comparison | In | Between => operator + 1,
        Is => operator + 1 + usize::from(query.kind(operator + 1) == Not),
        _ if query.is_any(operator, "like glob regexp match") => operator + 1,
        _ => return starts_operand && query.is_any(operator, "isnull notnull"),
    };
    starts_operand && is_value(query, right)
}

/// Whether the operand that starts here has no column or query. It stops at the next comparison or
/// keyword, so no token is passed twice.
fn is_value(query: Query<'_>, first: usize) -> bool {
    let mut depth = 0;
    for at in first.. {
        let follows_operand = at > first && query.kind(at - 1).ends_operand();
        match query.kind(at) {
            Opener => depth += 1,
            Closer if depth > 0 => depth -= 1,
            Comma if depth > 0 => {}
            Null | Parameter | Sign | Concat | Star | Operator => {}
            kind if kind.is_value() || is_unqualified(query, at) && !follows_operand => {}
            kind if kind.is_name() && !follows_operand => {
                if query.kind(at + 1) != Opener
                    && !query.is_any(at, "current_date current_time current_timestamp")
                {
                    return false;
                }
            }
            _ => return depth == 0 && follows_operand,
        }
    }
    false
}
