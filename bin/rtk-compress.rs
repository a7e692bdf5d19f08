fn main() -> std::process::ExitCode {
    ctxkit::cli::rtk_compress()
}
