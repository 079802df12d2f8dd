import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import { configureCells } from '../../core/configure/cell';
import { describeMemory } from '../../core/sizing/memory';
import { SKIP_TAG } from '../../core/step/convert';
import { environmentCommands } from '../../core/step/export';
import type { Choices, Target } from '../../core/step/review';
import { CodeBlock, Facts, Fold, Note, Row } from '../common/components';
import { Choice, Group, TextField } from '../common/fields';
import type { ReviewModel } from './review-model';

interface Props {
  review: ReviewModel;
  trans: TranslationBundle;
}

export function TargetChoices({ review, trans }: Props): JSX.Element {
  const { choices } = review;
  const targets: [Target, string][] = [
    ['step', trans.__('This cluster')],
    ['new-cluster', trans.__('A new cluster that ends itself')]
  ];
  if (review.offersBatch || choices.target === 'batch') {
    targets.push(['batch', trans.__('A Livy batch')]);
  }
  return (
    <Group title={trans.__('Run on')}>
      <Row>
        {targets.map(([target, label]) => (
          <Choice
            key={target}
            group="emr-spark-target"
            label={label}
            checked={choices.target === target}
            onChange={() => review.choose({ target, usePlan: undefined })}
          />
        ))}
      </Row>
      <TargetFacts review={review} trans={trans} />
      {choices.target === 'new-cluster' && (
        <NewClusterChoices review={review} trans={trans} />
      )}
      <TextField
        label={trans.__('Upload folder')}
        placeholder="s3://bucket/scripts/"
        value={choices.uploadUri}
        onChange={uploadUri => review.choose({ uploadUri })}
      />
    </Group>
  );
}

function TargetFacts({ review, trans }: Props): JSX.Element {
  const { address, description, queue, catalog: found } = review.answers;
  const { target } = review.choices;
  const cluster = [description?.Name, address?.id?.value, address?.region]
    .filter(Boolean)
    .join(' · ');
  const ahead = queue?.map(({ Name }) => Name) ?? [];
  const shown =
    ahead.length > 3
      ? [...ahead.slice(0, 3), trans.__('and %1 more', ahead.length - 3)]
      : ahead;
  const catalog = review.review.launch.conf['spark.sql.catalogImplementation'];
  return (
    <Facts
      rows={[
        target === 'batch'
          ? [trans.__('Livy'), review.destination]
          : [
              target === 'step' ? trans.__('Cluster') : trans.__('Modelled on'),
              address?.id && cluster,
              address?.id?.source
            ],
        [
          trans.__('Steps ahead'),
          target === 'step' && queue && (shown.join(', ') || trans.__('none'))
        ],
        [
          trans.__('Runtime role'),
          target !== 'batch' && review.role,
          'your setting'
        ],
        [
          trans.__('Catalog'),
          'catalog' in review.answers && (catalog ?? 'hive'),
          found?.source ?? 'assumed'
        ]
      ]}
    />
  );
}

function NewClusterChoices({ review, trans }: Props): JSX.Element | null {
  const { newCluster } = review.choices;
  if (!newCluster) {
    return null;
  }
  const set = (change: Partial<Choices['newCluster']>): void =>
    review.choose({ newCluster: { ...newCluster, ...change } });
  return (
    <>
      <TextField
        label={trans.__('Instance type')}
        value={newCluster.instanceType}
        onChange={instanceType => set({ instanceType })}
      />
      <TextField
        label={trans.__('Core nodes')}
        value={newCluster.nodes}
        onChange={nodes => set({ nodes })}
      />
      <Row>
        <Choice
          label="maximizeResourceAllocation"
          checked={newCluster.maximizeResourceAllocation}
          onChange={maximizeResourceAllocation =>
            set({ maximizeResourceAllocation })
          }
        />
        <Choice
          label="DominantResourceCalculator"
          checked={newCluster.dominantResourceCalculator}
          onChange={dominantResourceCalculator =>
            set({ dominantResourceCalculator })
          }
        />
      </Row>
    </>
  );
}

export function SizeChoices({ review, trans }: Props): JSX.Element | null {
  const { plan, usesPlan, notebook, conversion } = review.review;
  const cells = configureCells(notebook).filter(
    ({ index }) => !notebook.cells[index].tags.includes(SKIP_TAG)
  );
  if (!plan && cells.length < 2) {
    return null;
  }
  return (
    <Group title={trans.__('Spark settings')}>
      {cells.length > 1 && (
        <Row>
          {cells.map(({ id, index }) => (
            <Choice
              key={id}
              group="emr-spark-configure"
              label={trans.__('From cell %1', index + 1)}
              checked={conversion.configure.cell === index}
              onChange={() => review.choose({ configureCell: id })}
            />
          ))}
        </Row>
      )}
      {plan && (
        <Choice
          label={trans._n(
            'Use planned sizes: %1 executor of %2 cores and %3',
            'Use planned sizes: up to %1 executors of %2 cores and %3',
            plan.executors,
            plan.executor.cores,
            describeMemory(plan.executor.heap)
          )}
          checked={usesPlan}
          onChange={usePlan => review.choose({ usePlan })}
        />
      )}
    </Group>
  );
}

export function ParameterChoices({ review, trans }: Props): JSX.Element | null {
  const { parameters } = review.review.conversion;
  const given = review.choices.parameters ?? {};
  return parameters.length ? (
    <Group title={trans.__('Parameters')}>
      {parameters.map(({ name, required, default: preset }) => (
        <TextField
          key={name}
          label={name}
          value={Object.hasOwn(given, name) ? given[name] : (preset ?? '')}
          placeholder={
            preset === undefined
              ? required
                ? trans.__('required')
                : trans.__('as the notebook computes it')
              : ''
          }
          onChange={value => {
            const others = Object.entries(given).filter(
              ([key]) => key !== name
            );
            // Back at its default, a parameter follows the notebook again.
            const own = value === (preset ?? '') ? [] : [[name, value]];
            review.choose({
              parameters: Object.fromEntries([...others, ...own])
            });
          }}
        />
      ))}
    </Group>
  ) : null;
}

export function EnvironmentChoices({
  review,
  trans
}: Props): JSX.Element | null {
  const { conversion, uploadUri = 's3://bucket/scripts' } = review.review;
  const { environment = '' } = review.choices;
  const installs = conversion.findings.some(({ rule }) => rule === 'package');
  return installs || environment ? (
    <Group title={trans.__('Packages')}>
      <TextField
        label={trans.__('Packed environment')}
        placeholder={`${uploadUri}/environment.tar.gz`}
        value={environment}
        onChange={environment => review.choose({ environment })}
      />
      <Fold title={trans.__('How to build one')}>
        <Note>
          {trans.__(
            "Run this on the primary node, or on a machine with the cluster's system and Python."
          )}
        </Note>
        <CodeBlock
          trans={trans}
          label={trans.__('Commands that build the environment')}
          text={environmentCommands(conversion.packages, uploadUri)}
        />
      </Fold>
    </Group>
  ) : null;
}
