import type { TranslationBundle } from '@jupyterlab/translation';
import { SidePanel } from '@jupyterlab/ui-components';
import { type AccordionPanel, Widget } from '@lumino/widgets';

import { sparkIcon } from './icon';

/** The sections for the current Spark notebook, or a note when there is none. */
export class Sidebar extends SidePanel {
  constructor(private readonly _text: TranslationBundle) {
    super();
    this.id = 'emr-spark-sidebar';
    this.addClass('jp-EmrSpark');
    this.title.icon = sparkIcon;
    this.title.caption = _text.__('EMR Spark');
    this.node.setAttribute('role', 'region');
    this.node.setAttribute('aria-label', this.title.caption);
    this.header.addWidget(this._heading);
    this.header.addWidget(this._note);
    // The style sheet is not loaded until there is a Spark notebook.
    this._note.node.style.margin = '8px 12px';
    this._note.node.textContent = _text.__(
      'Open a notebook that uses sparkmagic to see its Livy session, size it to the cluster or run it as a step.'
    );
    this.showNotebook(undefined);
  }

  showNotebook(name: string | undefined): void {
    this._heading.node.textContent = name ?? this._text.__('EMR Spark');
    this._note.setHidden(name !== undefined);
    this.content.setHidden(name === undefined);
  }

  /** Opens a section, and gives it the keyboard. */
  async reveal(section: Widget): Promise<void> {
    const index = this.widgets.indexOf(section);
    const title = this._accordion.titles[index];
    this._accordion.expand(index);
    // After the shell has shown and activated the sidebar.
    await new Promise(requestAnimationFrame);
    title.focus();
    title.scrollIntoView();
  }

  protected override onActivateRequest(): void {
    if (!this.node.contains(document.activeElement)) {
      this._accordion.titles[0]?.focus({ preventScroll: true });
    }
  }

  private get _accordion(): AccordionPanel {
    return this.content as AccordionPanel;
  }

  private readonly _heading = new Widget({ tag: 'h2' });
  private readonly _note = new Widget({ tag: 'p' });
}
