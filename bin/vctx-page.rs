fn main() -> std::process::ExitCode {
    ctxkit::cli::vctx_page()
}
