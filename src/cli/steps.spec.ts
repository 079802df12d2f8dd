import { Command } from 'commander';

import { addSteps } from './steps';

function steps(...args: string[]): string {
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  const program = new Command();
  addSteps(program);
  program.parse(
    ['steps', 'examples/quickstart.ipynb', '-p', 'output=s3://b1/out', ...args],
    { from: 'user' }
  );
  return write.mock.calls.join('');
}

afterEach(() => jest.restoreAllMocks());

test("prints one step in the AWS CLI's shape, with the script last", () => {
  const [step, ...others] = JSON.parse(
    steps('--script-uri', 's3a://b1/etl.py')
  );
  expect(others).toEqual([]);
  expect(step).toMatchObject({
    Name: 'quickstart',
    ActionOnFailure: 'CONTINUE',
    Jar: 'command-runner.jar'
  });
  expect(step.Args.join(' ')).toMatch(
    /^spark-submit .*--deploy-mode cluster .* s3:\/\/b1\/etl\.py$/
  );
});

test('refuses a folder in place of the script', () => {
  expect(() => steps('--script-uri', 's3://b1/scripts/')).toThrow(
    'ending in .py'
  );
});
