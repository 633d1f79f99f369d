import type { Word } from './command.ts';
import { wordAfter } from './words.ts';

export interface Option {
  /** `-r` or `--force`. The letters of `-rf` are two options. */
  readonly name: string;
  readonly value?: Word;
}

export interface Arguments {
  readonly options: readonly Option[];
  readonly operands: readonly Word[];
}

/** Reads arguments as GNU programs do. `valued` lists the options that take a value, as in `'-u --user'`. */
export function readArguments(args: readonly Word[], valued = ''): Arguments {
  return read(args, valued, Infinity);
}

/** The same for a program whose own options end at its first operand, or after `ownOperands` of them. */
export function readLeadingOptions(args: readonly Word[], valued = '', ownOperands = 0): Arguments {
  return read(args, valued, ownOperands);
}

/** The first of the options that `names` lists, as in `'-u --user'`. */
export function findOption({ options }: Arguments, names: string): Option | undefined {
  return options.find(({ name }) => lists(names, name));
}

/** Whether `name` is one of the space-separated `names`. Tables are written so because that costs nothing to load. */
export function lists(names: string, name: string): boolean {
  return name !== '' && !name.includes(' ') && ` ${names} `.includes(` ${name} `);
}

function read(args: readonly Word[], valued: string, ownOperands: number): Arguments {
  const options: Option[] = [];
  const operands: Word[] = [];
  let index = 0;
  for (let word; (word = args[index]); index++) {
    if (word.value === '--') {
      index++;
      break;
    }
    if (word.value.length > 1 && word.value.startsWith('-')) {
      if (readOption(word, args[index + 1], valued, options)) index++;
    } else if (operands.length < ownOperands) {
      operands.push(word);
    } else {
      break;
    }
  }
  return { options, operands: operands.concat(args.slice(index)) };
}

/** Adds the options in one word, and says whether they took the next word as a value. */
function readOption(word: Word, next: Word | undefined, valued: string, options: Option[]): boolean {
  const text = word.value;
  if (lists(valued, text)) {
    options.push({ name: text, value: next });
    return true;
  }
  if (text.startsWith('--')) {
    const equals = text.indexOf('=');
    options.push(equals < 0 ? { name: text } : { name: text.slice(0, equals), value: wordAfter(word, equals + 1) });
    return false;
  }
  for (let index = 1; index < text.length; index++) {
    const name = `-${text.charAt(index)}`;
    if (lists(valued, name)) {
      const isLast = index === text.length - 1;
      options.push({ name, value: isLast ? next : wordAfter(word, index + 1) });
      return isLast;
    }
    options.push({ name });
  }
  return false;
}
