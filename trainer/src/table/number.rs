//! Numbers as users write them, read exactly, so that epoch nanoseconds lose nothing.

use std::fmt;

use clap::ValueEnum;

/// What groups digits, beside a point or a comma.
pub const GROUPING: [char; 4] = [' ', '\u{a0}', '\u{202f}', '\''];

/// The powers of ten that fit in an `i128`.
const TENS: [i128; 39] = {
    let (mut tens, mut power) = ([1; 39], 1);
    while power < tens.len() {
        tens[power] = 10 * tens[power - 1];
        power += 1;
    }
    tens
};

/// `digits` times ten to the `power`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exact {
    pub digits: i128,
    pub power: i32,
}

impl Exact {
    /// Reads a plain number with this decimal sign. Decimals past the 37th digit are cut off.
    #[inline(always)]
    pub fn parse(text: &str, point: u8) -> Option<Self> {
        let (is_negative, mut rest) = match text.as_bytes() {
            [b'-', rest @ ..] => (true, rest),
            [b'+', rest @ ..] => (false, rest),
            rest => (false, rest),
        };
        let mut digits = 0;
        let (whole, cut) = take_digits(&mut rest, &mut digits);
        let mut decimals = 0;
        if rest.first() == Some(&point) {
            rest = &rest[1..];
            decimals = take_digits(&mut rest, &mut digits).0;
        }
        let exponent: i16 = match rest {
            _ if whole + decimals == 0 => return None,
            [] => 0,
            [b'e' | b'E', exponent @ ..] => str::from_utf8(exponent).ok()?.parse().ok()?,
            _ => return None,
        };
        let power = i32::from(exponent).checked_add(cut)?.checked_sub(decimals)?;
        Some(Self { digits: if is_negative { -digits } else { digits }, power })
    }

    /// The shortest decimal that stands for a finite float: so 0.3 is three tenths.
    pub fn of_float(number: impl zmij::Float) -> Option<Self> {
        Self::parse(zmij::Buffer::new().format(number), b'.')
    }

    /// The number times ten to the `shift`, rounded; `None` if it does not fit.
    #[inline(always)]
    pub fn shifted(self, shift: i32) -> Option<i128> {
        let power = self.power.saturating_add(shift);
        match TENS.get(power.unsigned_abs() as usize) {
            // Two factors of 64 bits need one product, and no check.
            Some(&ten)
                if (0..=18).contains(&power)
                    && let Ok(digits) = i64::try_from(self.digits) =>
            {
                Some(i128::from(digits) * i128::from(ten as i64))
            }
            Some(&ten) if power >= 0 => self.digits.checked_mul(ten),
            Some(&ten) => Some(self.digits.saturating_add(ten / 2).div_euclid(ten)),
            None => (power < 0 || self.digits == 0).then_some(0),
        }
    }

    pub fn compare(self, other: Self) -> std::cmp::Ordering {
        let shift = -self.power.min(other.power);
        let aligned = |own: Self| own.shifted(shift).unwrap_or(own.digits.signum() * i128::MAX);
        aligned(self).cmp(&aligned(other))
    }
}

