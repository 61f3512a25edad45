/** @param {string} digits */
export const grouped = (digits) => BigInt(digits).toLocaleString("en-US");

/**
 * Abbreviates a number to fit the status bar.
 * @param {string} digits of a number from 0 up
 * @param {number} mostDigits that are written out
 */
export function brief(digits, mostDigits = 9) {
  if (digits.length <= mostDigits) return grouped(digits);
  return `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}
