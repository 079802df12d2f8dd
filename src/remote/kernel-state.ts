import type { KernelState } from '../core/session/types';

const TIME = /(?:At|Until|^since)$/;
const NULLABLE = ['host', 'id', 'appId', 'cellId'];
const NESTED = ['running', 'sessions', 'statements'];

/** The probe's state with its times in ms on our clock, and unset fields left out. */
export function toKernelState(raw: unknown, clockOffset: number): KernelState {
  const convert = (value: unknown): unknown => {
    if (Array.isArray(value)) {
      return value.map(convert);
    }
    const entries = Object.entries(value as object)
      .filter(([key, field]) => field !== null || NULLABLE.includes(key))
      .map(([key, field]) => {
        if (TIME.test(key)) {
          return [key, field * 1000 + clockOffset];
        }
        return [key, NESTED.includes(key) ? convert(field) : field];
      });
    return Object.fromEntries(entries);
  };
  return convert(raw) as KernelState;
}
