/** A magic's arguments, as argparse reads them. */
export class Options {
  /** What belongs to no option, such as `add` in `%spark add -s name`. */
  readonly words: string[] = [];
  private readonly values = new Map<string, string>();

  constructor(args: string) {
    let open: string | undefined;
    for (const [token] of args.matchAll(/"[^"]*"|'[^']*'|\S+/g)) {
      const [, flag, attached] = /^(--\w+|-[a-z])=?(.*)/i.exec(token) ?? [];
      if (flag) {
        this.values.set(flag, attached);
      } else if (open) {
        this.values.set(open, token.replace(/^['"]|['"]$/g, ''));
      } else {
        this.words.push(token);
      }
      open = attached ? undefined : flag;
    }
  }

  get(short: string, long: string): string | undefined {
    return this.values.get(`-${short}`) ?? this.values.get(`--${long}`);
  }
}
