import { main } from '../../sandbox/main';
import { withSandbox } from '../../ui-tests/support/bench';
import { describe, SCENARIOS } from './scenarios';
import { trial } from './trial';

/** `npm run bench -- sizing-yarn 8 16` runs only those scenarios. */
const [from, to] = process.argv.slice(2).map(Number);

main(() =>
  withSandbox(async sandbox => {
    const rows = [];
    for (const scenario of SCENARIOS.slice(from, to)) {
      const row = {
        cluster: describe(scenario),
        ...(await trial(sandbox, scenario))
      };
      console.error(JSON.stringify(row));
      rows.push(row);
    }
    console.table(rows);
    console.log(
      JSON.stringify({
        clusters: rows.length,
        grantedInFull: rows.filter(row => row.granted >= row.planned).length,
        asPredicted: rows.filter(row => row.granted === row.predicted).length
      })
    );
  })
);
