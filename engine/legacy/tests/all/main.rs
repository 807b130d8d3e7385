//! The converter's tests. Those that need other programs, or the public data in `../shared`, are
//! ignored unless asked for.

mod bad_input;
mod companions;
mod formats;
mod peers;
mod player;
mod samples;
mod text;
