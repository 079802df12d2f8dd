import type { TranslationBundle } from '@jupyterlab/translation';
import React, { useEffect, useRef } from 'react';

import { SECOND } from '../../core/duration';
import { hasEnded } from '../../core/step/run';
import {
  type LogFile,
  type Output,
  readOutput
} from '../../remote/step-output';
import { CodeBlock, Facts, Row, Stale } from '../common/components';
import { showBodyDialog } from '../common/dialog';
import { Choice } from '../common/fields';
import { useSignal } from '../common/hooks';
import { Watched } from '../common/watched';
import type { StepModel } from './model';

/** Shows the end of a run's log, and keeps up with it until the run has ended. */
export async function showOutput(
  model: StepModel,
  tag: string,
  trans: TranslationBundle
): Promise<void> {
  const opened = model.journal.get(tag)!;
  let file: LogFile = 'stdout';
  let isFinal = false;
  const output: Watched<Output> = new Watched({
    interval: 3 * SECOND,
    isWanted: () => !isFinal || !output.value,
    load: () => {
      const run = model.journal.get(tag) ?? opened;
      isFinal = hasEnded(run.state);
      return readOutput(model.notebook.services, run, file);
    }
  });

  function View(): JSX.Element {
    useSignal(output.changed);
    const { value, error } = output;
    const host = useRef<HTMLDivElement>(null);
    useEffect(() => {
      const log = host.current?.querySelector('pre');
      log?.scrollTo(0, log.scrollHeight);
    }, [value?.text]);
    const run = model.journal.get(tag) ?? opened;
    const labels = {
      stdout: trans.__("The driver's output"),
      stderr: trans.__("Spark's log")
    };
    return (
      <div className="jp-EmrSpark-stack" ref={host}>
        <Facts
          rows={[
            [trans.__('Script'), run.scriptUri],
            [trans.__('YARN application'), run.applicationId],
            [
              trans.__('Read from'),
              value &&
                (value.of === 'driver'
                  ? value.source
                  : trans.__("spark-submit's log in S3: no driver started"))
            ]
          ]}
        />
        <Row>
          {(['stdout', 'stderr'] as const).map(name => (
            <Choice
              key={name}
              group="emr-spark-log"
              label={labels[name]}
              checked={file === name}
              onChange={() => {
                file = name;
                output.reset();
              }}
            />
          ))}
        </Row>
        <Stale trans={trans} error={error}>
          {value && (
            <CodeBlock
              trans={trans}
              label={labels[file]}
              text={
                value.text.trimEnd() || trans.__('Nothing has been printed.')
              }
            />
          )}
        </Stale>
      </div>
    );
  }

  output.wake();
  await showBodyDialog(opened.name, () => <View />);
  output.dispose();
}
