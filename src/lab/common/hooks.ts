import type { ISignal } from '@lumino/signaling';
import { useEffect, useReducer } from 'react';

/** Renders again whenever the signal is emitted. */
export function useSignal(signal: ISignal<unknown, unknown> | undefined): void {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const slot = (): void => render();
    signal?.connect(slot);
    // The signal may have been emitted between the render and this effect.
    render();
    return () => void signal?.disconnect(slot);
  }, [signal]);
}

/** The time, rendering again each second while `ticking`. */
export function useNow(ticking: boolean): number {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = ticking ? window.setInterval(render, 1000) : undefined;
    return () => window.clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
