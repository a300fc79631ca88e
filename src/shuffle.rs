//! Shuffles a slice in place with the Fisher–Yates method. The order depends only on the random
//! generator, so the same seed gives the same puzzle.

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

pub fn shuffle<T>(items: &mut [T], random: &mut ChaCha8Rng) {
    for last in 1..items.len() {
        items.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
    }
}
