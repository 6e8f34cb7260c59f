//! The one error type of the library.

use std::path::{Path, PathBuf};

/// Why a call failed. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is outside what the call accepts.
    #[error("{0}")]
    Invalid(String),
    /// The request is past a stated limit, or would not fit in memory.
    #[error("{0}")]
    TooLarge(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A file is damaged, or is not of the kind that was expected.
    #[error("{0}")]
    Format(String),
    /// A back end is missing, or failed.
    #[error("{0}")]
    Backend(String),
    /// The data do not define the figure; the message says why.
    #[error("{0}")]
    Undefined(String),
    /// The context was cancelled.
    #[error("the call was cancelled")]
    Cancelled,
}

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Attaches `path` to a system error, for use with `map_err`.
    pub fn io(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    /// Says where the invalid or malformed input stands.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::Format(cause) => Self::Format(format!("{place}: {cause}")),
            other => other,
        }
    }
}

/// Returns [`Error::Invalid`], or the variant named first, unless the condition holds.
macro_rules! ensure {
    ($variant:ident: $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::$variant(format!($($message)+)));
        }
    };
    ($condition:expr, $($message:tt)+) => {
        $crate::error::ensure!(Invalid: $condition, $($message)+)
    };
}
pub(crate) use ensure;
