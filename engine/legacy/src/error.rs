//! Why a model was refused.

use std::fmt::Display;

use chicane_data::printable;

/// The place and the cause of a fault, in words that are safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) fn fault(cause: impl Display) -> Error {
    Error(printable(&cause.to_string()))
}

/// Returns an error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::fault(format_args!($($cause)+)));
        }
    };
}
pub(crate) use ensure;

/// Puts a fault's place before its cause.
pub(crate) fn at(place: impl Display) -> impl FnOnce(Error) -> Error {
    move |Error(cause)| fault(format_args!("{place}: {cause}"))
}

/// An index from a file, once it is known to be among the `count` things that it names.
pub(crate) fn index(index: usize, count: usize, what: &str) -> Result<usize> {
    ensure!(index < count, "{what} {index} is used, but there are only {count}");
    Ok(index)
}
