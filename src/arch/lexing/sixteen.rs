//! Sixteen bytes as one value. x86-64 always has registers for that, and has few of any other kind.

pub(crate) use chosen::Sixteen;

/// The 16 bytes from `start` on. `get` would take two comparisons.
#[inline(always)]
pub(crate) fn sixteen_at(text: &[u8], start: usize) -> Option<&[u8; 16]> {
    // SAFETY: 15 more bytes follow that one.
    (start < text.len().saturating_sub(15)).then(|| unsafe { &*text.as_ptr().add(start).cast() })
}

#[cfg(target_arch = "x86_64")]
mod chosen {
    use std::arch::x86_64::*;

    #[derive(Clone, Copy)]
    pub(crate) struct Sixteen(__m128i);

    #[inline(always)]
    fn load(bytes: &[u8; 16]) -> __m128i {
        // SAFETY: SSE2 is part of x86-64, and it reads these bytes.
        unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) }
    }

    impl Sixteen {
        #[inline(always)]
        pub fn masked(bytes: &[u8; 16], mask: &[u8; 16]) -> Self {
            // SAFETY: SSE2 is part of x86-64.
            Self(unsafe { _mm_and_si128(load(bytes), load(mask)) })
        }

        #[inline(always)]
        pub fn is(self, bytes: &[u8; 16]) -> bool {
            // SAFETY: as above.
            unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, load(bytes))) == 0xFFFF }
        }

        /// The first byte is the lowest.
        #[inline(always)]
        pub fn number(self) -> u128 {
            // SAFETY: both types are 16 bytes of plain data.
            unsafe { std::mem::transmute::<__m128i, u128>(self.0) }
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod chosen {
    #[derive(Clone, Copy)]
    pub(crate) struct Sixteen(u128);

    impl Sixteen {
        #[inline(always)]
        pub fn masked(bytes: &[u8; 16], mask: &[u8; 16]) -> Self {
            Self(u128::from_le_bytes(*bytes) & u128::from_le_bytes(*mask))
        }

        #[inline(always)]
        pub fn is(self, bytes: &[u8; 16]) -> bool {
            self.0 == u128::from_le_bytes(*bytes)
        }

        #[inline(always)]
        pub fn number(self) -> u128 {
            self.0
        }
    }
}
