import { execFileSync } from 'node:child_process';

import fc from 'fast-check';

import { notebookOf } from '../../fixtures/notebook';
import { convert } from '.';

const JUDGE = `
import json, sys, textwrap, warnings
warnings.simplefilter("ignore")
def compiles(source):
    try:
        return bool(compile(textwrap.dedent(source), "cell", "exec"))
    except (SyntaxError, ValueError):
        return False
print(json.dumps([compiles(source) for source in json.load(sys.stdin.buffer)]))
`;

/** CPython's verdict on each source, dedented as sparkmagic does. */
function compiles(sources: string[]): boolean[] {
  const input = JSON.stringify(sources);
  return JSON.parse(
    execFileSync('python3', ['-c', JUDGE], { input }).toString()
  );
}

const ATOMS = [
  'a',
  'spark',
  'größe',
  '1.',
  '0x1F',
  '1e3',
  'None',
  '...',
  '"%sql"',
  "'#\\\\'",
  "r'\\d'",
  'b"a"',
  'f"{a!r:>{b}} {{"',
  'f"{a:=^9}"',
  '"""\n%%sql\n  \n!ls\n"""',
  '"東京" \'😀\''
];
const EXPRESSIONS = [
  '(E)',
  'E + E',
  '(E\n% E)',
  '(E\n!= E)',
  'E \\\n  % E',
  'f(E, k=E, *a)',
  '[E for *a, b in E if E]',
  '{E: E}',
  '(E).b[E:]',
  '(lambda a, /, b=E: E)',
  '(E if E else E)',
  '(a := E)',
  '(E,  # why\n)'
];
const SIMPLE = [
  'E',
  'E, E',
  'a = E',
  'a: int = E',
  'a += E',
  'a, *b = E',
  'a = E; E;',
  'print(E)',
  'print = E',
  'import os.path as p',
  'from os import (a as b,)',
  'del a',
  'assert E, E',
  'E  # a \\',
  'sc.list_packages(\n)',
  'a = sc.list_packages()'
];
const COMPOUND = [
  'if E:B\nelif E:B\nelse:B',
  'for a in *b, E:B\n\tbreak',
  'while E:B',
  'with (\n\ta as b,\n\tE as c,\n):B\n\tb = c\n\tc = b',
  'with (a).b() as c:B',
  'try:B\nexcept (A, C) as e:B\nfinally:B',
  'with E as (a, b), E as c.d:B',
  '@a[0].b\ndef f(a, *, b=E):B\n\tyield',
  'async def f():B\n\tawait a',
  'class A(C, k=1):B',
  'match a, b:\n\tcase [] | {}: pass'
];

/** Fills each `E` of a form with an expression, and each `B` with a block. */
function filled(forms: string[], tie: (key: string) => fc.Arbitrary<unknown>) {
  const holes = { E: tie('expression'), B: tie('block') };
  return fc
    .constantFrom(...forms)
    .chain(form =>
      fc
        .tuple(
          ...form
            .split(/\b([EB])\b/)
            .map(part => holes[part as 'E'] ?? fc.constant(part))
        )
        .map(parts => parts.join(''))
    );
}

const small = { maxDepth: 2, depthSize: 'xsmall' } as const;
const { statement } = fc.letrec(tie => ({
  expression: fc.oneof(
    small,
    fc.constantFrom(...ATOMS),
    filled(EXPRESSIONS, tie)
  ),
  statement: fc.oneof(small, filled(SIMPLE, tie), filled(COMPOUND, tie)),
  block: tie('statement').map(code => `\n${code}`.replaceAll('\n', '\n\t'))
}));

const python = fc
  .tuple(
    fc.constantFrom(
      '',
      '',
      '\n',
      '# note\n',
      'from __future__ import annotations\n',
      'global z\nz = 1\n'
    ),
    fc.array(statement, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('', '', '  '),
    fc.constantFrom('    ', '  ', '\t')
  )
  .map(([start, statements, margin, indent]) =>
    (start + statements.join('\n'))
      .replaceAll('\t', indent)
      .replace(/^/gm, margin)
  );

const sql = fc
  .array(
    fc.constantFrom(
      'select',
      ' ',
      '\n',
      '"',
      '"""',
      "'",
      '\\',
      '\\d',
      '`',
      '--',
      '{a}',
      'é'
    )
  )
  .map(parts => `%%sql\nselect ${parts.join('')}`);

describe("with CPython's compile() as the judge", () => {
  it('never blocks a valid notebook, and its script compiles', () => {
    const cells = fc.sample(python, { seed: 1, numRuns: 600 });
    const verdicts = compiles(cells);
    const valid = cells.filter((_, index) => verdicts[index]);
    expect(valid.length).toBeGreaterThan(400);

    const cell = fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...valid) },
      fc.constantFrom(...valid).map(code => `%%spark\n${code}`),
      sql
    );
    const notebooks = fc.sample(fc.array(cell, { maxLength: 6 }), {
      seed: 2,
      numRuns: 250
    });
    const scripts = notebooks.map(sources => {
      const { script, findings } = convert(notebookOf(...sources));
      const errors = findings.filter(({ severity }) => severity === 'error');
      expect(
        errors.map(error => [sources[error.cell!], error.message])
      ).toEqual([]);
      return script;
    });
    const compiled = compiles(scripts);
    expect(scripts.filter((_, index) => !compiled[index])).toEqual([]);
  });

  it('blocks what the grammar alone would let through', () => {
    const broken = [
      'print "a"',
      'print a',
      'x = 1\n  y = 2',
      'if a:\n    b\n  c',
      '  if a:\n  b',
      'if a:\n\tb\n        c',
      'if a:\n    b\n  else:\n    c',
      'try:\n  a\nexcept A, e:\n  b',
      'try:\n  a',
      'raise A, "b"',
      'a <> b',
      'a = 0777',
      'a = "b',
      'a = "',
      'a = """b"',
      'a = ‘b’',
      'a\u00a0= 1',
      'a\0',
      'return 1',
      'yield a',
      'await a',
      'break',
      'def f():\n  from a import *',
      'f() = 1',
      'f(a=1, b)',
      'f(a=1, a=2)',
      'def f(a=1, b): pass',
      'a = "C:\\Users"',
      'if a: pass\nelif: pass',
      'a = class'
    ];
    expect(compiles(broken)).not.toContain(true);
    expect(
      broken.filter(
        source => convert(notebookOf(source)).findings[0].rule !== 'syntax'
      )
    ).toEqual([]);
  });
});
