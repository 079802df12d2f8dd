import { chromium, type LaunchOptions } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

import { InputError } from '../src/core/input-error';
import { run } from './tools';

/** How to launch a Chromium, which is installed first if there is none. */
export function chromiumOptions(): LaunchOptions {
  return {
    executablePath: findChromium() ?? installChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-gpu',
      '--disable-sync'
    ]
  };
}

function findChromium(): string | undefined {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) {
    throw new InputError(`CHROMIUM_PATH is ${chosen}, which does not exist.`);
  }
  const onPath = `${process.env.PATH}`
    .split(delimiter)
    .flatMap(folder =>
      ['chromium', 'chromium-browser'].map(name => join(folder, name))
    );
  return chosen || [...onPath, chromium.executablePath()].find(existsSync);
}

function installChromium(): string | undefined {
  console.error('Installing Chromium (once)…');
  // Ubuntu derives from Debian, but its Chromium is a snap.
  const isDebian =
    existsSync('/etc/dpkg/origins/debian') &&
    !existsSync('/etc/dpkg/origins/ubuntu');
  if (isDebian && process.getuid?.() === 0) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run(['apt-get', 'update']);
    run(
      [
        'apt-get',
        'install',
        '-y',
        '--no-install-recommends',
        'chromium',
        'fonts-liberation'
      ],
      { env }
    );
  } else {
    run(['npx', 'playwright', 'install', '--no-shell', 'chromium']);
  }
  return findChromium();
}
