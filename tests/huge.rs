//! Inputs past 4 GiB. They need 7 GiB of memory, so they run only when asked:
//! `cargo test --release --test huge -- --ignored`.

#![cfg(target_pointer_width = "64")]

mod common;

use common::backends;
use common::sql::tokens;
use lime_simd::sql::{Dialect, Sql};
use lime_simd::{ByteSet, Masks, Status};

const LENGTH: usize = (1 << 32) + 200;

#[test]
#[ignore = "needs 7 GiB of memory"]
fn past_four_gibibytes() {
    let mut input = vec![b' '; LENGTH];
    input[LENGTH - 6..].copy_from_slice(b"a 1\n b");
    let blocks = LENGTH.div_ceil(64);
    let summary = |backend, input: &[u8]| -> Vec<_> {
        let tokens = tokens(Sql::new(Dialect::Lime).on(backend), input);
        tokens.iter().map(|t| (t.code, LENGTH - t.offset, t.length, t.line, t.column)).collect()
    };
    const MAX: u32 = u32::MAX;

    for backend in backends() {
        let spaces = ByteSet::new(b" ");
        assert_eq!(backend.span(&spaces, &input), LENGTH - 6);
        assert_eq!(backend.cspan(&ByteSet::new(b"b"), &input), LENGTH - 1);
        let mut bits = vec![0; blocks];
        backend.matches(&spaces, &input, &mut bits).unwrap();
        assert_eq!(bits[blocks - 2..], [!0, 0b0100_1011]);
        drop(bits);

        let mut masks = vec![Masks::default(); blocks];
        backend.classify(&input, &mut masks).unwrap();
        assert!(masks[..blocks - 1].iter().all(|masks| masks.space == !0));
        assert_eq!((masks[blocks - 1].alpha, masks[blocks - 1].digit), (0b1000_0100, 0b1_0000));

        let columns_saturate = [(-1, 6, 1, 1, MAX), (-2, 4, 1, 1, MAX), (-1, 1, 1, 2, 2)];
        assert_eq!(summary(backend, &input), columns_saturate);
    }

    input[..LENGTH - 6].fill(b'\n');
    for backend in backends() {
        let lines_saturate = [(-1, 6, 1, MAX, 1), (-2, 4, 1, MAX, 3), (-1, 1, 1, MAX, 2)];
        assert_eq!(summary(backend, &input)[..3], lines_saturate);
    }

    (input[0], input[LENGTH - 6]) = (b'\'', b'\'');
    for backend in backends() {
        assert_eq!(
            summary(backend, &input)[..2],
            [(-4, LENGTH, LENGTH - 5, 1, 1), (-2, 4, 1, MAX, 3)]
        );
    }

    let sql = Sql::new(Dialect::Lime);
    assert_eq!(sql.columns(&input).read().err().unwrap().status(), Status::LimitExceeded);
    assert_eq!(sql.pieces(&input).next().unwrap().unwrap().text.len(), LENGTH);

    (input[0], input[LENGTH - 6]) = (b'\n', b'a');
    let mut reader = sql.columns(&input);
    let mut columns = reader.read().unwrap().unwrap();
    assert_eq!(columns.offset() + u64::from(columns.starts()[0]), LENGTH as u64 - 6);
    assert_eq!(columns.locate(0).unwrap(), (LENGTH as u64 - 5, 1));

    let mut pieces = Vec::new();
    let mut stream = Sql::new(Dialect::Mysql).piece_stream();
    input.chunks(1 << 16).for_each(|chunk| stream.push(chunk, |_| unreachable!()).unwrap());
    stream.finish(|piece| pieces.push((piece.offset, piece.line))).unwrap();
    assert_eq!(pieces, [(LENGTH as u64 - 6, LENGTH as u64 - 5)]);
}
