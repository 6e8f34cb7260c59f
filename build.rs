//! Link settings of the shared library.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The threads of a freed context may still be winding down when a host unloads the library.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    }
}
