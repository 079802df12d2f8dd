import React, { useState } from 'react';

import { MINUTE, parseTypedDuration } from '../../core/duration';
import { curesFor } from '../../core/session/cures';
import { idleLimitKey } from '../../core/session/limits';
import type { Session } from '../../core/session/types';
import { isServerless } from '../../core/session/yarn-address';
import { CodeBlock, Fold, Note, Row } from '../common/components';
import { Action, type ViewProps } from './action';
import { CommandIDs } from './ids';

/** The lasting ways to a longer idle limit. */
export function Cures(props: ViewProps & { session: Session }): JSX.Element {
  const { trans } = props.workbench;
  const [text, setText] = useState('8h');
  const limit = parseTypedDuration(text) ?? 0;
  const isValid = limit >= MINUTE;
  const { reply, endpoint } = props.session;
  // EMR Serverless has no Livy server of the user's to configure.
  const cures = isValid && !isServerless(endpoint) ? curesFor(limit) : [];
  return (
    <Fold title={trans.__('Raise the idle limit')}>
      <label className="jp-EmrSpark-row">
        {trans.__('New limit')}
        <input
          className="jp-EmrSpark-input"
          size={8}
          value={text}
          aria-invalid={!isValid}
          onChange={event => setText(event.target.value)}
        />
      </label>
      {!isValid && (
        <Note severity="error">
          {trans.__(
            'Give a minute or more, with its unit, such as 8h or 90 min.'
          )}
        </Note>
      )}
      {isValid && idleLimitKey(reply) && (
        <>
          <strong>{trans.__('For this notebook')}</strong>
          <Row>
            <Action {...props} id={CommandIDs.setLimit} args={{ limit }} />
          </Row>
          <Note>
            {trans.__(
              'It applies once you run that cell, which ends the live session.'
            )}
          </Note>
        </>
      )}
      {cures.map(cure => (
        <React.Fragment key={cure.title}>
          <strong>{cure.title}</strong>
          <Note>{cure.note}</Note>
          <CodeBlock text={cure.text} label={cure.title} trans={trans} />
        </React.Fragment>
      ))}
    </Fold>
  );
}
