//! Forward error correction. Each batch travels with the XOR of the two before it, so two losses in
//! a row cost 100 ms and not a round trip, for one batch's bytes more.

use crate::message::{Batch, encode};

pub(crate) fn of([first, second]: [&Batch; 2]) -> Vec<u8> {
    xor(encode(first), &encode(second))
}

/// The other batch of the pair.
pub(crate) fn recover(parity: &[u8], known: &Batch) -> Option<Batch> {
    postcard::from_bytes(&xor(encode(known), parity)).ok()
}

/// The shorter is padded with zeros.
fn xor(mut bytes: Vec<u8>, other: &[u8]) -> Vec<u8> {
    bytes.resize(bytes.len().max(other.len()), 0);
    bytes.iter_mut().zip(other).for_each(|(byte, other)| *byte ^= other);
    bytes
}
