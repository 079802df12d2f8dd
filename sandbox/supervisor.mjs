// Runs a command, and ends it with all its descendants when stdin closes.
// That happens however the parent ends, even by SIGKILL. A process group would
// not do, because YARN's containers and Jupyter's kernels each start their own.
import { execFileSync, spawn } from 'node:child_process';

const GRACE_MS = 10_000;

const [command, ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit'] });
const family = new Set([child.pid]);

function findDescendants() {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], {
    encoding: 'utf8'
  });
  const rows = table.split('\n').map(row => row.trim().split(/\s+/));
  // A set's iterator also visits what is added on the way.
  for (const member of family) {
    for (const [pid, parent] of rows) {
      if (Number(parent) === member) {
        family.add(Number(pid));
      }
    }
  }
}

function killFamily() {
  findDescendants();
  for (const pid of family) {
    try {
      process.kill(pid, 'SIGKILL');
    } catch {
      // It has already ended.
    }
  }
}

process.stdin.resume().on('end', () => {
  findDescendants();
  child.kill('SIGTERM');
  setTimeout(killFamily, GRACE_MS);
});
child.on('exit', code => {
  killFamily();
  process.exit(code ?? 1);
});