/// The value of eight digits, if they all are such: pairs, fours and eights are joined side by side.
#[inline(always)]
fn eight_digits(bytes: &[u8; 8]) -> Option<u64> {
    const EACH: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(*bytes) ^ (0x30 * EACH);
    if (digits | digits.wrapping_add(6 * EACH)) & (0xf0 * EACH) != 0 {
        return None;
    }
    let pairs = (10 * digits + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (100 * pairs + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(10_000 * (fours & 0xffff) + (fours >> 32))
}

/// Appends the leading digits of `rest`. Returns how many it took, and how many more did not fit.
#[inline(always)]
fn take_digits(rest: &mut &[u8], digits: &mut i128) -> (i32, i32) {
    // The first run fits in one register.
    let (mut run, mut taken, mut cut) = (0u64, 0, 0);
    if *digits < TENS[18] {
        while taken < 16
            && let Some(eight) = rest.first_chunk().and_then(eight_digits)
        {
            (run, taken, *rest) = (100_000_000 * run + eight, taken + 8, &rest[8..]);
        }
        while taken < 19
            && let [digit @ b'0'..=b'9', later @ ..] = *rest
        {
            (run, taken, *rest) = (10 * run + u64::from(digit - b'0'), taken + 1, later);
        }
        *digits = *digits * TENS[taken as usize] + i128::from(run);
    }
    while let [digit @ b'0'..=b'9', later @ ..] = *rest {
        if *digits < TENS[36] {
            (*digits, taken) = (10 * *digits + i128::from(digit - b'0'), taken + 1);
        } else {
            cut += 1;
        }
        *rest = later;
    }
    (taken, cut)
}

impl fmt::Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let decimals = self.power.unsigned_abs() as usize;
        match TENS.get(decimals).filter(|_| self.power <= 0) {
            Some(1) => self.digits.fmt(out),
            Some(&ten) => {
                let (sign, size) =
                    (if self.digits < 0 { "-" } else { "" }, self.digits.unsigned_abs());
                write!(out, "{sign}{}.{:0decimals$}", size / ten as u128, size % ten as u128)
            }
            None => write!(out, "{}e{}", self.digits, self.power),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

/// How the numbers of one column are written.
#[derive(Clone, Copy)]
pub struct Notation {
    point: u8,
    /// The user named the decimal sign, so the other sign can only group digits.
    has_groups: bool,
}

impl Notation {
    pub const PLAIN: Self = Self { point: b'.', has_groups: false };

    /// Without `decimal`, the sign is a comma if in one of the first values it can be nothing else.
    pub fn new<'a>(decimal: Option<Decimal>, mut samples: impl Iterator<Item = &'a str>) -> Self {
        let is_no_group = |text: &str| {
            text.split_once(',').is_some_and(|(whole, rest)| {
                Exact::parse(text, b',').is_some()
                    && (rest.len() != 3 || whole == "0" || whole.len() > 4)
            })
        };
        let has_comma =
            decimal.map_or_else(|| samples.any(is_no_group), |own| own == Decimal::Comma);
        Self { point: if has_comma { b',' } else { b'.' }, has_groups: decimal.is_some() }
    }

    pub fn has_comma(self) -> bool {
        self.point == b','
    }

    #[inline(always)]
    pub fn parse(self, text: &str) -> Option<Exact> {
        match Exact::parse(text, self.point) {
            None if self.has_groups => self.grouped(text),
            plain => plain,
        }
    }

    fn grouped(self, text: &str) -> Option<Exact> {
        let other = if self.has_comma() { '.' } else { ',' };
        Exact::parse(&text.replace(GROUPING, "").replace(other, ""), self.point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_agree_with_the_standard_parser_and_print_as_they_read() {
        let long = format!("0.{}", "123456789".repeat(9));
        for text in
            ["0", "-0.5", "+7.", ".25", "1e3", "-1.5E-7", "1700000000.000000001", &long, &long[2..]]
        {
            let printed = Exact::parse(text, b'.').unwrap().to_string();
            assert_eq!(printed.parse::<f64>(), text.parse::<f64>(), "{text}");
        }
        for text in [
            "", "-", ".", "e5", "1e", "1.2.3", "1,5", "nan", "inf", "0x10", "1234567:", "/2345678",
            "123456é", "1e99999", "1 2",
        ] {
            assert_eq!(Exact::parse(text, b'.'), None, "{text}");
        }
        let number = |text| Exact::parse(text, b'.').unwrap();
        assert_eq!(number("18446744073709551617.5").shifted(1), Some(184_467_440_737_095_516_175));
        assert!(number("1e300").compare(number("2.5")).is_gt());
        assert!(number("2.50").compare(number("25e-1")).is_eq());
    }
}
