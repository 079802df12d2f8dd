import secretPatterns from '../core/secret-patterns.json';
import aws from './probe/aws.py';
import bootstrap from './probe/bootstrap.py';
import channel from './probe/channel.py';
import guard from './probe/guard.py';
import magics from './probe/magics.py';
import main from './probe/main.py';
import masking from './probe/masking.py';
import node_files from './probe/node_files.py';
import problem from './probe/problem.py';
import run from './probe/run.py';
import session from './probe/session.py';
import web from './probe/web.py';

const modules = {
  aws,
  channel,
  guard,
  magics,
  main,
  masking,
  node_files,
  problem,
  run,
  session,
  web
};

/** A Python expression for any JSON value. A JSON string is also a Python string. */
function literal(value: unknown): string {
  return `__import__("json").loads(${JSON.stringify(JSON.stringify(value))})`;
}

/** An expression that installs the probe, once, and binds no name. */
export function installExpression(): string {
  const define = `__import__("builtins").exec(${literal(bootstrap)}, scope)`;
  const install = `scope["install"](${literal(modules)}, ${literal(secretPatterns)})`;
  return `(lambda scope: ${define} or ${install})({})`;
}

export function startAgainExpression(name: string): string {
  return `__import__("_emr_spark").probe.start_again(${literal(name)})`;
}
