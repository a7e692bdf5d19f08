fn main() -> std::process::ExitCode {
    ctxkit::cli::jiyi_index()
}
