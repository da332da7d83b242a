//! Seeded random choices.

pub struct Random(rand_mt::Mt);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(rand_mt::Mt::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.below(256) as u8).collect()
    }
}
