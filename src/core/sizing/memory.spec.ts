import {
  describeMemory,
  formatMemory,
  parseMemory,
  parseTypedMemory
} from './memory';

describe('parseMemory', () => {
  it.each([
    ['4g', 4096],
    ['4GB', 4096],
    [' 900M ', 900],
    ['2048k', 2],
    ['1t', 2 ** 20],
    ['512', 512]
  ])('reads %s', (text, mib) => expect(parseMemory(text)).toBe(mib));

  it.each(['1.5g', '20gib', '20 g', '-1g', '', 'g', '4bb'])(
    'refuses "%s", as Spark does',
    text => expect(parseMemory(text)).toBeUndefined()
  );

  it('reads a bare number as bytes where Spark does', () => {
    expect(parseMemory('2147483648', 'b')).toBe(2048);
  });
});

describe('parseTypedMemory', () => {
  it.each(['6 GB', '6g', '6GiB', '6Gi', '6.0 G', '6144\u00a0MB'])(
    'reads %s',
    text => expect(parseTypedMemory(text)).toBe(6144)
  );

  it.each(['6', '6,000M', 'six gigs'])('refuses the ambiguous %s', text =>
    expect(parseTypedMemory(text)).toBeUndefined()
  );
});

it('writes sizes exactly for Spark, and roughly for people', () => {
  expect([2048, 6000].map(formatMemory)).toEqual(['2G', '6000M']);
  expect([896, 9856, 2 ** 21].map(describeMemory)).toEqual([
    '896 MiB',
    '9.6 GiB',
    '2 TiB'
  ]);
});
