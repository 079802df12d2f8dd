import { InputError } from '../src/core/input-error';

/**
 * Runs a script, and exits when it ends. Exiting ends every service that is
 * still up. A failure that the user can fix is printed without a stack.
 */
export function main(script: () => void | Promise<void>): void {
  Promise.resolve()
    .then(script)
    .then(
      () => process.exit(),
      error => {
        console.error(error instanceof InputError ? error.message : error);
        process.exit(1);
      }
    );
}
