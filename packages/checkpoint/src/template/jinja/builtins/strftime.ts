const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const SHORTHANDS: Record<string, string> = { F: '%Y-%m-%d', T: '%H:%M:%S', R: '%H:%M', D: '%m/%d/%y' };
const DAY_MS = 86_400_000;

/** Python's `strftime` in English, for a local time that names no zone. `%-d` drops the padding. */
export function strftime(format: string, date: Date): string {
  const [year, month, day, hour] = [date.getFullYear(), date.getMonth(), date.getDate(), date.getHours()];
  const digits = (value: number, width = 2, fill = '0') => String(value).padStart(width, fill);
  const fields: Record<string, string | undefined> = {
    Y: digits(year),
    y: digits(year % 100),
    m: digits(month + 1),
    B: MONTHS[month],
    b: MONTHS[month]?.slice(0, 3),
    d: digits(day),
    e: digits(day, 2, ' '),
    j: digits((Date.UTC(year, month, day) - Date.UTC(year, 0, 0)) / DAY_MS, 3),
    A: DAYS[date.getDay()],
    a: DAYS[date.getDay()]?.slice(0, 3),
    w: digits(date.getDay(), 1),
    H: digits(hour),
    I: digits(hour % 12 || 12),
    p: hour < 12 ? 'AM' : 'PM',
    M: digits(date.getMinutes()),
    S: digits(date.getSeconds()),
    z: '',
    Z: '',
    '%': '%',
  };
  return format
    .replace(/%(.)/g, (whole, letter) => SHORTHANDS[letter] ?? whole)
    .replace(
      /%(-?)(.)/g,
      (whole, bare, letter) => (bare ? fields[letter]?.replace(/^[0 ]+(?=.)/, '') : fields[letter]) ?? whole,
    );
}
