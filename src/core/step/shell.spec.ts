import { execFileSync } from 'node:child_process';

import fc from 'fast-check';

import { pasteable } from './export';
import { command } from './shell';

const shell = (script: string) =>
  execFileSync('sh', { input: script, encoding: 'utf8' });

const tricky = fc.string({
  unit: fc.constantFrom(...'a-= \'"`$(){}[]\\\n\t#~*?!;&|<>é日')
});

test('a real shell reads every word back unchanged', () => {
  const words = fc.sample(tricky, { seed: 1, numRuns: 500 });
  const printed = shell(command(['printf', '%s\\0'], words));
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test('pasted files arrive unchanged, whatever they hold', () => {
  const text = `END_OF_FILE\nEND_OF_FILE_\n${fc.sample(tricky, { seed: 2, numRuns: 100 }).join('\n')}\n`;
  const script = pasteable({ commands: 'cat a.py\n', files: { 'a.py': text } });
  expect(shell(script)).toBe(text);
});
