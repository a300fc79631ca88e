//! Decodes the data that ISS packs into base64 arguments.
//!
//! There are three kinds: a set of bits (the allowed pairs of `Pair`, or the targets of
//! `Replicate`), the text of a regular expression, and a nondeterministic finite automaton
//! ([`Nfa`]). Damaged data gives an error message.

use std::collections::BTreeSet;

use base64::{
    Engine,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

const DAMAGED: &str = "its packed data is damaged";

/// The positions of the bits that are set. Each base64 character holds six bits, lowest first.
pub fn bit_set(text: &str) -> Result<BTreeSet<usize>, String> {
    let alphabet = base64::alphabet::URL_SAFE.as_str();
    let mut positions = BTreeSet::new();
    for (index, symbol) in text.chars().enumerate() {
        let sextet = alphabet.find(symbol).ok_or(DAMAGED)?;
        for bit in 0..6 {
            if sextet >> bit & 1 == 1 {
                positions.insert(6 * index + bit);
            }
        }
    }
    Ok(positions)
}

pub fn pattern(text: &str) -> Result<String, String> {
    // Older links escape the pattern instead.
    let bytes = if text.contains('%') {
        percent_encoding::percent_decode_str(text).collect()
    } else {
        bytes(text)?
    };
    Ok(String::from_utf8_lossy(&bytes).split_whitespace().collect())
}

/// Like ISS, this takes any padding, and ignores the spare bits of the last character.
fn bytes(text: &str) -> Result<Vec<u8>, String> {
    let engine = GeneralPurpose::new(
        &base64::alphabet::URL_SAFE,
        NO_PAD.with_decode_allow_trailing_bits(true),
    );
    engine.decode(text.trim_end_matches('=')).map_err(|_| DAMAGED.to_owned())
}

#[derive(Default)]
pub struct Nfa {
    /// The number of start states. They are the states numbered from 0.
    pub start_count: usize,
    pub accepting: BTreeSet<usize>,
    /// For each state, its pairs of a symbol and a target state. Symbol k is the k-th digit,
    /// counted from 0. The symbol after the last digit is the break between two segments.
    transitions: Vec<Vec<(usize, usize)>>,
}

impl Nfa {
    pub fn unpack(text: &str) -> Result<Self, String> {
        let bytes = bytes(text)?;
        let mut bits = Bits { bytes: &bytes, at: 0 };
        // No text at all is the automaton that accepts nothing.
        if bytes.is_empty() {
            Ok(Self::default())
        } else {
            Self::read(&mut bits).ok_or_else(|| DAMAGED.to_owned())
        }
    }

    /// Reads a header with the widths of the fields and the start and accepting states, and then
    /// each state's transitions. These are either a bit mask of symbols with a target for each, or
    /// a counted list of pairs.
    fn read(bits: &mut Bits<'_>) -> Option<Self> {
        let is_masked = match bits.take(2)? {
            0 => false,
            1 => true,
            _ => return None,
        };
        let state_width = bits.take(4)? + 1;
        let symbol_count = bits.take(4)? + 1;
        let symbol_width = (usize::BITS - (symbol_count - 1).leading_zeros()) as usize;
        let start_count = bits.take(state_width)?;
        let others_accepting = bits.take(state_width)?;
        let mut accepting = BTreeSet::from_iter(start_count..start_count + others_accepting);
        accepting.extend(bits.mask(start_count)?);
        let head_width = if is_masked { symbol_count } else { bits.take(4)? };
        let mut transitions = Vec::new();
        while head_width > 0 && bits.left() >= head_width {
            let mut own = Vec::new();
            if is_masked {
                for symbol in bits.mask(head_width)? {
                    let target = bits.take(state_width)?;
                    own.push((symbol, target));
                }
            } else {
                let count = bits.take(head_width)?;
                for _ in 0..count {
                    let symbol = bits.take(symbol_width)?;
                    let target = bits.take(state_width)?;
                    own.push((symbol, target));
                }
            }
            transitions.push(own);
        }
        Some(Self { start_count, accepting, transitions })
    }

    /// The states that may follow this state on this symbol.
    pub fn targets(&self, state: usize, symbol: usize) -> impl Iterator<Item = usize> {
        let transitions = self.transitions.get(state).into_iter().flatten();
        transitions.filter(move |&&(own, _)| own == symbol).map(|&(_, target)| target)
    }
}

/// A reader of bit fields, which takes each byte from its highest bit down.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn left(&self) -> usize {
        8 * self.bytes.len() - self.at
    }

    /// Reads a number of `width` bits, if so many are left.
    fn take(&mut self, width: usize) -> Option<usize> {
        if width > self.left() {
            return None;
        }
        let mut value = 0;
        for _ in 0..width {
            let bit = self.bytes[self.at / 8] >> (7 - self.at % 8) & 1;
            value = 2 * value + usize::from(bit);
            self.at += 1;
        }
        Some(value)
    }

    /// Reads a number of `width` bits, and returns the positions of its set bits. The lowest bit is
    /// position 0.
    fn mask(&mut self, width: usize) -> Option<Vec<usize>> {
        let bits: Vec<usize> = (0..width).map(|_| self.take(1)).collect::<Option<_>>()?;
        Some((0..width).filter(|place| bits[width - 1 - place] == 1).collect())
    }
}
