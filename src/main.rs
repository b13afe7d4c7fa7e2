//! The `klogmask` command.

fn main() -> std::process::ExitCode {
    klogmask::run_command()
}
