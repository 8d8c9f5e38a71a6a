//! Numbers and times as people write them.

use std::fmt::Display;

use num_bigint::BigUint;

/// A whole number with its thousands set apart.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) && !text.ends_with('-') {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 move`, `1,200 moves`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    match (number.as_str(), noun) {
        ("1", _) => format!("1 {noun}"),
        (_, "vertex") => format!("{number} vertices"),
        (_, "press" | "witness") => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

/// The decimal logarithm of a count of any size; minus infinity for 0.
pub fn log10(count: &BigUint) -> f64 {
    let shift = count.bits().saturating_sub(64);
    let top = (count >> shift).iter_u64_digits().next().unwrap_or(0);
    (top as f64).log10() + shift as f64 * std::f64::consts::LOG10_2
}

/// A count in a few characters: exact up to 30 digits, and beyond that if it is a power of two.
pub fn brief(count: &BigUint) -> String {
    if count.bits() < 100 {
        return grouped(count);
    }
    if count.count_ones() == 1 {
        return format!("2^{}", count.bits() - 1);
    }
    let log = log10(count);
    format!("about {:.3} × 10^{}", 10f64.powf(log.fract()), log.floor())
}

/// A time for people.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.0001 => "under 0.1 ms".into(),
        0.0001..0.01 => format!("{:.1} ms", seconds * 1e3),
        0.01..1.0 => format!("{:.0} ms", seconds * 1e3),
        1.0..120.0 => format!("{seconds:.1} s"),
        _ => format!("{} min {} s", seconds as u64 / 60, seconds as u64 % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(6_901_819_392u64), "6,901,819,392");
        assert_eq!(grouped(-100), "-100");
        assert_eq!((counted(1, "vertex"), counted(2, "vertex")), ("1 vertex".into(), "2 vertices".into()));
        assert_eq!(brief(&(BigUint::from(1u8) << 9_999_999u32)), "2^9999999");
        assert_eq!(brief(&(BigUint::from(10u8).pow(500) * 25u8)), "about 2.500 × 10^501");
        assert_eq!([0.0021, 0.25, 3.0, 125.0].map(duration), ["2.1 ms", "250 ms", "3.0 s", "2 min 5 s"]);
    }
}
