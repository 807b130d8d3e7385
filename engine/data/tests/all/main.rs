//! What the readers share, tested from outside.

mod folder;
mod text;
