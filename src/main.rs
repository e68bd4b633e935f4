//! The `shiwake` program.

// The stages free and allocate large blocks in turn, and the system allocator hands each one back
// to the kernel, to be faulted in again.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    shiwake::run_command_line(std::env::args_os()).into()
}
