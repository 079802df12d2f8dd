/** Input that cannot be used. The message names the cause and the fix. */
export class InputError extends Error {}
