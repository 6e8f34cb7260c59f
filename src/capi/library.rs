//! The library itself: its version, and what the machine can hold.

use std::ffi::c_char;

use super::error::{cadlag_error, guard};
use super::pointers::text;
use crate::error::ensure;
use crate::{Error, Result, memory};

/// The library's version, as `major.minor.patch`.
#[unsafe(no_mangle)]
pub extern "C" fn cadlag_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Fails unless this library can serve a program that was written for version `wanted`. Pass
/// `CADLAG_VERSION`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cadlag_version_check(wanted: *const c_char) -> *mut cadlag_error {
    guard(|| ensure_serves(text(cadlag_version(), "")?, text(wanted, "wanted")?))
}

fn ensure_serves(own: &str, wanted: &str) -> Result<()> {
    let numbers = |version: &str| {
        let parts = version.split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
        parts
            .and_then(|parts| <[u32; 3]>::try_from(parts).ok())
            .ok_or_else(|| Error::Invalid(format!("{version:?} is not major.minor.patch")))
    };
    let (found, needed) = (numbers(own)?, numbers(wanted)?);
    let fixed = if needed[0] == 0 { 2 } else { 1 };
    ensure!(
        found[..fixed] == needed[..fixed] && found >= needed,
        "the cadlag library is version {own}, and this program needs {wanted}: install the library \
         and its binding from one release"
    );
    Ok(())
}

/// Fails if `bytes` would not fit in this machine's memory. It is for hosts that cannot recover
/// from a failed allocation of their own.
#[unsafe(no_mangle)]
pub extern "C" fn cadlag_memory_check(bytes: f64) -> *mut cadlag_error {
    guard(|| memory::ensure_fits(bytes, "the result"))
}

#[cfg(test)]
mod tests {
    use super::ensure_serves;

    #[test]
    fn a_library_serves_its_own_and_older_compatible_versions() {
        for (own, wanted) in [("0.1.0", "0.1.0"), ("0.1.10", "0.1.9"), ("1.2.0", "1.1.7")] {
            assert!(ensure_serves(own, wanted).is_ok(), "{own} for {wanted}");
        }
        for (own, wanted) in
            [("0.1.0", "0.1.1"), ("0.2.0", "0.1.0"), ("2.0.0", "1.0.0"), ("1.0.0", "1.0")]
        {
            assert!(ensure_serves(own, wanted).is_err(), "{own} for {wanted}");
        }
    }
}
