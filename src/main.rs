//! The command `knightsat`.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
