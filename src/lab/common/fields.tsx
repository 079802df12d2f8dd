import React from 'react';

export function Field(props: {
  label: string;
  children: React.ReactNode;
}): JSX.Element {
  return (
    <label className="jp-EmrSpark-field">
      <span>{props.label}</span>
      {props.children}
    </label>
  );
}

export function TextField(props: {
  label: string;
  value: string;
  placeholder?: string;
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <Field label={props.label}>
      <input
        className="jp-EmrSpark-input"
        type="text"
        spellCheck={false}
        value={props.value}
        placeholder={props.placeholder}
        onChange={event => props.onChange(event.target.value)}
      />
    </Field>
  );
}

/** A checkbox or, with `group`, one of a group of radio buttons. */
export function Choice(props: {
  label: string;
  group?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label className="jp-EmrSpark-check">
      <input
        type={props.group ? 'radio' : 'checkbox'}
        name={props.group}
        checked={props.checked}
        disabled={props.disabled}
        onChange={event => props.onChange(event.target.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

export function Group(props: {
  title: string;
  children: React.ReactNode;
}): JSX.Element {
  return (
    <fieldset className="jp-EmrSpark-stack jp-EmrSpark-group">
      <legend>{props.title}</legend>
      {props.children}
    </fieldset>
  );
}
