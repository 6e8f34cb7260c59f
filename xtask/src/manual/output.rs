//! Whether a program printed what a page shows.

use anyhow::{Result, ensure};

use crate::markdown::Block;

pub fn check(block: &Block, printed: &str) -> Result<()> {
    let is_shown = block.output.as_ref().is_none_or(|shown| matches(shown, printed));
    ensure!(is_shown, "the page shows other output than this:\n{printed}");
    Ok(())
}

/// `…` stands for any words. Spacing does not count, and neither does a decimal's last digit, in
/// which SIMD levels can differ.
fn matches(shown: &str, printed: &str) -> bool {
    fn rest_matches(shown: &[&str], printed: &[&str]) -> bool {
        match (shown, printed) {
            ([], _) => printed.is_empty(),
            (["…", shown @ ..], _) => {
                (0..=printed.len()).any(|at| rest_matches(shown, &printed[at..]))
            }
            ([own, shown @ ..], [other, printed @ ..]) => {
                (own == other || is_close(own, other)) && rest_matches(shown, printed)
            }
            _ => false,
        }
    }
    let words = |text| Vec::from_iter(str::split_whitespace(text));
    rest_matches(&words(shown), &words(printed))
}

fn is_close(shown: &str, printed: &str) -> bool {
    // Its digits as a whole number, their count after the point, and what follows them.
    fn decimal(word: &str) -> Option<(i64, usize, &str)> {
        let (whole, rest) = word.split_once('.')?;
        let places = rest.bytes().take_while(u8::is_ascii_digit).count();
        let digits = format!("{whole}{}", &rest[..places]).parse().ok()?;
        (places > 0).then_some((digits, places, &rest[places..]))
    }
    decimal(shown)
        .zip(decimal(printed))
        .is_some_and(|(a, b)| a.0.abs_diff(b.0) <= 1 && (a.1, a.2) == (b.1, b.2))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn only_spacing_gaps_and_last_digits_are_free() {
        assert!(matches("p = 0.041) …\n5.169e-4", "p =  0.042)\nand more 5.170e-4"));
        for (shown, printed) in [
            ("0.041", "0.043"),
            ("0.041", "-0.041"),
            ("5.169e-4", "5.169e-3"),
            ("12 events.", "13 events."),
            ("of 12.", "of 13."),
            ("a b", "a b c"),
            ("a … c", "a b"),
        ] {
            assert!(!matches(shown, printed), "{shown} and {printed}");
        }
    }
}
