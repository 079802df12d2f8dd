export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

const UNITS: [pattern: RegExp, milliseconds: number][] = [
  [/^us$/, 0.001],
  [/^ms$/, 1],
  [/^s(ec(ond)?s?)?$/, SECOND],
  [/^m(in(ute)?s?)?$/, MINUTE],
  [/^h((ou)?rs?)?$/, HOUR],
  [/^d(ays?)?$/, 24 * HOUR]
];

function unit(name: string): number {
  return UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? NaN;
}

/** Milliseconds as Livy reads them (ClientConf.getTimeAsMs): a bare number is ms. */
export function parseLivyDuration(text: string): number | undefined {
  const match = /^(\d+)(us|ms|s|min|m|h|d)?$/.exec(text.trim().toLowerCase());
  return match ? Number(match[1]) * unit(match[2] ?? 'ms') : undefined;
}

/** Milliseconds as people type them: `8h`, `90 min`, `1.5 hours`, `1h 30m`. A bare number is ambiguous. */
export function parseTypedDuration(text: string): number | undefined {
  let total = NaN;
  const rest = text
    .toLowerCase()
    .replace(/(\d+(?:\.\d+|,\d\d?)?)\s*([a-z]+)/g, (_, count, name) => {
      total = (total || 0) + Number(count.replace(',', '.')) * unit(name);
      return Number.isNaN(total) ? name : '';
    });
  return rest.trim() || Number.isNaN(total) ? undefined : total;
}

/** In Livy's syntax, with the largest unit that is exact. */
export function toLivyDuration(milliseconds: number): string {
  if (milliseconds % HOUR === 0) {
    return `${milliseconds / HOUR}h`;
  }
  return milliseconds % MINUTE === 0
    ? `${milliseconds / MINUTE}m`
    : `${Math.round(milliseconds / SECOND)}s`;
}

/** Such as `45 s`, `9 min 30 s`, `52 min` or `1 h 5 min`, always rounded down. */
export function formatDuration(milliseconds: number): string {
  const time = Math.max(0, milliseconds);
  const parts: [number, string][] = [
    [Math.floor(time / HOUR), 'h'],
    [Math.floor((time % HOUR) / MINUTE), 'min'],
    [time < 10 * MINUTE ? Math.floor((time % MINUTE) / SECOND) : 0, 's']
  ];
  const shown = parts.filter(([count]) => count).map(part => part.join(' '));
  return shown.join(' ') || '0 s';
}
