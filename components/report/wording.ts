const monthName = new Intl.DateTimeFormat('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });
const points = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

export const nameOfMonth = (month: string) => monthName.format(new Date(month));

export const describePoints = (difference: number) => `${points.format(difference)} pt`;

export const HOW_COUNTED =
  'Months are cut in UTC, and maintenance is left out. Times are means over critical incidents, and changes are against the month before.';
