//! Chicane, the program.

fn main() -> std::process::ExitCode {
    chicane::run()
}
