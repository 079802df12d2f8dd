import {
  describe,
  restarts,
  SCENARIOS
} from '../benchmarks/sizing-yarn/scenarios';
import { trial } from '../benchmarks/sizing-yarn/trial';
import { expect, test } from './support';

// `npm run bench -- sizing-yarn` runs them all. These leave the ResourceManager up.
const quick = SCENARIOS.filter(
  scenario => !restarts(scenario) && scenario.neighbour
);

for (const scenario of quick.slice(0, 3)) {
  test(`YARN grants what is predicted: ${describe(scenario)}`, async ({
    cluster,
    livy,
    yarn
  }) => {
    const { planned, predicted, granted } = await trial(
      { cluster, livy, yarn },
      scenario
    );
    expect(granted).toBe(predicted);
    expect(granted).toBeGreaterThanOrEqual(planned);
  });
}
