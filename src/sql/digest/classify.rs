//! Sorts a query's tokens into the classes of `BlockMasks`, by their initials. Only a rare token, or a
//! word that two of its letters pick out, gets a look of its own.

use std::cell::Cell;

use super::blocks::{BlockMasks, Carry};
use super::kind::Kind;
use super::query::Query;
use super::source::{RareByteSearch, RareBytes};
use super::token::QueryToken;
use crate::arch::{BLOCK, CodeTable, Kernel, LetterPairs, Routine};
use crate::sql::dialect::{self, Dialect, rules::Rules};
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::take_first;
use crate::support::const_table;

/// What holds for a whole reading. A `has_` may be true too often.
#[derive(Default)]
pub(super) struct Findings {
    pub bytes: RareBytes,
    pub is_in_comment: bool,
    /// There are as many closers as openers.
    pub is_balanced: bool,
    pub has_quoted_names: bool,
    pub has_rare_tokens: bool,
    pub has_value_cues: Cell<bool>,
    pub has_list_cues: Cell<bool>,
    /// Two tokens touch, and neither is an operator or a punctuation mark. The second is a value cue.
    pub has_touching_operands: Cell<bool>,
    pub has_illegal_tokens: Cell<bool>,
    /// `PASSWORD` or `IDENTIFIED`.
    pub has_passwords: Cell<bool>,
    pub semicolons: Cell<u32>,
}

// A class is four bits of a code. The top one is set for an operand.
const SIGN: u8 = 0b0001;
const OPENER: u8 = 0b0100;
const CLOSER: u8 = 0b0101;
const COMMA: u8 = 0b0110;
const DOT: u8 = 0b0111;
const WORD: u8 = 0b1000;
const VALUE: u8 = 0b1001;
const PARAMETER: u8 = 0b1010;
const QUOTED_NAME: u8 = 0b1011;
/// The fifth bit, which a kernel also sets for each initial from 0x80 up.
const RARE: u8 = CodeTable::LEAD;

/// What each initial means in a dialect.
pub(super) struct Classes {
    pub kinds: [Kind; 256],
    codes: [u8; 256],
    ascii_codes: CodeTable,
}

impl Classes {
    #[inline(always)]
    pub fn of(dialect: Dialect) -> &'static Self {
        static ALL: [Classes; 4] = [
            Classes::new(&dialect::lime::RULES),
            Classes::new(&dialect::postgresql::RULES),
            Classes::new(&dialect::mysql::RULES),
            Classes::new(&dialect::sqlite::RULES),
        ];
        &ALL[dialect as usize - 1]
    }

    const fn new(rules: &Rules) -> Self {
        let types = const_table!(initial in ..256 => match initial as u8 {
            initial @ ..0x80 => rules.tag(initial),
            initial => Tag::of_initial(initial),
        }.kind());
        let codes = const_table!(initial in ..256 => code_of(initial as u8, types[initial]));
        Self {
            kinds: const_table!(initial in ..256 => Kind::of_type(types[initial])),
            codes,
            // Only the lexer reads a DEL, and it writes another initial.
            ascii_codes: CodeTable::new(
                const_table!(byte in ..128 => if byte == 0x7F { 0 } else { codes[byte] }),
            ),
        }
    }
}

const fn code_of(initial: u8, token_type: u8) -> u8 {
    use TokenType::*;
    let kind = Kind::of_type(token_type);
    let is_rare = matches!(
        kind,
        Kind::Dropped | Kind::Hidden | Kind::Null | Kind::Semicolon | Kind::Cast
    ) || crate::support::const_any!(rare in [Lbracket, Rbracket, At, Other, Data] => rare.byte() == token_type)
        || matches!(
            (kind, initial),
            (_, b'@') | (Kind::Name, b'_' | 0x80..) | (Kind::Operator, 0x80..)
        );
    let class = match kind {
        Kind::Sign => SIGN,
        Kind::Opener => OPENER,
        Kind::Closer => CLOSER,
        Kind::Comma => COMMA,
        Kind::Dot => DOT,
        Kind::Name => WORD,
        Kind::Integer | Kind::Number | Kind::Text | Kind::Hidden => VALUE,
        Kind::Parameter => PARAMETER,
        Kind::QuotedName => QUOTED_NAME,
        _ => 0,
    };
    if is_rare { class | RARE } else { class }
}

/// The words that matter outside a list, but for those before an opener.
static RARE_WORDS: LetterPairs = LetterPairs::of(&[
    "true",
    "false",
    "null",
    "value",
    "order",
    "group",
    "password",
    "identified",
]);

/// From the classes, the padded query and its initials, fills in all masks but the starts and ends.
pub(super) struct Classify;

