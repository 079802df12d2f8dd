import {
  formatDuration,
  HOUR,
  MINUTE,
  parseLivyDuration,
  parseTypedDuration,
  toLivyDuration
} from './duration';

it.each([
  ['1h', HOUR],
  [' 90MIN ', 90 * MINUTE],
  ['3600', 3600],
  ['1.5h', undefined],
  ['8 h', undefined]
])('reads %j as Livy does', (text, expected) => {
  expect(parseLivyDuration(text)).toBe(expected);
});

it.each([
  ['8h', 8 * HOUR],
  [' 8\u00a0Hours', 8 * HOUR],
  ['1,5 h', 90 * MINUTE],
  ['1h 30m', 90 * MINUTE],
  ['8', undefined],
  ['1h 30', undefined],
  ['-1h', undefined],
  ['1,500 s', undefined],
  ['2 moons 1h', undefined],
  ['', undefined]
])('reads %j as typed', (text, expected) => {
  expect(parseTypedDuration(text)).toBe(expected);
});

it('writes what Livy reads back', () => {
  const durations = [8 * HOUR, 90 * MINUTE, 61_000];
  expect(durations.map(toLivyDuration)).toEqual(['8h', '90m', '61s']);
});

it('never rounds time up', () => {
  expect(
    [-5, 59_999, 599_999, HOUR - 1, 65 * MINUTE].map(formatDuration)
  ).toEqual(['0 s', '59 s', '9 min 59 s', '59 min', '1 h 5 min']);
});
