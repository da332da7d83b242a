//! Sorts a query's tokens into the classes of `BlockMasks`, by their initials. Only a rare token, or a
//! word that two of its letters pick out, gets a look of its own.

use std::cell::Cell;

use super::blocks::{BlockMasks, Carry};
use super::kind::Kind;
use super::query::Query;
use super::token::QueryToken;
use super::tokens::Input;
use crate::arch::settled;
use crate::arch::{BLOCK, Block, CodeTable, Kernel, LetterPairs, RareBytes};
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
    pub has_rare_tokens: bool,
    pub has_value_cues: Cell<bool>,
    pub has_list_cues: Cell<bool>,
    /// Two tokens touch, and neither is an operator or a punctuation mark. The second is a value cue.
    pub has_touching_operands: Cell<bool>,
    pub has_illegal_tokens: Cell<bool>,
    /// `PASSWORD` or `IDENTIFIED`.
    pub has_passwords: Cell<bool>,
    pub semicolons: u32,
}

// A class is four bits of a code. The top one is set for an operand.
const SIGN: u8 = 0b0001;
const SEMICOLON: u8 = 0b0010;
const OPENER: u8 = 0b0100;
const CLOSER: u8 = 0b0101;
const COMMA: u8 = 0b0110;
const DOT: u8 = 0b0111;
const WORD: u8 = 0b1000;
const VALUE: u8 = 0b1100;
const PARAMETER: u8 = 0b1001;
const QUOTED_NAME: u8 = 0b1101;
const CLASSES: [u8; 10] =
    [SIGN, SEMICOLON, OPENER, CLOSER, COMMA, DOT, WORD, VALUE, PARAMETER, QUOTED_NAME];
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

    /// For each bit of a code, those of the `tokens` whose code has it.
    #[inline(always)]
    fn code_bits_of(&self, mut tokens: u64, initials: &Block) -> [u64; 5] {
        let (mut by_class, mut rare) = ([0; 16], 0);
        while tokens != 0 {
            let token = tokens & tokens.wrapping_neg();
            let code = self.codes[usize::from(initials[take_first(&mut tokens) as usize % BLOCK])];
            by_class[usize::from(code % RARE)] |= token;
            rare |= if code >= RARE { token } else { 0 };
        }
        let with = |bit: u8| {
            CLASSES
                .iter()
                .filter(|&&class| class & bit != 0)
                .fold(0, |all, &class| all | by_class[usize::from(class)])
        };
        [with(1), with(2), with(4), with(8), rare]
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
    let is_rare = matches!(kind, Kind::Dropped | Kind::Hidden | Kind::Null | Kind::Cast)
        || crate::support::const_any!(rare in [Lbracket, Rbracket, At, Other, Data] => rare.byte() == token_type)
        || matches!(
            (kind, initial),
            (_, b'@') | (Kind::Name, b'_' | 0x80..) | (Kind::Operator, 0x80..)
        );
    let class = match kind {
        Kind::Sign => SIGN,
        Kind::Semicolon => SEMICOLON,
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

/// The tokens of a whole query.
pub(super) struct Found<'a> {
    pub starts: &'a [u64],
    pub ends: &'a [u64],
    pub initials: &'a [Block],
}

/// Fills in the `blocks`. To pass over the blocks within long strings gains a tenth on a long `INSERT`, but the
/// test would slow a short query.
#[inline(always)]
pub(super) fn classify<const IS_LONG: bool, K: Kernel>(
    kernel: K,
    input: &Input<'_>,
    found: Found<'_>,
    blocks: &[BlockMasks],
) -> Findings {
    let (classes, padded, count) = (Classes::of(input.dialect), input.padded, blocks.len());
    let (all_starts, all_ends, all_initials) =
        (&found.starts[..count], &found.ends[..count], &found.initials[..count]);
    let (texts, thirds) = (&padded.as_chunks().0[..count], &padded[2..].as_chunks().0[..count]);
    let [mut after_names, mut after_quoted] = <[Carry; 2]>::default();
    let (mut depth, mut semicolon_count) = (0_u32, 0);
    let [mut all_rare, mut all_value_cues, mut all_list_cues, mut all_touching] = [0; 4];
    for index in 0..count {
        let (block, starts, initials) = (&blocks[index], all_starts[index], &all_initials[index]);
        if IS_LONG && starts == 0 {
            block.clear();
            block.ends.set(all_ends[index]);
            continue;
        }
        // Without vectors, a look at each token is quicker than one at each byte.
        let [first, second, third, fourth, unsettled, _] = if K::HAS_VECTOR_SETS {
            kernel.code_bits(&classes.ascii_codes, initials)
        } else {
            [0, 0, 0, 0, !0, 0]
        };
        let mut bits = [first, second, third, fourth, 0];
        if unsettled & starts != 0 {
            let more = classes.code_bits_of(unsettled & starts, initials);
            bits = std::array::from_fn(|bit| bits[bit] | more[bit]);
        }
        // Each bit halves the classes that are left.
        let halves =
            |tokens: u64, bit: usize| [tokens & !bits[bit], tokens & bits[bit]].map(settled);
        let [symbols, operands] = halves(starts, 3);
        let ([unquoted, quoted], [operators, punctuation]) =
            (halves(operands, 2), halves(symbols, 2));
        let ([names, parameters], [values, quoted_names]) =
            (halves(unquoted, 0), halves(quoted, 0));
        let [parentheses, separators] = halves(punctuation, 1);
        let ([openers, closers], [commas, dots]) = (halves(parentheses, 0), halves(separators, 0));
        let (signs, semicolons, ends) = (operators & bits[0], operators & bits[1], all_ends[index]);
        block.starts.set(starts);
        block.ends.set(ends);
        block.marks.set(parameters);
        block.quoted_names.set(quoted_names);
        block.commas.set(commas);
        block.semicolons.set(semicolons);
        block.openers.set(openers);
        block.closers.set(closers);
        block.values.set(values);
        semicolon_count += semicolons.count_ones();
        depth = depth.wrapping_add(openers.count_ones()).wrapping_sub(closers.count_ones());

        let (follows_name, follows_quoted) =
            (after_names.next_tokens(names, starts), after_quoted.next_tokens(quoted, starts));
        let touching = operands & ends & (follows_name | follows_quoted);
        let (value_cues, list_cues) =
            (touching | signs | values & follows_quoted, openers & follows_name);
        block.value_cues.set(value_cues);
        block.list_cues.set(list_cues);
        all_touching |= touching;
        all_value_cues |= value_cues;
        all_list_cues |= list_cues;

        // A dot that does not touch a token of this block gets a look.
        let words = names & !(dots << 1);
        let rare = bits[4]
            | dots & !(starts >> 1)
            | kernel.pick(&RARE_WORDS, &texts[index], &thirds[index], words);
        block.words.set(words);
        block.rare.set(rare);
        all_rare |= rare;
        block.nulls.set(0);
        block.dropped.set(0);
        block.dropped_quotes.set(0);
    }
    Findings {
        bytes: kernel.rare_bytes(texts),
        is_balanced: depth == 0,
        has_rare_tokens: all_rare != 0,
        has_value_cues: Cell::new(all_value_cues != 0),
        has_list_cues: Cell::new(all_list_cues != 0),
        has_touching_operands: Cell::new(all_touching != 0),
        semicolons: semicolon_count,
        ..Findings::default()
    }
}

/// Finishes what `classify` has begun.
#[inline(always)]
pub(super) fn look_at_rare_tokens(query: &Query<'_>) {
    let findings = query.findings;
    let mut scan = query.scan();
    while let Some(token) = scan.next(|block| block.rare.get()) {
        match scan.kind(token) {
            Kind::Null => {
                token.edit(|block, bit| block.nulls.add(bit));
                note_any_backslash(token);
            }
            Kind::Values | Kind::Value | Kind::Sorted => add_list_cue(token),
            Kind::Dot => token.next().edit(|block, bit| block.words.remove(bit)),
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
