import { type CharacterSet, codeOf, complement, NEWLINE, type Range, setOfRanges, union } from '../characters.ts';
import { inEitherCase } from '../letter-case.ts';
import type { Scanner } from '../scanner.ts';
import { LETTER, POSIX_CLASSES } from './classes.ts';

/** Reads a bracket expression, from just after its `[`. A backslash in it is an ordinary character. */
export function readBrackets(scanner: Scanner, ignoreCase: boolean): CharacterSet {
  const start = scanner.position - 1;
  const negated = scanner.skip('^');
  const bareClass = scanner.take(/:[^[\]-]*[^[\]:-][^[\]-]*:\]/y);
  if (bareClass)
    scanner.fail(`a class needs brackets of its own; write [${negated ? '^' : ''}[${bareClass[0]}]`, start);

  const ranges: Range[] = [];
  const classes: CharacterSet[] = [];
  const startsRange = () => scanner.sees('-') && !scanner.sees('-]');
  do {
    const memberStart = scanner.position;
    const low = readMember(scanner, ignoreCase, start);
    const high = startsRange() && scanner.skip('-') ? readMember(scanner, ignoreCase, start) : undefined;
    if (high === undefined) {
      if (typeof low === 'string') ranges.push([codeOf(low), codeOf(low)]);
      else classes.push(low);
    } else if (typeof low !== 'string' || typeof high !== 'string' || codeOf(high) < codeOf(low) || startsRange()) {
      scanner.fail(
        `${scanner.textFrom(memberStart)} is not a range; put a literal - last in the brackets`,
        memberStart,
      );
    } else {
      ranges.push([codeOf(low), codeOf(high)]);
    }
  } while (!scanner.skip(']'));
  const members = union(setOfRanges(ignoreCase ? inEitherCase(ranges) : ranges), ...classes);
  return withinLine(negated ? complement(members) : members);
}

/** grep reads a line at a time, so no set holds the line break. */
export function withinLine(set: CharacterSet): CharacterSet {
  return complement(union(complement(set), NEWLINE));
}

function readMember(scanner: Scanner, ignoreCase: boolean, bracketStart: number): string | CharacterSet {
  const start = scanner.position;
  const [, mark, name = ''] = scanner.take(/\[([:=.])(.*?)\1\]/y) ?? [];
  if (mark === ':') {
    if (ignoreCase && (name === 'upper' || name === 'lower')) return LETTER;
    return POSIX_CLASSES.get(name)?.set ?? scanner.fail(`there is no class named ${name}`, start);
  }
  if (mark !== undefined) return name.length === 1 ? name : scanner.fail(`${name} is not one character`, start);
  if (scanner.atEnd() || scanner.take(/\[[:=.]/y)) {
    scanner.fail('this [ is never closed; write \\[ for a literal bracket', bracketStart, bracketStart + 1);
  }
  return scanner.next();
}
