// Compiles src/ into lib/, and bundles that as a prebuilt JupyterLab extension.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args);
  if (status !== 0) {
    console.error(`${stdout}${stderr}`);
    process.exit(1);
  }
}

/**
 * The packages that JupyterLab provides. The builder would require the newest
 * of each, so that JupyterLab 4.0 logged a warning for every one we import.
 */
function hostPackages() {
  const file = 'node_modules/@jupyterlab/core-meta/core.package.json';
  const core = JSON.parse(readFileSync(file, 'utf8'));
  // JupyterLab 4.0's copy is too old for the Python grammar, so we bundle ours.
  const isShared = name => name !== '@lezer/common';
  const ranges = Object.entries({ ...core.dependencies, ...core.resolutions });
  const anyMinor = range => `^${range.match(/\d+/)[0]}.0.0`;
  return {
    jupyterlab: {
      singletonPackages: core.jupyterlab.singletonPackages.filter(isShared)
    },
    dependencies: Object.fromEntries(
      ranges
        .filter(([name]) => isShared(name))
        .map(([name, range]) => [name, anyMinor(range)])
    )
  };
}

node('node_modules/typescript/bin/tsc');
// tsc leaves behind the files that are imported as text.
cpSync('src', 'lib', {
  recursive: true,
  filter: path => statSync(path).isDirectory() || path.endsWith('.py')
});
writeFileSync('lib/host.json', JSON.stringify(hostPackages()));
node(
  'node_modules/@jupyter/builder/lib/build-labextension.js',
  '--core-package-file=lib/host.json',
  '.'
);
