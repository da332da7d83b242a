//! MySQL's and MariaDB's stored programs. Few of their words are reserved, so each counts only where
//! a statement can start.

use crate::sql::words::{is, is_any};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) struct Compound {
    place: Expected,
    /// The blocks that are open. Each ends with an `END`.
    depth: u32,
    /// A bit for each depth whose `BEGIN` is still to come, as after `AS` in MariaDB's Oracle mode.
    declaring: u32,
    /// The parentheses that are open in a header, or the `CASE`s in a condition.
    nesting: u32,
    /// The next token is a name, whatever it looks like.
    is_before_name: bool,
}

/// What comes next.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    /// `NOT ATOMIC`, or else a transaction.
    AfterBegin,
    /// What is created.
    Kind,
    ProcedureName,
    /// A procedure's characteristics, or its body.
    Traits,
    FunctionName,
    /// A function's type and characteristics, or its body.
    Returns,
    Language {
        is_procedure: bool,
    },
    /// `AS`, in a language that is not SQL.
    Foreign,
    ForeignBody,
    TriggerHeader,
    Row,
    TriggerOrder,
    EventHeader,

    Statement,
    /// A colon, if the word before was a label.
    AfterWord,
    /// The rest of a statement that holds no other.
    Simple,
    Then,
    Do,
    Until,
    Declaration,
    Handler,
    Condition,
    AfterCondition,
}

const TRAITS: &str = "comment not deterministic contains no reads modifies sql data \
    security definer invoker using";
const OPENERS: &str = "if case loop while repeat for";

impl Compound {
    /// For a statement's first token. `None` for one that can have no body.
    #[inline]
    pub fn starting(token: &[u8]) -> Option<Self> {
        let at = |place| Self { place, depth: 0, declaring: 0, nesting: 0, is_before_name: false };
        match token {
            _ if is(token, "create") || is(token, "alter") => Some(at(Expected::Kind)),
            _ if is(token, "begin") => Some(at(Expected::AfterBegin)),
            _ if is_any(token, OPENERS) => {
                let mut compound = at(Expected::Statement);
                compound.take(token).then_some(compound)
            }
            _ => None,
        }
    }

    pub fn is_in_body(self) -> bool {
        self.depth > 0
    }

    /// MySQL takes `$tag$` for a quote only here. To MariaDB it is a name.
    pub fn awaits_dollar_quote(self) -> bool {
        self.place == Expected::ForeignBody
    }

    pub fn after_semicolon(self) -> Option<Self> {
        self.is_in_body().then_some(Self {
            place: Expected::Statement,
            nesting: 0,
            is_before_name: false,
            ..self
        })
    }

    /// False once the statement can have no body.
    #[inline(never)]
    pub fn take(&mut self, token: &[u8]) -> bool {
        let is_name = std::mem::replace(&mut self.is_before_name, matches!(token, b"." | b"@"));
        if !is_name {
            let Some(place) = self.next_place(token) else { return false };
            self.place = place;
        }
        self.place != Expected::Simple || self.is_in_body()
    }

    fn next_place(&mut self, token: &[u8]) -> Option<Expected> {
        use Expected::*;
        let is = |words: &str| is_any(token, words);
        if matches!(
            self.place,
            ProcedureName | Traits | FunctionName | Returns | Foreign | EventHeader
        ) && (self.nesting > 0 || token == b"(")
        {
            self.nesting =
                self.nesting.saturating_add((token == b"(").into()) - u32::from(token == b")");
            return Some(if self.place == ProcedureName { Traits } else { self.place });
        }
        Some(match self.place {
            AfterBegin if is("not") => self.open(Statement),
            Kind if token == b"=" => self.before_name(Kind),
            Kind if is("or replace aggregate definer @ ( )") => Kind,
            Kind | Statement if is("procedure") => ProcedureName,
            Kind | Statement if is("function library package") => FunctionName,
            Kind if is("trigger") => TriggerHeader,
            Kind if is("event") => EventHeader,
            AfterBegin | Kind | ForeignBody => return None,

            ProcedureName | Traits | FunctionName | Returns if is("as is") => {
                self.open(Statement);
                self.declaring |= self.depth_bit();
                Statement
            }
            Traits | FunctionName | Returns if is("language") => {
                Language { is_procedure: self.place == Traits }
            }
            Language { is_procedure } if is("sql") => {
                if is_procedure {
                    Traits
                } else {
                    Returns
                }
            }
            Language { .. } => Foreign,
            Foreign if is("as") => ForeignBody,
            Traits if is(TRAITS) || matches!(token[0], b'\'' | b'"') => Traits,
            FunctionName if is("returns") => Returns,
            Returns if is("return") => Simple,
            Returns if is(OPENERS) || is("begin") => self.statement(token),
            TriggerHeader if is("each") => Row,
            Row => {
                if is("row") {
                    TriggerOrder
                } else {
                    TriggerHeader
                }
            }
            TriggerOrder if is("follows precedes") => self.before_name(Statement),
            EventHeader if is("do") => Statement,

            AfterWord => {
                if token == b":" {
                    Statement
                } else {
                    Simple
                }
            }
            Then | Do | Until if is("case") => {
                self.nesting = self.nesting.saturating_add(1);
                self.place
            }
            Then | Do | Until if self.nesting > 0 => {
                self.nesting -= u32::from(is("end"));
                self.place
            }
            Then if is("then") => Statement,
            Do if is("do loop") => Statement,
            Until if is("end") => self.close(),
            Declaration => {
                if is("continue exit undo") {
                    Handler
                } else {
                    Simple
                }
            }
            Handler => {
                if is("handler") {
                    Condition
                } else {
                    Simple
                }
            }
            Condition if !is("for sqlstate value not") => AfterCondition,
            AfterCondition if token == b"," => Condition,
            Statement | Traits | TriggerOrder | AfterCondition => self.statement(token),
            unchanged => unchanged,
        })
    }

    /// By a statement's first token.
    fn statement(&mut self, token: &[u8]) -> Expected {
        use Expected::*;
        let is = |words: &str| is_any(token, words);
        match () {
            _ if is("begin") && self.declaring & self.depth_bit() != 0 => {
                self.declaring &= !self.depth_bit();
                Statement
            }
            _ if is("begin loop repeat") => self.open(Statement),
            _ if is("if case") => self.open(Then),
            _ if is("while for") => self.open(Do),
            _ if is("elseif elsif when") => Then,
            _ if is("else not atomic exception >>") => Statement,
            _ if is("<<") => self.before_name(Statement),
            _ if is("until") => Until,
            _ if is("declare") => Declaration,
            _ if is("end") => self.close(),
            _ => AfterWord,
        }
    }

    fn before_name(&mut self, then: Expected) -> Expected {
        self.is_before_name = true;
        then
    }

    fn open(&mut self, then: Expected) -> Expected {
        self.depth = self.depth.saturating_add(1);
        then
    }

    fn close(&mut self) -> Expected {
        self.declaring &= !self.depth_bit();
        self.depth = self.depth.saturating_sub(1);
        Expected::Simple
    }

    fn depth_bit(&self) -> u32 {
        1_u32.unbounded_shl(self.depth)
    }
}
