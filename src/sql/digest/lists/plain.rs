//! Passes over repeats by masks alone, with no look at any token. That serves for members that are one
//! value each, and for rows of those.

use crate::arch::{BLOCK, Kernel, Routine};
use crate::sql::digest::blocks::Carry;
use crate::sql::digest::token::QueryToken;
use crate::support::bits::{before_first, below, take_first};
use crate::support::work;

/// For the member from `first` up to `comma`: the comma after the last of its plain repeats, if any follow.
#[inline(always)]
pub(super) fn last_comma<'a>(
    first: QueryToken<'a>,
    comma: QueryToken<'a>,
) -> Option<QueryToken<'a>> {
    let query = first.query;
    let end = if first.is_in(|block| &block.openers) {
        query.backend.run_in_general_registers::<EndOfRows, _, _>(first, ())
    } else {
        end_of_values(first)
    };
    let last = (end > comma.start).then(|| query.find_before(end, |block| block.commas.get()));
    last.filter(|&last| last > comma)
}

/// The offset of the first token that breaks the pattern `1, 2, 3`.
#[inline(always)]
fn end_of_values(first: QueryToken<'_>) -> usize {
    let (query, mut after_atoms) = (first.query, Carry::default());
    let mut wanted = !below(first.start as u32);
    for (block, index) in query.blocks[first.start / BLOCK..].iter().zip(first.start / BLOCK..) {
        work::count(1);
        let (starts, atoms) = (block.starts.get() & wanted, block.atoms() & wanted);
        let due_commas = after_atoms.next_tokens(atoms, starts);
        let wrong = due_commas & !block.commas.get() | starts & !due_commas & !atoms;
        if wrong != 0 {
            return index * BLOCK + wrong.trailing_zeros() as usize;
        }
        wanted = !0;
    }
    query.bytes.len()
}

/// From an opener, gives the offset of the last opener that goes on with the pattern `(1, 2), (3, 4), (`.
/// Masks check that each token may follow the one before it, and a count that each row is as long as the
/// first.
struct EndOfRows;

impl Routine<QueryToken<'_>, ()> for EndOfRows {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(_: K, first: QueryToken<'_>, (): ()) -> usize {
        let [mut after_operands, mut after_closers, mut after_rows] = <[Carry; 3]>::default();
        let (mut wanted, mut first_opener) =
            (!below(first.start as u32), 1 << (first.start % BLOCK));
        // In tokens from the first opener: the block's start, the last opener, and a row with its comma.
        let (mut count, mut last_count, mut row_length) = (0, 0, 0);
        let mut last_opener = first.start;
        for (block, index) in
            first.query.blocks[first.start / BLOCK..].iter().zip(first.start / BLOCK..)
        {
            work::count(1);
            let (starts, atoms) = (block.starts.get() & wanted, block.atoms() & wanted);
            if starts == 0 {
                continue;
            }
            let (openers, closers, commas) =
                (block.openers.get(), block.closers.get() & wanted, block.commas.get());
            let due_separators = after_operands.next_tokens(atoms | closers, starts);
            let due_commas = after_closers.next_tokens(closers, starts);
            let due_openers = after_rows.next_tokens(due_commas, starts);
            let parentheses = (openers | closers) & !block.rare.get();
            let wrong = starts
                & (!(atoms | commas | parentheses)
                    | due_separators ^ (commas | closers)
                    | due_commas & !commas
                    | (due_openers | first_opener) ^ openers);
            let mut rows = due_openers & before_first(wrong);
            while rows != 0 {
                let bit = take_first(&mut rows);
                let opener_count = count + (starts & below(bit)).count_ones();
                if last_count == 0 {
                    row_length = opener_count;
                } else if opener_count - last_count != row_length {
                    return last_opener;
                }
                (last_count, last_opener) = (opener_count, index * BLOCK + bit as usize);
            }
            if wrong != 0 {
                break;
            }
            (count, wanted, first_opener) = (count + starts.count_ones(), !0, 0);
        }
        last_opener
    }
}
