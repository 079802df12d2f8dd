import { PathExt } from '@jupyterlab/coreutils';
import React, { useState } from 'react';

import { type Export, pasteable } from '../../core/step/export';
import { Button, CodeBlock, Fold, Note, Row } from '../common/components';
import type { Workbench } from '../host/workbench';
import type { ReviewModel } from './review-model';

/** Writes the files into a folder whose name is this review's alone. Resolves to its path. */
async function save(
  review: ReviewModel,
  workbench: Workbench,
  { commands, files }: Export
): Promise<string> {
  const { contents } = workbench.app.serviceManager;
  const { path } = review.model.notebook.panel.context;
  const name = PathExt.basename(review.review.names.script, '.py');
  const folder = contents.resolvePath(PathExt.dirname(path), name);
  await contents.save(folder, { type: 'directory' });
  for (const [file, content] of Object.entries({
    ...files,
    'run.sh': commands
  })) {
    await contents.save(`${folder}/${file}`, {
      type: 'file',
      format: 'text',
      content
    });
  }
  return folder;
}

/** The AWS CLI's commands and their files, to copy or to save. */
export function ExportView(props: {
  workbench: Workbench;
  review: ReviewModel;
  exported: Export;
}): JSX.Element {
  const { workbench, review, exported } = props;
  const { trans } = workbench;
  const [outcome, setOutcome] = useState<{ of: Export; text: string }>();
  const onSave = async (): Promise<void> => {
    const text = await save(review, workbench, exported).then(
      folder => trans.__('Saved in `%1`. There, run `sh run.sh`.', folder),
      error => trans.__('Could not save: %1', error.message)
    );
    setOutcome({ of: exported, text });
  };
  const texts = {
    ...exported.files,
    [trans.__('All in one, to paste into a shell')]: pasteable(exported)
  };
  return (
    <>
      <CodeBlock
        trans={trans}
        label={trans.__('Commands')}
        text={exported.commands}
      />
      <Row>
        <Button onClick={() => void onSave()}>
          {trans.__('Save the files beside the notebook')}
        </Button>
      </Row>
      <div aria-live="polite">
        {outcome?.of === exported && <Note>{outcome.text}</Note>}
      </div>
      {Object.entries(texts).map(([name, text]) => (
        <Fold key={name} title={name}>
          <CodeBlock trans={trans} label={name} text={text} />
        </Fold>
      ))}
    </>
  );
}
