//! A colour as people write it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A colour such as "#e8412c".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Paint(pub [u8; 3]);

impl TryFrom<String> for Paint {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16) {
            Ok(value) if is_hex => {
                let [_, red, green, blue] = value.to_be_bytes();
                Ok(Self([red, green, blue]))
            }
            _ => Err("a colour is six hex digits, such as \"#e8412c\""),
        }
    }
}

impl From<Paint> for String {
    fn from(Paint([red, green, blue]): Paint) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
