import type { Range } from '../../finding';
import { checkLiterals, checkText } from './literals';
import { findSyntaxError } from './python/syntax';
import { parsePython } from './python/tree';
import { isLiteral, quote, stringValue } from './python/values';
import type { ReadCell, Variable } from './reading';
import { runsInStep } from './reading';
import type { Parameter, StepFinding } from './types';

/** A local variable as `%%send_to_spark` would find it. */
interface Local {
  variable?: Variable;
  cell: ReadCell;
  /** Set once it has been sent, so that two sends share one field. */
  parameter?: Parameter;
}

/** Finds the parameters, and writes their values and those of sent variables into the cells. */
export function applyParameters(
  cells: readonly ReadCell[],
  typed: Readonly<Record<string, string>>
): { parameters: Parameter[]; findings: StepFinding[] } {
  const parameters = new Map<string, Parameter>();
  const findings: StepFinding[] = [];
  const locals = new Map<string, Local>();
  const volatile = new Set<string>();
  const given = new Map(Object.entries(typed));

  const assign = (cell: ReadCell, { name, value }: Variable): void => {
    const { range, literal, text, isString } = value!;
    const parameter: Parameter = {
      name,
      kind: isString ? 'text' : 'python',
      default: text ?? literal,
      required: false,
      cell: cell.index
    };
    parameters.set(name, parameter);
    const input = given.get(name);
    const keepsDefault = input === '' && text === undefined;
    if (input === undefined || input === parameter.default || keepsDefault) {
      return;
    }
    const insert = isString ? quote(input) : input.trim();
    const checked = checkValue(name, insert, range);
    findings.push(
      ...checked.findings.map(found => ({ ...found, cell: cell.index }))
    );
    if (checked.isLiteral) {
      cell.edits.push({ ...range, insert });
      cell.values.set(name, checked.text ?? insert);
    }
  };

  const send = (cell: ReadCell): void => {
    const { local: name, remote, range } = cell.reading.send!;
    const local = locals.get(name) ?? { cell };
    locals.set(name, local);
    const known = volatile.has(name) ? undefined : local.variable?.value?.text;
    if (known === undefined || local.cell.hasParameters) {
      local.parameter ??= {
        name: parameters.has(name) ? `${name}@${cell.index + 1}` : name,
        kind: 'text',
        default: known,
        required: known === undefined,
        cell: cell.index
      };
      parameters.set(local.parameter.name, local.parameter);
    }
    const input = local.parameter && given.get(local.parameter.name);
    const text = known === undefined ? input || undefined : (input ?? known);
    if (text === undefined) {
      findings.push({
        rule: 'sent-variable',
        severity: 'error',
        message: `\`${remote}\` is sent from a value that is computed beside Jupyter, where a step cannot reach. Give the parameter \`${local.parameter!.name}\` a value, or compute it in a Spark cell.`,
        cell: cell.index,
        range
      });
      return;
    }
    const insert = `${remote} = ${quote(text)}`;
    cell.edits.push({ from: 0, to: range.to, insert });
    cell.values.set(remote, text);
    findings.push(
      ...checkText(text, range, name).map(found => ({
        ...found,
        cell: cell.index
      }))
    );
  };

  for (const cell of cells) {
    const { reading } = cell;
    for (const variable of reading.localVariables) {
      locals.set(variable.name, { variable, cell });
      if (variable.volatile) {
        volatile.add(variable.name);
      }
    }
    if (runsInStep(cell) && reading.send) {
      send(cell);
    } else if (runsInStep(cell) && cell.hasParameters) {
      // As in papermill, a value stands for what the cell leaves in the name.
      const last = new Map(reading.variables.map(found => [found.name, found]));
      for (const variable of last.values()) {
        if (variable.value) {
          assign(cell, variable);
        }
      }
    } else if (runsInStep(cell)) {
      for (const { name, value } of reading.variables) {
        if (value?.literal && parameters.has(name) && given.has(name)) {
          findings.push({
            rule: 'parameter-reset',
            severity: 'warning',
            message: `This sets \`${name}\` again, so the parameter's value is lost from here on.`,
            cell: cell.index,
            range: value.range
          });
        }
      }
    }
  }
  return { parameters: [...parameters.values()], findings };
}

/** A typed value must be one literal, so that it can never run as code. */
function checkValue(
  name: string,
  source: string,
  range: Range
): { isLiteral: boolean; text?: string; findings: StepFinding[] } {
  const code = parsePython(`${name} = ${source}`);
  const [statement] = code.root.kids;
  const value = statement.kids[2];
  if (value?.text !== source || !isLiteral(value) || findSyntaxError(code)) {
    const message = `The parameter \`${name}\` takes a Python literal, such as \`3\`, \`True\`, \`"text"\` or \`[1, 2]\`.`;
    return {
      isLiteral: false,
      findings: [{ rule: 'parameter', severity: 'error', message, range }]
    };
  }
  return {
    isLiteral: true,
    text: stringValue(value),
    findings: checkLiterals(code).map(found => ({ ...found, range }))
  };
}
