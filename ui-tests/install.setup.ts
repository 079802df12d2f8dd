import { expect, test } from '@playwright/test';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

import { version } from '../package.json';
import { ROOT } from '../sandbox/paths';
import { uv } from '../sandbox/python';
import { run } from '../sandbox/tools';

const folder = process.env.INSTALL_FOLDER;
const clone = join(folder, 'clone');
const venv = join(folder, 'venv');
const python = join(venv, 'bin/python');
const extension = join(
  venv,
  'share/jupyter/labextensions/jupyterlab-emr-spark'
);
const built = join(folder, `jupyterlab_emr_spark-${version}`);
const gitUrl = `git+file://${ROOT}`;
const withoutNode = { ...process.env, PATH: join(venv, 'bin') };

const filesIn = path => readdirSync(path, { recursive: true }).sort();

test.describe.configure({ mode: 'serial' });

test('builds a wheel and an sdist, without the sandbox', () => {
  run(['git', 'clone', ROOT, clone]);
  uv('build', `--out-dir=${folder}`, clone);
  for (const listing of [
    run(['tar', 'tf', `${built}.tar.gz`]),
    run(['python3', '-m', 'zipfile', '-l', `${built}-py3-none-any.whl`])
  ]) {
    expect(listing).toContain('static/remoteEntry');
    expect(listing).not.toMatch(/sandbox|node_modules/);
  }

  uv('venv', '--seed', '--python=python3', venv);
  const pins = '--constraints=sandbox/python/python.txt';
  uv(
    'pip',
    'install',
    '--compile-bytecode',
    `--python=${venv}`,
    pins,
    'jupyterlab'
  );
});

// The wheel comes last, and stays installed for the three flows.
for (const [name, source, env] of [
  ['a git URL', gitUrl, process.env],
  ['the sdist, without Node', `${built}.tar.gz`, withoutNode],
  ['the wheel, without Node', `${built}-py3-none-any.whl`, withoutNode]
] as const) {
  test(`pip installs ${name}`, () => {
    const pip = (...args) =>
      run([python, '-m', 'pip', ...args], { cwd: folder, env });
    pip('uninstall', '--yes', 'jupyterlab-emr-spark');
    expect(existsSync(join(extension, 'package.json'))).toBe(false);
    pip('install', source);

    // The names of the scripts hold hashes of their content, but the entry's depends on the folder of the build too.
    const { load } = JSON.parse(
      readFileSync(join(extension, 'package.json'), 'utf8')
    ).jupyterlab._build;
    const chunks = filesIn(join(clone, 'dist/labextension/static')).filter(
      name => !name.startsWith('remoteEntry')
    );
    expect(filesIn(join(extension, 'static'))).toEqual(
      [...chunks, basename(load)].sort()
    );
    expect(run([join(venv, 'bin/jupyter-labextension'), 'list'])).toMatch(
      /jupyterlab-emr-spark v\S+ \S*enabled\S* \S*OK/
    );
  });
}

for (const [name, source] of [
  ['a tarball', join(folder, `jupyterlab-emr-spark-${version}.tgz`)],
  ['a git URL', gitUrl]
]) {
  test(`npm installs the command line from ${name}`, () => {
    run(['npm', 'pack', `--pack-destination=${folder}`], { cwd: clone });
    const prefix = join(folder, name.replaceAll(' ', '-'));
    const flags = ['--global', '--install-links', `--prefix=${prefix}`];
    run(['npm', 'install', ...flags, source], { cwd: folder });
    const modules = join(prefix, 'lib/node_modules');
    expect(readdirSync(modules).filter(name => name[0] !== '.')).toEqual([
      'jupyterlab-emr-spark'
    ]);
    expect(filesIn(modules).join()).not.toContain('sandbox');

    const cli = (...args) =>
      run([join(prefix, 'bin/emr-spark'), ...args], { cwd: folder });
    expect(cli('size', '--instance-type=m5.xlarge', '--nodes=3')).toContain(
      'executorMemory'
    );
    expect(cli('script', join(clone, 'examples/quickstart.ipynb'))).toContain(
      'SparkSession'
    );
  });
}
