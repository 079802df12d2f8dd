import { rmSync } from 'node:fs';
import { join } from 'node:path';

import { writeFiles } from './paths';
import { install, prerequisite, run } from './tools';

const UV_VERSION = '0.14.0';

/** Each is pinned in python/NAME.txt, for this version of Python and later. */
export const ENVIRONMENTS = {
  python: '3.10',
  gateway: '3.10',
  'oldest-lab': '3.10',
  'oldest-kernel': '3.7'
};

function findPython(): string {
  const script =
    'import ensurepip, sys; print(sys.version_info >= (3, 10), sys.executable)';
  return prerequisite(
    ['python3', '-c', script],
    /^True (.+)/,
    'Python 3.10 or later is missing: install it, with its venv module, as python3 on PATH.'
  );
}

function findPython37(): string {
  const script = 'import sys; print("at", sys.executable)';
  return prerequisite(
    ['env', 'PYENV_VERSION=3.7', 'python3.7', '-c', script],
    /^at (.+)/,
    'Python 3.7 is missing: install it with pyenv, or as python3.7 on PATH.'
  );
}

/** Runs uv, which installs in seconds and can override a dependency. */
export function uv(...args: string[]): string {
  const folder = install('uv', [], folder => {
    run([findPython(), '-m', 'venv', folder]);
    run([join(folder, 'bin/pip'), 'install', `uv==${UV_VERSION}`]);
  });
  return run([join(folder, 'bin/uv'), ...args]);
}

/** Sets an environment up if need be, and returns its interpreter. */
export function pythonEnvironment(
  name: keyof typeof ENVIRONMENTS = 'python'
): string {
  const pins = join(__dirname, `python/${name}.txt`);
  const folder = install(name, [pins], folder => {
    const base = name === 'oldest-kernel' ? findPython37() : findPython();
    uv('venv', `--python=${base}`, folder);
    uv('pip', 'sync', '--compile-bytecode', `--python=${folder}`, pins);
    // The probe's tests start kernels by name. What uv installed is linked
    // to its cache, so must be removed and not overwritten.
    const data = join(folder, 'share/jupyter');
    rmSync(join(data, 'kernels'), { recursive: true, force: true });
    writeFiles(data, kernelSpecs(join(folder, 'bin/python')));
  });
  return join(folder, 'bin/python');
}

const KERNELS = {
  pysparkkernel: [
    'PySpark',
    'python',
    'sparkmagic.kernels.pysparkkernel.pysparkkernel'
  ],
  sparkkernel: ['Spark', 'scala', 'sparkmagic.kernels.sparkkernel.sparkkernel'],
  python3: ['Python 3', 'python', 'ipykernel_launcher']
};

/** The files that list our kernels, by their paths in a Jupyter data folder. */
export function kernelSpecs(
  python: string,
  env: Record<string, string> = {}
): Record<string, object> {
  return Object.fromEntries(
    Object.entries(KERNELS).map(([name, [display_name, language, module]]) => {
      const argv = [python, '-m', module, '-f', '{connection_file}'];
      return [
        `kernels/${name}/kernel.json`,
        { argv, display_name, language, env }
      ];
    })
  );
}
