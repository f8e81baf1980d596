//! The `sim` program.

fn main() -> std::process::ExitCode {
    sim::Sim::new().main()
}
