import { ReactWidget } from '@jupyterlab/ui-components';
import { type ISignal, Signal } from '@lumino/signaling';
import React from 'react';

import type { SparkNotebook } from './spark-notebook';

const FIRST_LINES_PX = 120;

export interface SectionOptions {
  id: string;
  title: string;
  /** Lower comes first. */
  rank: number;
  render: (notebook: SparkNotebook) => React.ReactNode;
}

/** One part of the sidebar. It renders only while it can be seen. */
export class Section extends ReactWidget {
  constructor(
    readonly options: SectionOptions,
    private readonly _current: () => SparkNotebook | undefined
  ) {
    super();
    this.id = `emr-spark-${options.id}`;
    this.title.label = options.title;
    this.addClass('jp-EmrSpark-section');
  }

  /** Emitted when `shows` may have changed. */
  get changed(): ISignal<this, void> {
    return this._changed;
  }

  /** Whether the section is on screen, with this notebook in it. */
  shows(notebook: SparkNotebook): boolean {
    return this.isVisible && this._current() === notebook;
  }

  /** Whether its first lines can also be read without scrolling down. */
  hasInView(notebook: SparkNotebook): boolean {
    const { top } = this.node.getBoundingClientRect();
    return this.shows(notebook) && top + FIRST_LINES_PX < window.innerHeight;
  }

  refresh(): void {
    this.update();
    // Lumino sends after-hide before it changes `isVisible`.
    queueMicrotask(() => this._changed.emit());
  }

  protected override onAfterShow(): void {
    this.refresh();
  }

  protected override onAfterHide(): void {
    this.refresh();
  }

  protected render(): JSX.Element {
    const notebook = this._current();
    const shown = notebook && this.isVisible;
    return (
      <React.Fragment key={notebook?.panel.id}>
        {shown && this.options.render(notebook)}
      </React.Fragment>
    );
  }

  private readonly _changed = new Signal<this, void>(this);
}
