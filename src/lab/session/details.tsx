import React, { useEffect } from 'react';

import { toSparkConf } from '../../core/configure/request';
import { settingsInForce } from '../../core/session/settings-in-force';
import { isAlive, type Session } from '../../core/session/types';
import {
  CodeBlock,
  Facts,
  Fold,
  Link,
  Note,
  Row,
  Stale
} from '../common/components';
import type { ViewProps } from './action';

const SHOWN_LOG_LINES = 300;

type Props = ViewProps & { session: Session };

/** A session's application, links, settings and log. */
export function Details(props: Props): JSX.Element {
  const { trans } = props.workbench;
  const { session } = props;
  const links = session.reply?.appInfo;
  return (
    <>
      <Row>
        {session.appId && (
          <span className="jp-EmrSpark-appId">{session.appId}</span>
        )}
        {isAlive(session) && (
          <Link href={links?.sparkUiUrl}>{trans.__('Spark UI')}</Link>
        )}
        <Link href={links?.driverLogUrl}>{trans.__('Driver log')}</Link>
      </Row>
      {isAlive(session) && (
        <Fold title={trans.__('Settings in force')}>
          <Settings {...props} />
        </Fold>
      )}
      {session.id !== null && (
        <Fold title={trans.__('Log')}>
          <Log {...props} />
        </Fold>
      )}
    </>
  );
}

function Settings({ model, workbench, session }: Props): JSX.Element {
  const { trans } = workbench;
  const { value, error } = model.properties;
  const settings = settingsInForce([
    { value, source: 'Spark' },
    { value: toSparkConf(session.request), source: 'kernel' }
  ]);
  return (
    <>
      {error && (
        <Note severity="warning">
          {trans.__(
            '%1 Only what the kernel asked for is shown.',
            error.message
          )}
        </Note>
      )}
      <Facts
        rows={settings.map(([name, fact]) => [name, fact.value, fact.source])}
      />
      <Facts
        rows={[
          [trans.__('Livy'), session.endpoint],
          [trans.__('User'), session.reply?.proxyUser ?? session.reply?.owner]
        ]}
      />
    </>
  );
}

function Log({ model, workbench: { trans } }: Props): JSX.Element {
  useEffect(() => {
    model.showLog(true);
    return () => model.showLog(false);
  }, [model]);
  const { value, error } = model.log;
  const text = value?.slice(-SHOWN_LOG_LINES).join('\n');
  return (
    <Stale error={error} trans={trans}>
      {text !== undefined && (
        <CodeBlock
          label={trans.__('Session log')}
          text={text || trans.__('Livy has no log for this session.')}
          trans={trans}
        />
      )}
    </Stale>
  );
}
