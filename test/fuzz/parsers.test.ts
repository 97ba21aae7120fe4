import { createContext, runInContext } from 'node:vm';
import { expect, test } from 'vitest';
import { diceFor, ROUNDS } from './dice';
import { brief, isOwnError, mutateBytes, mutateText, mutateValue, oddText, toJson } from './mutate';
import { PARSERS } from './parsers';
import { STORED_FORMATS } from './stored-formats';

const HANG_MS = 20_000;

/** Unlike a test's timeout, this ends a loop or a regular expression that never yields. */
const context = createContext();
const interruptibly = (run) => runInContext('run()', Object.assign(context, { run }), { timeout: HANG_MS });

function mutate(dice, input) {
  if (Buffer.isBuffer(input)) return mutateBytes(dice, input);
  if (typeof input !== 'string') return mutateValue(dice, input);
  // A second mutation of a long text could make it millions of characters.
  return input.length > 5000 ? input : dice.oneIn(10) ? oddText(dice) : mutateText(dice, input);
}

const READERS = { ...PARSERS, ...STORED_FORMATS };

test.each(Object.keys(READERS))('%s: a result or a clear error', { timeout: 60_000 * ROUNDS }, (name) => {
  const [parse, ...samples] = READERS[name];
  const dice = diceFor(name);
  const faults = [];
  for (const sample of samples) parse(sample);
  for (let round = 0; round < ROUNDS && faults.length < 3; round++) {
    let input;
    const tryOne = () => {
      input = mutate(dice, dice.pick(samples));
      if (dice.oneIn(3)) input = mutate(dice, input);
      try {
        parse(input);
      } catch (error) {
        if (!isOwnError(error)) throw error;
      }
    };
    try {
      interruptibly(() => Array.from({ length: 40 }, tryOne));
    } catch (error) {
      const shown = toJson(Buffer.isBuffer(input) ? input.toString('hex') : input);
      faults.push(`${error.stack.slice(0, 400)} for ${brief(shown)}`);
    }
  }
  expect(faults).toEqual([]);
});

test('a TOML key of 10,000 parts is refused with its line', () => {
  const [parse] = PARSERS['kogut.toml'];
  expect(interruptibly(() => parse(`\n[[a${'.b'.repeat(10_000)}]]`)).faults).toMatchObject([{ line: 2 }]);
});

test('YAML that is nested deeply is refused', () => {
  expect(() => PARSERS["Gatus's YAML"][0](`a: ${'b: '.repeat(10_000)}c\nd: e`)).toThrow(/^config\.yaml/);
});
