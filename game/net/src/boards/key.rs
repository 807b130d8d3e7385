//! A driver's Ed25519 key. A lap is signed, so no server learns a secret that another would accept.

use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};

/// The request header that has the public key, in hex.
pub const KEY_HEADER: &str = "chicane-key";
/// The request header that has the signature, in hex.
pub const SIGNATURE_HEADER: &str = "chicane-signature";

/// The secret that a driver's name belongs to.
#[derive(Clone)]
pub struct DriverKey(SigningKey);

/// What a server knows a driver by. It shows as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    hex::decode_to_slice(text.trim(), &mut bytes).ok().map(|()| bytes)
}

impl DriverKey {
    /// A new one, from the system's randomness.
    pub fn generate() -> Self {
        Self(SigningKey::from_bytes(&renetcode2::generate_random_bytes()))
    }

    /// From 64 hex digits.
    pub fn from_secret(text: &str) -> Option<Self> {
        Some(Self(SigningKey::from_bytes(&from_hex(text)?)))
    }

    /// As 64 hex digits.
    pub fn secret(&self) -> String {
        hex::encode(self.0.as_bytes())
    }

    /// Its public half.
    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    /// The signature of a request's body, in hex.
    pub fn sign(&self, body: &[u8]) -> String {
        hex::encode(self.0.sign(body).to_bytes())
    }
}

impl PublicKey {
    /// From 64 hex digits.
    pub fn from_hex(text: &str) -> Option<Self> {
        from_hex(text).map(Self)
    }

    /// Whether `signature`, in hex, is this key's for `body`.
    pub fn has_signed(self, body: &[u8], signature: &str) -> bool {
        let parts = VerifyingKey::from_bytes(&self.0).ok().zip(from_hex(signature));
        parts.is_some_and(|(key, it)| key.verify_strict(body, &Signature::from_bytes(&it)).is_ok())
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&hex::encode(self.0))
    }
}
