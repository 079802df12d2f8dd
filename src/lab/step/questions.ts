/** Questions asked side by side, each of which can fail alone. `T` gives the type of each answer. */
export class Questions<T> {
  constructor(private readonly _onAnswer: () => void) {}

  readonly answers: Partial<T> = {};
  readonly errors: Partial<Record<keyof T, Error>> = {};

  get isWaiting(): boolean {
    return this._waiting.size > 0;
  }

  wasAsked(question: keyof T): boolean {
    return this._waiting.has(question) || question in this.answers;
  }

  /** Only the latest asking of a question counts. */
  ask<K extends keyof T>(question: K, asking: Promise<T[K]>): void {
    this._waiting.set(question, asking);
    const settle = (answer?: T[K], error?: Error): void => {
      if (this._waiting.get(question) === asking) {
        this._waiting.delete(question);
        this.answers[question] = answer;
        this.errors[question] = error;
        this._onAnswer();
      }
    };
    // Each answer is worked through in a task of its own, so that a long notebook does not hold up the page.
    asking.then(
      answer => setTimeout(() => settle(answer)),
      error => setTimeout(() => settle(undefined, error))
    );
  }

  private readonly _waiting = new Map<keyof T, Promise<unknown>>();
}
