// Pins each sandbox/python/NAME.in, with all its dependencies, in NAME.txt.
import { main } from '../sandbox/main';
import { ENVIRONMENTS, uv } from '../sandbox/python';

main(() => {
  for (const [name, oldestPython] of Object.entries(ENVIRONMENTS)) {
    uv(
      'pip',
      'compile',
      `sandbox/python/${name}.in`,
      `--output-file=sandbox/python/${name}.txt`,
      '--overrides=sandbox/python/overrides.txt',
      `--python-version=${oldestPython}`,
      '--universal',
      '--no-header',
      '--no-annotate'
    );
  }
});