impl Routine<&(&Classes, &[u8], &[u8]), &mut (&[BlockMasks], &mut Findings)> for Classify {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        &(classes, padded, initials): &(&Classes, &[u8], &[u8]),
        (blocks, findings): &mut (&[BlockMasks], &mut Findings),
    ) {
        let [mut after_dots, mut after_words, mut after_values, mut after_operands] =
            <[Carry; 4]>::default();
        let (mut depth, mut search) = (0_u32, RareByteSearch::NEW);
        let [mut all_quoted, mut all_rare, mut all_value_cues, mut all_list_cues, mut all_touching] =
            [0; 5];
        let texts = padded.as_chunks().0.iter().zip(padded[2..].as_chunks().0);
        for ((block, initials), (text, thirds)) in
            blocks.iter().zip(initials.as_chunks::<BLOCK>().0).zip(texts)
        {
            let starts = block.starts.get();
            let [first, second, third, fourth, unsettled, _] =
                kernel.code_bits(&classes.ascii_codes, initials);
            let (mut bits, mut unsettled) = ([first, second, third, fourth, 0], unsettled & starts);
            while unsettled != 0 {
                let at = take_first(&mut unsettled);
                let code = classes.codes[usize::from(initials[at as usize % BLOCK])];
                for (bit, mask) in bits.iter_mut().enumerate() {
                    *mask |= u64::from(code >> bit & 1) << at;
                }
            }
            let class = |code: u8| {
                (0..4).fold(starts, |all, bit| {
                    all & if code >> bit & 1 == 1 { bits[bit] } else { !bits[bit] }
                })
            };
            let (operands, values, openers, closers) =
                (starts & bits[3], class(VALUE), class(OPENER), class(CLOSER));
            let words = class(WORD) & !after_dots.next_tokens(class(DOT), starts);
            let touching =
                operands & block.ends.get() & after_operands.next_tokens(operands, starts);
            let value_cues =
                touching | class(SIGN) | values & after_values.next_tokens(values, starts);
            let list_cues = openers & after_words.next_tokens(words, starts);
            let rare = bits[4] | kernel.pick(&RARE_WORDS, text, thirds, words);

            block.values.set(values);
            block.marks.set(class(PARAMETER));
            block.words.set(words);
            block.quoted_names.set(class(QUOTED_NAME));
            block.openers.set(openers);
            block.closers.set(closers);
            block.commas.set(class(COMMA));
            block.rare.set(rare);
            block.value_cues.set(value_cues);
            block.list_cues.set(list_cues);
            block.nulls.set(0);
            block.dropped.set(0);
            block.dropped_quotes.set(0);
            depth = depth.wrapping_add(openers.count_ones()).wrapping_sub(closers.count_ones());
            all_quoted |= class(QUOTED_NAME);
            all_rare |= rare;
            all_value_cues |= value_cues;
            all_list_cues |= list_cues;
            all_touching |= touching;
            search.take(text);
        }
        **findings = Findings {
            bytes: search.found(),
            is_balanced: depth == 0,
            has_quoted_names: all_quoted != 0,
            has_rare_tokens: all_rare != 0,
            has_value_cues: Cell::new(all_value_cues != 0),
            has_list_cues: Cell::new(all_list_cues != 0),
            has_touching_operands: Cell::new(all_touching != 0),
            ..Findings::default()
        };
    }
}

/// Finishes what `Classify` has begun.
#[inline(never)]
pub(super) fn look_at_rare_tokens(query: &Query<'_>) {
    let findings = query.findings;
    for token in query.each(|block| block.rare.get()) {
        match token.kind() {
            Kind::Null => {
                token.edit(|block, bit| block.nulls.add(bit));
                note_any_backslash(token);
            }
            Kind::Semicolon => findings.semicolons.set(findings.semicolons.get() + 1),
            Kind::Values | Kind::Value | Kind::Sorted => add_list_cue(token),
            Kind::Boolean => add_value_cue(token),
            Kind::Name if query.bytes[token.start] == b'_' => add_value_cue(token.next()),
            Kind::Password | Kind::Identified => findings.has_passwords.set(true),
            Kind::Hidden => {
                findings.has_illegal_tokens.set(true);
                add_value_cue(token);
            }
            // Only a row after `COPY` can be blank.
            Kind::Text if token.text().trim_ascii().is_empty() => erase(token),
            Kind::Dropped => erase(token),
            Kind::Operator => note_any_backslash(token),
            _ => {}
        }
    }
}

/// A backslash and MySQL's `\N` count as operands, and may touch one on either side.
#[inline(always)]
fn note_any_backslash(token: QueryToken<'_>) {
    if token.query.bytes[token.start] == b'\\' {
        token.query.findings.has_touching_operands.set(true);
        add_value_cue(token);
        add_value_cue(token.next());
    }
}

/// The next token gets another neighbour, so it becomes a cue of each kind.
fn erase(token: QueryToken<'_>) {
    token.query.erase(token.start..token.end());
    add_value_cue(token.next());
    add_list_cue(token.next());
}

#[inline(always)]
fn add_value_cue(token: QueryToken<'_>) {
    token.edit(|block, bit| block.value_cues.add(bit));
    token.query.findings.has_value_cues.set(true);
}

#[inline(always)]
fn add_list_cue(token: QueryToken<'_>) {
    token.edit(|block, bit| block.list_cues.add(bit));
    token.query.findings.has_list_cues.set(true);
}
