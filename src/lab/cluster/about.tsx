import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import type { Fact } from '../../core/fact';
import { type Cluster, least, type Resources } from '../../core/sizing/cluster';
import { unlistedTypes } from '../../core/sizing/emr-cluster';
import type { ClusterFacts } from '../../core/sizing/facts';
import { describeMemory, formatMemory } from '../../core/sizing/memory';
import { isMaximized } from '../../core/sizing/settings';
import { YARN_KEYS } from '../../core/sizing/yarn-cluster';
import { CodeBlock, Facts, Note } from '../common/components';

const DOMINANT_CALCULATOR = [
  {
    Classification: 'capacity-scheduler',
    Properties: {
      'yarn.scheduler.capacity.resource-calculator':
        'org.apache.hadoop.yarn.util.resource.DominantResourceCalculator'
    }
  }
];

/** The limits that the plan keeps, where each came from, and the settings that puzzle people. */
export function About(props: {
  cluster: Fact<Cluster>;
  facts?: ClusterFacts;
  trans: TranslationBundle;
}): JSX.Element {
  const { trans } = props;
  const { value: cluster, source } = props.cluster;
  const { queue, growth, primaryMemory, countsCores } = cluster;
  const facts = source === 'your setting' ? undefined : props.facts;
  const yarn = facts?.yarn;
  const limits = yarn ? source : 'instance table';
  const memory = (room?: Resources): string | undefined =>
    room && describeMemory(Math.max(0, room.memory));
  const both = (size: Resources): string =>
    trans.__('%1, %2 cores', formatMemory(size.memory), size.cores);
  const unlisted = facts?.emr ? unlistedTypes(facts.emr.value) : [];
  return (
    <>
      <Facts
        rows={[
          [
            trans.__('Deploy mode'),
            cluster.deployMode,
            facts?.deployMode.source ?? source
          ],
          [trans.__('Largest container'), both(cluster.maxContainer), limits],
          [
            trans.__('Rounded up to'),
            formatMemory(cluster.rounding.increment),
            yarn && !yarn.conf[YARN_KEYS.minimum] ? 'assumed' : limits
          ],
          [trans.__('Queue'), yarn && queue.name, source],
          [trans.__('Other users'), yarn && queue.otherUsers, source],
          [trans.__('Left in the queue'), memory(queue.room), source],
          [trans.__('Left for your user'), memory(queue.userRoom), source],
          [trans.__('Left for drivers'), memory(queue.masterRoom), source],
          [
            trans.__('Primary node spares'),
            cluster.deployMode === 'client' &&
              primaryMemory &&
              describeMemory(primaryMemory),
            'instance table'
          ],
          [
            trans.__('Smallest node that may come'),
            growth && both(least(growth.sizes)),
            facts?.emr?.source
          ]
        ]}
      />
      {facts?.emrProblem && (
        <Note severity="info">
          {trans.__(
            '%1 The plan may not allow for nodes that scaling adds.',
            facts.emrProblem
          )}
        </Note>
      )}
      {unlisted.length > 0 && (
        <Note severity="warning">
          {trans.__(
            'The plan may not fit these types, whose size is not known: %1.',
            unlisted.join(', ')
          )}
        </Note>
      )}
      {isMaximized(cluster) && (
        <Note severity="info">
          {trans.__(
            '`maximizeResourceAllocation` is on. It makes the default executor fill a node, so the driver’s node gets none and one session can take the whole cluster. The plan’s values replace those defaults.'
          )}
        </Note>
      )}
      {yarn && !countsCores && (
        <>
          <Note severity="info">
            {trans.__(
              'YARN places containers by memory alone (`DefaultResourceCalculator`), so its page shows one vcore for each, whatever Spark uses. The plan counts cores itself. To have YARN count them too, which also packs mixed nodes better, give the cluster this configuration:'
            )}
          </Note>
          <CodeBlock
            label={trans.__('The capacity-scheduler classification')}
            text={JSON.stringify(DOMINANT_CALCULATOR, null, 2)}
            trans={trans}
          />
        </>
      )}
    </>
  );
}
