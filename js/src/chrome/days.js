/** Days, written as in "2027-01-05". The day's deal changes at the player's own midnight. */

/** @param {Date} date */
export const dayOf = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");

export const today = () => dayOf(new Date());

export const msToMidnight = () => new Date().setHours(24, 0, 0, 0) - Date.now();

/** @param {string} day With no time of day, JavaScript would read it as UTC. */
export const dateOf = (day) => new Date(`${day}T12:00`);

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
export const dayWords = (day, parts) => dateOf(day).toLocaleDateString("en-GB", parts);

/** @param {string} day */
export const dailyWords = (day) =>
  day === today() ? "Today’s deal" : `Deal of ${dayWords(day, { day: "numeric", month: "short" })}`;

/**
 * The days of a month, and how many places its first week leaves empty. Weeks start on Monday.
 * @param {string} day
 * @param {number} monthsBack From the month of that day.
 */
export function monthOf(day, monthsBack) {
  const date = dateOf(day);
  const nth = (/** @type {number} */ number, later = 0) =>
    new Date(date.getFullYear(), date.getMonth() - monthsBack + later, number, 12);
  const days = Array.from({ length: nth(0, 1).getDate() }, (_, index) => dayOf(nth(index + 1)));
  return { days, blanks: (nth(1).getDay() + 6) % 7 };
}
