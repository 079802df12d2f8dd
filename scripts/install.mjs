// Runs `npm ci` unless node_modules already matches the lock file.
// It is plain JavaScript because it must work before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Node ${process.version} is too old: install 20.19 or later.`);
  process.exit(1);
}

const packagesIn = file =>
  existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
const installed = packagesIn('node_modules/.package-lock.json');
const isCurrent = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) =>
    path === '' || optional || installed[path]?.version === version
);

if (!isCurrent) {
  // `prepare` calls this file, also within a global install from a git URL.
  const flags = [
    '--ignore-scripts',
    '--global=false',
    '--no-audit',
    '--no-fund'
  ];
  const { status } = spawnSync('npm', ['ci', ...flags], {
    stdio: 'inherit'
  });
  process.exit(status ?? 1);
}
