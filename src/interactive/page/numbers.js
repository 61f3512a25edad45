/** @param {string} digits */
export const grouped = (digits) => BigInt(digits).toLocaleString("en-US");

/**
 * Short enough for a bar.
 * @param {string} digits of a number from 0 up
 */
export function brief(digits) {
  if (digits.length <= 9) return grouped(digits);
  return `${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`;
}
