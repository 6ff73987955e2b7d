import type { ComponentChildren } from 'preact';

/** A button that may have nothing to do. Unlike a disabled one, it then keeps the focus. */
export const Button = (props: {
  class?: string;
  isDisabled: boolean;
  onClick: () => void;
  children: ComponentChildren;
}) => (
  <button
    type="button"
    class={props.class}
    aria-disabled={props.isDisabled}
    onClick={() => props.isDisabled || props.onClick()}
  >
    {props.children}
  </button>
);
