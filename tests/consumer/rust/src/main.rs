#![forbid(unsafe_code)]

fn main() {
    assert_eq!(lime_simd::ByteSet::new(b"ab").span(b"abc"), 2);
    println!("linked lime-simd {}", lime_simd::VERSION);
}
