//! Pages and searches without a browser.

pub fn run_helper_if_asked() -> Option<std::process::ExitCode> {
    None // PLACEHOLDER(web)
}
