import {
  TYPE_NAMES,
  type Aggregation,
  type Aggregator,
  type Call,
  type Expression,
  type ValueType,
} from './expression';
import { readLabelName } from './selector';
import { describeExperimental, describeMissingFunction, isFunctionName, SIGNATURES } from './signatures';
import { childNamed, refuse, type Syntax } from './syntax';

const PARAMETERS: Partial<Record<Aggregator, ValueType>> = {
  topk: 'scalar',
  bottomk: 'scalar',
  quantile: 'scalar',
  count_values: 'string',
};

function expectType(argument: Expression, type: ValueType, where: string) {
  if (argument.type === type) return;
  refuse(argument, `expected type ${TYPE_NAMES[type]} in ${where}, got ${TYPE_NAMES[argument.type]}`);
}

type Build = (node: Syntax) => Expression;

const buildArguments = (node: Syntax, build: Build) =>
  childNamed(node, 'FunctionCallBody')!.children.map(build);

export function buildCall(node: Syntax, build: Build): Call {
  const name = node.children[0]!.text;
  if (!isFunctionName(name)) refuse(node, describeMissingFunction(name));
  const args = buildArguments(node, build);
  const { takes, gives, last } = SIGNATURES[name];
  const least = takes.length - (last ? 1 : 0);
  const isShort = args.length < least;
  if (isShort || (args.length > takes.length && last !== 'repeated')) {
    const count = !last ? least : isShort ? `at least ${least}` : `at most ${takes.length}`;
    refuse(node, `expected ${count} argument(s) in call to "${name}", got ${args.length}`);
  }
  args.forEach((argument, index) =>
    expectType(argument, takes[index] ?? takes.at(-1)!, `call to function "${name}"`),
  );
  return { kind: 'call', type: gives, position: node.position, name, args };
}

export function buildAggregation(node: Syntax, build: Build): Aggregation {
  const name = node.children[0]!.text.toLowerCase();
  if (name.startsWith('limit')) refuse(node, describeExperimental(`aggregation "${name}"`));
  const operator = name as Aggregator;
  const args = buildArguments(node, build);
  const parameterType = PARAMETERS[operator];
  const count = parameterType ? 2 : 1;
  if (args.length !== count) {
    refuse(
      node,
      `wrong number of arguments for aggregate expression provided, expected ${count}, got ${args.length}`,
    );
  }
  const inner = args.at(-1)!;
  expectType(inner, 'vector', 'aggregation expression');
  if (parameterType) expectType(args[0]!, parameterType, 'aggregation parameter');
  const [keyword, labels] = childNamed(node, 'AggregateModifier')?.children ?? [];
  const grouping = { only: keyword?.name !== 'Without', names: labels?.children.map(readLabelName) ?? [] };
  return {
    kind: 'aggregation',
    type: 'vector',
    position: node.position,
    operator,
    grouping,
    parameter: parameterType && args[0],
    inner,
  };
}
