import { join } from 'node:path';

import { PYTHON, writeFiles } from './paths';
import { install, prerequisite, run } from './tools';

const UV_VERSION = '0.14.0';

/** Runs uv, which installs in seconds and can override a dependency. */
export function uv(...args: string[]): string {
  const folder = install('uv', [], folder => {
    const python = prerequisite(
      [
        'python3',
        '-c',
        'import ensurepip, sys; print(sys.version_info >= (3, 10), sys.executable)'
      ],
      /^True (.+)/,
      'Python 3.10 or later is missing: install it, with its venv module, as python3 on PATH.'
    );
    run([python, '-m', 'venv', folder]);
    run([join(folder, 'bin/pip'), 'install', `uv==${UV_VERSION}`]);
  });
  return run([join(folder, 'bin/uv'), ...args]);
}

/** The environment that python/<name>.txt pins. Returns its interpreter. */
export function pythonEnvironment(name = 'python'): string {
  const pins = join(__dirname, `python/${name}.txt`);
  const folder = install(name, [pins], folder => {
    uv('venv', '--python=python3', folder);
    uv('pip', 'sync', '--compile-bytecode', `--python=${folder}`, pins);
    if (name === 'python') {
      writeKernelSpecs(join(folder, 'share/jupyter'), PYTHON);
    }
  });
  return join(folder, 'bin/python');
}

/** Writes sparkmagic's kernels into a Jupyter data folder. */
export function writeKernelSpecs(
  folder: string,
  python: string,
  env: Record<string, string> = {}
): void {
  for (const [name, display_name, language] of [
    ['pysparkkernel', 'PySpark', 'python'],
    ['sparkkernel', 'Spark', 'scala']
  ]) {
    const module = `sparkmagic.kernels.${name}.${name}`;
    const argv = [python, '-m', module, '-f', '{connection_file}'];
    writeFiles(folder, {
      [`kernels/${name}/kernel.json`]: { argv, display_name, language, env }
    });
  }
}
