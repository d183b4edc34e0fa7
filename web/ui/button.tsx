import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

interface ButtonProps {
  children?: ComponentChildren;
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  look?: 'plain' | 'primary' | 'quiet';
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?(): unknown;
}

export function Button({ children, icon, label, look = 'plain', ...rest }: ButtonProps): VNode {
  return (
    <button
      {...rest}
      type={rest.onClick ? 'button' : 'submit'}
      class={`button ${look} ${children ? '' : 'icon-only'}`}
      aria-label={label}
      title={label}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
