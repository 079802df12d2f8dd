import { isSwitchedOn, METADATA_KEY, withSwitch } from './metadata';

test('opens what version 1 saved', () => {
  const saved = JSON.parse('{"emr_spark": {"version": 1, "runAsStep": true}}');
  expect(isSwitchedOn(saved[METADATA_KEY])).toBe(true);
  expect(withSwitch(undefined, true)).toEqual(saved.emr_spark);
});

test("keeps a later version's number and fields", () => {
  const later = { version: 2, runAsStep: true, more: [1] };
  expect(withSwitch(later, false)).toEqual({ ...later, runAsStep: false });
});

test.each([undefined, null, true, 'on', [], { runAsStep: 'false' }])(
  'reads %j as off',
  value => expect(isSwitchedOn(value)).toBe(false)
);
