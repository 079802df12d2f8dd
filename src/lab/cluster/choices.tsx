import type { TranslationBundle } from '@jupyterlab/translation';
import React, { useState } from 'react';

import {
  formatPin,
  parsePin,
  type Pin,
  PINS,
  type Preset
} from '../../core/sizing/request';
import { valuesOf } from '../../core/sizing/fit';
import { isFixed } from '../../core/sizing/settings';
import { Button, Fold, Note, Row } from '../common/components';
import { Choice, Field } from '../common/fields';
import type { PlanModel, Sizing } from './model';

interface Props {
  model: PlanModel;
  sizing: Sizing;
  trans: TranslationBundle;
}

export function Choices({ model, sizing, trans }: Props): JSX.Element {
  const { preset, share, grow = false } = sizing.request;
  const moreNodes = sizing.cluster.value.growth?.moreNodes;
  // Kept apart from the share, so that the slider stays when it is dragged to 100.
  const [sliding, setSliding] = useState(false);
  const kind =
    share === 'fair' ? share : share < 100 || sliding ? 'part' : 'all';
  const presets: Record<Preset, string> = {
    balanced: trans.__('Balanced'),
    'memory-heavy': trans.__('Memory-heavy'),
    'python-heavy': trans.__('Python-heavy'),
    'large-driver': trans.__('Large driver')
  };
  return (
    <>
      <div className="jp-EmrSpark-choices">
        <select
          className="jp-EmrSpark-input"
          aria-label={trans.__('Preset')}
          title={trans.__('Preset')}
          value={preset}
          onChange={({ target }) =>
            model.choose({ preset: target.value as Preset })
          }
        >
          {Object.entries(presets).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <select
          className="jp-EmrSpark-input"
          aria-label={trans.__('Share')}
          title={trans.__('Share')}
          value={kind}
          onChange={({ target: { value } }) => {
            setSliding(value === 'part');
            model.choose({
              share: value === 'fair' ? value : value === 'all' ? 100 : 50
            });
          }}
        >
          <option value="fair">{trans.__('Fair share')}</option>
          <option value="all">{trans.__('All that is free')}</option>
          <option value="part">{trans.__('Percentage')}</option>
        </select>
      </div>
      {kind === 'part' && (
        <Field label={trans.__('%1 of queue', `${share}%`)}>
          <input
            type="range"
            min={1}
            max={100}
            value={share}
            onChange={({ target }) => {
              setSliding(true);
              model.choose({ share: target.valueAsNumber });
            }}
          />
        </Field>
      )}
      {!!moreNodes && (
        <Choice
          label={trans._n(
            'Count %1 node that scaling may add, at its cost',
            'Count %1 nodes that scaling may add, at their cost',
            moreNodes
          )}
          checked={grow}
          onChange={grow => model.choose({ grow })}
        />
      )}
    </>
  );
}

export function Pinning({ model, sizing, trans }: Props): JSX.Element {
  const { request, result, cluster } = sizing;
  const { pins, overrides = {} } = request;
  const planned = 'refused' in result ? undefined : valuesOf(result);
  const count = [...PINS.filter(pin => pins[pin]), ...Object.keys(overrides)]
    .length;
  const labels: Record<Pin, string> = {
    driverMemory: trans.__('Driver memory'),
    driverCores: trans.__('Driver cores'),
    executorMemory: trans.__('Executor memory'),
    memoryOverhead: trans.__('Executor overhead'),
    executorCores: trans.__('Executor cores'),
    maxExecutors: trans.__('Executors')
  };
  return (
    <Fold
      title={
        count
          ? trans.__('Pin values (%1 pinned)', count)
          : trans.__('Pin values')
      }
    >
      {PINS.filter(
        pin => pin !== 'driverCores' || cluster.value.deployMode === 'cluster'
      ).map(pin => (
        <PinField
          key={pin}
          pin={pin}
          label={labels[pin]}
          value={pins[pin]}
          planned={planned?.[pin]}
          onPin={value => model.choose({ pins: { ...pins, [pin]: value } })}
        />
      ))}
      {Object.entries(overrides).map(([key, value]) => (
        <code key={key}>{`${key}=${value}`}</code>
      ))}
      <Choice
        label={trans.__('A fixed number of executors')}
        checked={isFixed(request)}
        onChange={fixed => model.choose({ fixed })}
      />
      <Row>
        {count > 0 && (
          <Button onClick={() => model.choose({ pins: {}, overrides: {} })}>
            {trans.__('Clear pins')}
          </Button>
        )}
      </Row>
    </Fold>
  );
}

/** Empty, it shows the planned value. What is typed is pinned on Enter or on leaving it. */
function PinField(props: {
  pin: Pin;
  label: string;
  value?: number;
  planned?: number;
  onPin: (value: number | undefined) => void;
}): JSX.Element {
  const { pin, value, planned } = props;
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const commit = (): void => {
    try {
      if (draft !== undefined) {
        props.onPin(draft.trim() ? parsePin(pin, draft) : undefined);
      }
      setDraft(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <>
      <Field label={props.label}>
        <input
          className="jp-EmrSpark-input"
          value={draft ?? (value ? formatPin(pin, value) : '')}
          placeholder={planned ? formatPin(pin, planned) : ''}
          aria-invalid={!!problem}
          onChange={({ target }) => setDraft(target.value)}
          onBlur={commit}
          onKeyDown={({ key }) => key === 'Enter' && commit()}
        />
      </Field>
      {problem && (
        <div role="alert">
          <Note severity="error">{problem}</Note>
        </div>
      )}
    </>
  );
}
