//! The `klogmask` command.

/// It takes memory in large pages and keeps it, which spares most page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    klogmask::run_command()
}
