//! Whole-buffer masks and spans on every backend, against plain loops.

mod common;

use common::{Random, backends, class_masks, mask_of};
use lime_simd::{Backend, ByteSet, Masks, Status};

const STALE: Masks = Masks { alpha: !0, digit: !0, space: !0, high: !0 };

fn check_classes(backend: Backend, input: &[u8], out: &mut [Masks]) {
    backend.classify(input, out).unwrap();
    for (masks, block) in out.iter().zip(input.chunks(64)) {
        let got = [masks.alpha, masks.digit, masks.space, masks.high];
        assert_eq!(got, class_masks(block), "{backend:?} on {block:?}");
    }
}

fn check_set(
    backend: Backend,
    (set, is_member): &(ByteSet, [bool; 256]),
    input: &[u8],
    out: &mut [u64],
) {
    let is_member = |byte: u8| is_member[usize::from(byte)];
    let run = |wanted| input.iter().take_while(|&&byte| is_member(byte) == wanted).count();
    assert_eq!(backend.span(set, input), run(true), "{backend:?} on {input:?}");
    assert_eq!(backend.cspan(set, input), run(false), "{backend:?} on {input:?}");
    backend.matches(set, input, out).unwrap();
    assert!(input.chunks(64).map(|block| mask_of(block, is_member)).eq(out.iter().copied()));
}

fn set_of(members: &[u8]) -> (ByteSet, [bool; 256]) {
    (ByteSet::new(members), std::array::from_fn(|byte| members.contains(&(byte as u8))))
}

#[test]
fn every_value_in_every_lane() {
    let backends = backends();
    for value in 0..=255 {
        let set = set_of(&[value]);
        for lane in 0..64 {
            let mut block = [value ^ [0x80, 0x40, 0x10, 1][lane % 4]; 64];
            block[lane] = value;
            for &backend in &backends {
                check_classes(backend, &block, &mut [STALE]);
                check_set(backend, &set, &block, &mut [!0]);
            }
        }
    }
}

#[test]
#[cfg(unix)]
fn every_length_against_guard_pages() {
    use common::guard::{EDGES, Guarded};
    let (mut input_page, mut output_page) = (Guarded::new(), Guarded::new());
    let mut random = Random::new(1);
    // A run to the very end makes a span read it all. NUL shows any padding that leaks.
    let sets = [set_of(b"a\0"), set_of(b"a\xFF"), set_of(b"\0"), set_of(b"\x80")];
    for length in (0..=330).chain(2040..2200_usize) {
        let (noise, run, blocks) = (random.bytes(length), vec![b'a'; length], length.div_ceil(64));
        for backend in backends() {
            for edge in EDGES {
                let out = output_page.place(&vec![STALE; blocks], edge);
                check_classes(backend, input_page.place(&noise, edge), out);
                for set in &sets {
                    let out = output_page.place(&vec![!0; blocks], edge);
                    check_set(backend, set, input_page.place(&run, edge), out);
                }
            }
        }
    }
}

#[test]
fn random_sets_with_a_stop_anywhere() {
    let (backends, mut random) = (backends(), Random::new(2));
    for _ in 0..4000 {
        let count = random.pick(&[0, 1, 3, 40, 200, 3000]);
        let top = random.pick(&[0x7F, 0xFF]);
        let members: Vec<u8> = random.bytes(count).iter().map(|byte| byte & top).collect();
        let set = set_of(&members);
        let first = random.below(256);
        let alike: Vec<u8> =
            (0..=255).filter(|&byte| set.1[usize::from(byte)] == set.1[first]).collect();
        let (offset, run, rest) =
            (random.below(64), random.below(300), random.pick(&[0, 1, 20, 99]));
        let mut buffer: Vec<u8> = (0..offset + run).map(|_| random.pick(&alike)).collect();
        buffer.extend(random.bytes(rest));
        // Boxed to its exact size, for AddressSanitizer.
        let input = &buffer.into_boxed_slice()[offset..];
        for &backend in &backends {
            check_set(backend, &set, input, &mut vec![!0; input.len().div_ceil(64)]);
            check_classes(backend, input, &mut vec![STALE; input.len().div_ceil(64)]);
        }
    }
}

#[test]
fn ranges_and_the_complement() {
    let mut set = ByteSet::default();
    set.add_range(0..=9);
    set.add_range(250..=255);
    assert_eq!(set, ByteSet::new(&(0..=9).chain(250..=255).collect::<Vec<_>>()));
    assert_eq!(set.complement(), ByteSet::new(&(10..250).collect::<Vec<_>>()));
}

#[test]
fn a_short_output_is_refused_untouched_and_a_long_one_is_not_filled() {
    let (mut masks, mut bits) = ([STALE; 2], [7; 2]);
    let refusal = lime_simd::classify(&[0; 129], &mut masks).unwrap_err();
    assert_eq!((refusal.status(), masks), (Status::BufferTooSmall, [STALE; 2]));
    let refusal = ByteSet::default().matches(&[0; 129], &mut bits).unwrap_err();
    assert_eq!((refusal.status(), bits), (Status::BufferTooSmall, [7; 2]));

    lime_simd::classify(&[0; 64], &mut masks).unwrap();
    assert_eq!(masks, [Masks::default(), STALE]);
}

#[test]
fn several_sets_match_as_each_does_alone() {
    let mut random = Random::new(7);
    for round in 0..300 {
        let input = random.bytes(round * 7 % 2500);
        let set = |_| {
            ByteSet::new(
                &random.bytes(40).iter().map(|byte| byte >> (round % 2)).collect::<Vec<_>>(),
            )
        };
        let sets: Vec<_> = (0..round % 9).map(set).collect();
        let rows = sets.iter().flat_map(|set| {
            input.chunks(64).map(|block| mask_of(block, |byte| set.contains(byte)))
        });
        let expected: Vec<_> = rows.chain([7]).collect();
        for backend in backends() {
            let mut out = vec![7; expected.len()];
            backend.match_sets(&sets, &input, &mut out).unwrap();
            assert_eq!(out, expected);
            let too_short = out.len().checked_sub(2).map(|length| &mut out[..length]);
            assert!(too_short.is_none_or(|out| backend.match_sets(&sets, &input, out).is_err()));
        }
    }
}

#[test]
fn quotes_and_escapes_carry_from_call_to_call() {
    let mut random = Random::new(8);
    for round in 0..200 {
        let marks: Vec<u8> = (0..640).map(|_| (random.below(100) < round / 2 + 1).into()).collect();
        let (mut is_inside, mut is_escaped) = (false, false);
        let step = |&mark: &u8| {
            let was_escaped = std::mem::take(&mut is_escaped);
            (is_inside, is_escaped) = (is_inside ^ (mark == 1), mark == 1 && !was_escaped);
            u8::from(is_inside) | u8::from(was_escaped && mark == 0) << 1
        };
        let expected: Vec<_> = marks.iter().map(step).collect();
        let masks = |bytes: &[u8], bit: u8| {
            bytes.chunks(64).map(|block| mask_of(block, |byte| byte & bit != 0)).collect::<Vec<_>>()
        };
        for (mark, bit) in
            [(lime_simd::mark_quoted as fn(&mut [u64], &mut bool), 1), (lime_simd::mark_escaped, 2)]
        {
            let (mut found, mut carry) = (masks(&marks, 1), false);
            found.chunks_mut(3).for_each(|part| mark(part, &mut carry));
            assert_eq!(found, masks(&expected, bit));
        }
    }
}
