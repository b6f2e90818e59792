import type { ReactNode } from 'react';
import logo from './logo.svg';

export function Brand(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <img src={logo} alt="" className="size-7" />
      Ensayo
    </span>
  );
}
