//! Small helpers for writing source text.

use heck::ToUpperCamelCase;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const NOTICE: &str = "Code generated from src/capi by `cargo xtask generate`. DO NOT EDIT.";

/// The name of the installed shared library, which changes when compatibility does.
pub fn soname() -> String {
    match env!("CARGO_PKG_VERSION_MAJOR") {
        "0" => format!("libcadlag.so.0.{}", env!("CARGO_PKG_VERSION_MINOR")),
        major => format!("libcadlag.so.{major}"),
    }
}

/// What a binding says, after the cause, when it cannot load the library.
pub fn remedy() -> String {
    format!(
        "Install cadlag {VERSION} from its release archive or with `cargo cinstall`. Then put the \
         folder of {} on LD_LIBRARY_PATH, or set CADLAG_LIBRARY to that file.",
        soname()
    )
}

/// Each of `lines` after `prefix`, each with its line end.
pub fn prefixed(prefix: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let each = lines.into_iter().map(|line| format!("{prefix}{}", line.as_ref()));
    each.map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub fn commas(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}

/// The name of a type or a constant in C++ and Go.
pub fn camel(name: &str) -> String {
    name.to_upper_camel_case().replace("Sigtpp", "SigTPP")
}

/// The type of a group of constants in C++ and Go, where `Error` is taken.
pub fn group_type(name: &str) -> String {
    if name == "error" { "ErrorCode".into() } else { camel(name) }
}
