//! Dates in the minute of the row before, of which only the seconds need reading.

use super::unit::{NANOSECOND, PLAUSIBLE_EPOCH};

/// The bytes of `2024-01-31T09:30:`.
const HEAD: usize = 17;

/// The last minute that was parsed whole, with what follows its seconds, such as a zone.
#[derive(Default)]
pub struct Minute {
    head: [u8; HEAD],
    tail: Vec<u8>,
    start: i128,
}

/// What stands before the seconds, their value, and what stands after them.
#[inline(always)]
fn split(text: &str) -> Option<(&[u8; HEAD], i128, &[u8])> {
    let (head @ [.., b':', _, _, b':'], rest) = text.as_bytes().split_first_chunk::<HEAD>()? else {
        return None;
    };
    let &[tens @ b'0'..=b'5', ones @ b'0'..=b'9', ref rest @ ..] = rest else { return None };
    let (mut nanoseconds, mut digits) = (i64::from(10 * (tens - b'0') + ones - b'0'), 0);
    let tail = match rest {
        [b'.', fraction @ ..] => {
            for digit in fraction.iter().take(9).take_while(|digit| digit.is_ascii_digit()) {
                (nanoseconds, digits) = (10 * nanoseconds + i64::from(digit - b'0'), digits + 1);
            }
            (digits > 0).then(|| &fraction[digits..])?
        }
        _ => rest,
    };
    const TENS: [i64; 10] =
        [1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 1];
    Some((head, i128::from(nanoseconds * TENS[digits]) * NANOSECOND, tail))
}

impl Minute {
    #[inline(always)]
    pub fn read(&self, text: &str) -> Option<i128> {
        let (head, seconds, tail) = split(text)?;
        (*head == self.head && tail.iter().eq(&self.tail)).then(|| self.start + seconds)
    }

    /// Takes in a date and its time.
    pub fn keep(&mut self, text: &str, time: i128) {
        // Until the 1970s, some clocks changed within a minute.
        if let Some((head, seconds, tail)) = split(text)
            && time > PLAUSIBLE_EPOCH.start
            && !tail.starts_with(b",")
        {
            (self.head, self.start) = (*head, time - seconds);
            tail.clone_into(&mut self.tail);
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::input::calendar::instant;

    #[test]
    fn a_date_is_read_as_jiff_reads_it_or_not_at_all() {
        let minutes = ["2024-02-29T23:59:", "2024-02-29 23:59:", "2024-02-29T23:58:"];
        let seconds = ["00", "07", "59", "60", "5", "5x", "59.", "59.5", "01,5", "01.000000007"];
        let tails = ["Z", "+01:00", "-01:00", "1Z", "", "Z "];
        let dates = minutes
            .map(|minute| seconds.map(|own| tails.map(|tail| format!("{minute}{own}{tail}"))));
        let dates = dates.as_flattened().as_flattened();
        let (parse, mut hits) = (|text: &str| text.parse::<Timestamp>().ok().map(instant), 0);
        for (first, time) in dates.iter().filter_map(|text| Some((text, parse(text)?))) {
            let mut minute = Minute::default();
            minute.keep(first, time);
            for (text, found) in dates.iter().filter_map(|text| Some((text, minute.read(text)?))) {
                assert_eq!(Some(found), parse(text), "{text} after {first}");
                hits += 1;
            }
        }
        assert!(hits > 200, "{hits}");
    }
}
