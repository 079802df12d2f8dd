import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import { CodeBlock, Fold, Note } from '../common/components';
import type { ReviewModel } from './review-model';

/** What could not be asked or done, each cause once. */
export function Problems({
  review,
  trans
}: {
  review: ReviewModel;
  trans: TranslationBundle;
}): JSX.Element {
  const { refusal } = review;
  const { cluster, syntax, description, queue, template } =
    review.questions.errors;
  const { target } = review.choices;
  const emr = {
    step: queue ?? description,
    'new-cluster': description ?? template,
    batch: undefined
  }[target];
  const rights = target === 'new-cluster' ? undefined : review.missingRights;
  const causes = new Set([syntax, emr].flatMap(error => error?.message ?? []));
  return (
    <div className="jp-EmrSpark-stack" role="alert">
      {refusal && (
        <Note severity="error">
          {trans.__('Nothing was started. %1', refusal.message)}
        </Note>
      )}
      {[...causes].map(message => (
        <Note key={message} severity="warning">
          {message}
        </Note>
      ))}
      {cluster && target !== 'new-cluster' && (
        <Note severity="warning">
          {trans.__('The sizes were not checked. %1', cluster.message)}
        </Note>
      )}
      {rights && (
        <Fold
          title={trans.__(
            "The kernel's role lacks %1: the policy to ask for",
            rights.action
          )}
          open={!!refusal}
          key={`${!!refusal}`}
        >
          <CodeBlock
            trans={trans}
            label={trans.__('IAM policy')}
            text={rights.policy}
          />
        </Fold>
      )}
    </div>
  );
}
