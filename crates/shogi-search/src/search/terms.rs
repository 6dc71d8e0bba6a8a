//! What margins and reductions are summed from.

/// Reductions are counted in fractions of a ply.
pub(super) const WHOLE_PLY: i32 = 1024;

/// A term of a sum that counts only on some condition.
#[inline(always)]
pub(super) fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// 1024 times the natural logarithm, level beyond 255. Integer arithmetic makes it the same on
/// every platform.
#[inline(always)]
pub(super) fn logarithm(number: i32) -> i32 {
    const TABLE: [u16; 256] = {
        let (mut table, mut sum, mut next) = ([0; 256], 0, 2);
        while next < table.len() {
            // ln(n) - ln(n - 1) is very nearly 1 / (n - 1/2).
            sum += (2 << 20) / (2 * next - 1);
            table[next] = (sum >> 10) as u16 + 40;
            next += 1;
        }
        table
    };
    TABLE[number.clamp(0, 255) as usize].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_within_two_per_cent() {
        assert_eq!([logarithm(0), logarithm(1), logarithm(600)], [0, 0, logarithm(255)]);
        for number in 2..256 {
            let error = f64::from(logarithm(number)) / (1024.0 * f64::from(number).ln()) - 1.0;
            assert!(error.abs() < 0.02, "{number}");
        }
    }
}
