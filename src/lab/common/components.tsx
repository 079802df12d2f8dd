import { Clipboard } from '@jupyterlab/apputils';
import type { TranslationBundle } from '@jupyterlab/translation';
import type { CommandRegistry } from '@lumino/commands';
import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';
import React, { useState } from 'react';

import type { Source } from '../../core/fact';
import type { Severity } from '../../core/finding';
import { webUrl } from '../../core/session/yarn-address';

type Children = { children?: React.ReactNode };
type Look = 'primary' | 'danger' | 'link';

export function Button({
  look,
  ...props
}: React.ComponentProps<'button'> & { look?: Look }): JSX.Element {
  return (
    <button
      type="button"
      className="jp-EmrSpark-button"
      data-look={look}
      {...props}
    />
  );
}

/** Runs a command, and is labelled by it unless it has children. Disabled until it ends. */
export function CommandButton(
  props: Children & {
    commands: CommandRegistry;
    id: string;
    args?: ReadonlyPartialJSONObject;
    look?: Look;
  }
): JSX.Element {
  const { commands, id, args } = props;
  const [running, setRunning] = useState(false);
  const run = (): void => {
    if (!running) {
      setRunning(true);
      void commands.execute(id, args).finally(() => setRunning(false));
    }
  };
  return (
    <Button
      look={props.look}
      title={commands.caption(id, args) || undefined}
      disabled={!commands.isEnabled(id, args)}
      aria-busy={running}
      onClick={run}
    >
      {props.children ?? commands.label(id, args)}
    </Button>
  );
}

/** Buttons or links side by side, wrapping in a narrow sidebar. */
export function Row({ children }: Children): JSX.Element {
  return <div className="jp-EmrSpark-row">{children}</div>;
}

/** A sentence from core/, in which `backticks` mark code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]+)`/);
  return (
    <>
      {parts.map((part, index) =>
        index % 2 ? <code key={index}>{part}</code> : part
      )}
    </>
  );
}

export function Note({
  severity,
  children
}: Children & { severity?: Severity }): JSX.Element {
  return (
    <div className="jp-EmrSpark-note" data-severity={severity}>
      {typeof children === 'string' ? <Prose text={children} /> : children}
    </div>
  );
}

/** Names why a load failed, and dims what is left from before it. */
export function Stale(
  props: Children & { error: Error | undefined; trans: TranslationBundle }
): JSX.Element {
  const { error, trans, children } = props;
  return (
    <>
      {error && (
        <Note severity="warning">
          <Prose text={error.message} />{' '}
          {children ? trans.__('What follows may be out of date.') : null}
        </Note>
      )}
      {children ? (
        <div className="jp-EmrSpark-stack" data-stale={!!error}>
          {children}
        </div>
      ) : null}
    </>
  );
}

/** A link, if the address is http or https; otherwise nothing. */
export function Link({
  href,
  children
}: Children & { href: string | null | undefined }): JSX.Element | null {
  const url = webUrl(href);
  return url ? (
    <a href={url.href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  ) : null;
}

export function SourceTag({ source }: { source: Source }): JSX.Element {
  return <span className="jp-EmrSpark-source">{source}</span>;
}

/** Names and values in two columns. Rows without a value are left out. */
export function Facts(props: {
  rows: [name: string, value: React.ReactNode, source?: Source][];
}): JSX.Element {
  return (
    <dl className="jp-EmrSpark-facts">
      {props.rows
        .filter(([, value]) => value || value === 0)
        .map(([name, value, source]) => (
          <React.Fragment key={name}>
            <dt>{name}</dt>
            <dd>
              {value} {source && <SourceTag source={source} />}
            </dd>
          </React.Fragment>
        ))}
    </dl>
  );
}

/** A fold whose content is mounted only while it is open. */
export function Fold(
  props: Children & { title: string; open?: boolean }
): JSX.Element {
  const [open, setOpen] = useState(props.open ?? false);
  return (
    <details
      className="jp-EmrSpark-fold"
      open={open}
      onToggle={event => setOpen(event.currentTarget.open)}
    >
      <summary>{props.title}</summary>
      {open && <div className="jp-EmrSpark-stack">{props.children}</div>}
    </details>
  );
}

export function Meter(props: {
  /** From 0 to 1. */
  value: number;
  label: string;
  severity?: Severity;
}): JSX.Element {
  const percent = Math.round(100 * Math.min(1, Math.max(0, props.value)));
  return (
    <div
      className="jp-EmrSpark-meter"
      role="progressbar"
      aria-label={props.label}
      aria-valuenow={percent}
      data-severity={props.severity}
    >
      <div style={{ width: `${percent}%` }} />
    </div>
  );
}

/** Text to read or copy: a log, a command, a script. */
export function CodeBlock(props: {
  text: string;
  label: string;
  trans: TranslationBundle;
}): JSX.Element {
  const { text, label, trans } = props;
  const [copied, setCopied] = useState<string>();
  return (
    <div className="jp-EmrSpark-code">
      <pre tabIndex={0} role="group" aria-label={label}>
        {text}
      </pre>
      <Button
        look="link"
        aria-label={trans.__('Copy: %1', label)}
        onClick={() => {
          Clipboard.copyToSystem(text);
          setCopied(text);
        }}
      >
        {copied === text ? trans.__('Copied') : trans.__('Copy')}
      </Button>
    </div>
  );
}
