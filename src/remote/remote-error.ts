import * as v from 'valibot';

import { describeProblem, type Service } from '../core/session/problem';
import type { Problem } from '../core/session/types';

const UNSENT: Problem['kind'][] = ['unreachable', 'missing', 'invalid'];

/** A failed request. The message is ready to show. */
export class RemoteError extends Error {
  constructor(
    readonly service: Service,
    readonly problem: Problem
  ) {
    super(describeProblem(service, problem));
  }

  /** The HTTP status, when the service answered with an error. */
  get status(): number | undefined {
    return this.problem.status ?? undefined;
  }

  /** AWS's error code. */
  get code(): string | undefined {
    return this.problem.code ?? undefined;
  }

  /** Whether the request is known not to have reached the service. */
  get neverSent(): boolean {
    return UNSENT.includes(this.problem.kind);
  }
}

/** Checks a reply's shape. Fields that the schema does not name are ignored. */
export function parseReply<T>(
  service: Service,
  schema: v.GenericSchema<unknown, T>,
  reply: unknown
): T {
  const result = v.safeParse(schema, reply, { abortEarly: true });
  if (!result.success) {
    const path = v.getDotPath(result.issues[0]);
    throw new RemoteError(service, {
      kind: 'garbled',
      detail: path ? `${path} is missing or of another type` : 'another shape'
    });
  }
  return result.output;
}
