import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/action';
import { ActionStatus } from './states';

interface Props {
  readonly title: string;
  /** The label of the button that submits it. */
  readonly verb: string;
  readonly isDestructive?: boolean;
  /** The dialog stays, with the error, if this fails. */
  readonly onSubmit: (fields: FormData) => Promise<void>;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** A form over the page. When it closes, the focus goes back to where it was. */
export function Dialog({ title, verb, isDestructive, onSubmit, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const action = useAction();
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (): void => dialog.current?.close();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    action.perform(() => onSubmit(fields).then(close));
  }
  return (
    <dialog ref={dialog} class="panel" aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        <ActionStatus action={action} />
        <div class="controls">
          <button type="button" autofocus={isDestructive} onClick={close}>
            Cancel
          </button>
          <button class={isDestructive ? 'primary danger' : 'primary'}>{verb}</button>
        </div>
      </form>
    </dialog>
  );
}
