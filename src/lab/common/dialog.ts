import { Dialog } from '@jupyterlab/apputils';
import { ReactWidget } from '@jupyterlab/ui-components';

/** Leaves every key but Escape to its body, so that no Enter in a field can submit. */
class BodyDialog extends Dialog<void> {
  override handleEvent(event: Event): void {
    if (event.type === 'focus' && !this.node.contains(event.target as Node)) {
      this.node.querySelector('button')?.focus();
    } else if (
      event.type !== 'keydown' ||
      (event as KeyboardEvent).key === 'Escape'
    ) {
      super.handleEvent(event);
    }
  }
}

/** A wide dialog whose body holds its buttons. Resolves once it has closed. */
export async function showBodyDialog(
  title: string,
  render: (close: () => void) => JSX.Element
): Promise<void> {
  const dialog: BodyDialog = new BodyDialog({
    title,
    body: ReactWidget.create(render(() => dialog.reject())),
    buttons: [],
    hasClose: true,
    focusNodeSelector: 'input:checked'
  });
  dialog.addClass('jp-EmrSpark-dialog');
  dialog.node.setAttribute('aria-label', title);
  await dialog.launch();
}
