import { Command } from 'commander';

import { readRequest } from '../core/configure/cell';
import { addSize } from './size';

function size(args: string) {
  const [stdout, stderr] = [process.stdout, process.stderr].map(stream =>
    jest.spyOn(stream, 'write').mockReturnValue(true)
  );
  const program = new Command().exitOverride();
  addSize(program);
  program.parse(['size', ...args.split(' ')], { from: 'user' });
  return {
    cell: `${stdout.mock.calls[0]}`,
    reasons: `${stderr.mock.calls[0]}`
  };
}

afterEach(() => jest.restoreAllMocks());

it('prints the cell, and the reasons apart from it', () => {
  const { cell, reasons } = size(
    '--instance-type m5.xlarge --nodes 3 --deploy-mode cluster --driver-memory 6000M --share all --fixed'
  );
  expect(cell).toMatch(/^%%configure -f\n/);
  expect(readRequest(cell)).toMatchObject({
    driverMemory: '6000M',
    executorCores: 2,
    numExecutors: 5
  });
  expect(reasons).toMatch(/^Driver memory +6000M +Pinned/m);
});

it.each([
  ['--nodes 3', /together/],
  ['--instance-type c9z.large --nodes 3', /--vcpus and --yarn-memory/],
  [
    '--instance-type m5.xlarge --nodes 3 --driver-memory 20g',
    /primary node can spare 12G.*nearest/
  ]
])('refuses %s', (args, message) => {
  expect(() => size(args)).toThrow(message);
});
