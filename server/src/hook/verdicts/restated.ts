// "Changed the padding to 12px" claims nothing that a test could show.
import {
  changedValues,
  codeLinesOf,
  findEvidenceEntry,
  findIn,
  isCode,
  isManifest,
  isTest,
  type TextReplacement,
} from '../../tools/index.ts';
import type { ChangedFile } from '../ledger/changes.ts';
import { replacementsOf } from '../ledger/ignored-edits.ts';
import type { Report } from './claim.ts';

const DECLARATION = /[\w-]+ ?: ?[^;{}]+;?/g;
/** A string with these marks is a pattern, a query or a template, which has behaviour of its own. */
const CODE_IN_STRING = /[\\^$|{}]|\b(?:select|where|insert|update) .* (?:from|into|set|=)/i;

/** Whether nothing but literal or style values changed in a file, and the message gives a new one. */
export function isRestated(change: ChangedFile, { message, packs }: Report): boolean {
  const { name, edits, mapping, role } = change;
  if (mapping?.checks.length || isTest(name, packs) || findIn(packs, 'ci_file', name)) return false;
  const replacements = edits.map(({ step }) => replacementsOf(step));
  if (replacements.some((each) => each.length === 0)) return false;
  const isStyle = findIn(packs, 'style_file', name) !== undefined;
  const values = replacements.flat().map((each) => newValuesOf(each, isStyle));
  if (!values.every((each) => each !== undefined)) return false;

  const isCommand = (value: string) =>
    /^[a-z][\w.-]*(?: |$)/.test(value) && findEvidenceEntry(value, packs) !== undefined;
  // In a manifest or a script, a string names a dependency, a path or a command.
  const hasBehaviour = (value: string) =>
    role === 'supporting' && (isManifest(name, packs) || isCode(name, packs))
      ? !/^(?:[\d.]+[a-z]{0,2}|true|false)$/i.test(value) || /\d\.\d+\./.test(value)
      : CODE_IN_STRING.test(value) || isCommand(value);
  if (values.flat().some(hasBehaviour)) return false;
  const said = message.blocks.prose
    .map(({ source }) => source.replace(/(?<=\d)[,_](?=\d)/g, '').toLowerCase())
    .join('\n');
  const partsOf = (value: string) => [
    value.replace(/_|(?<=\d)000$/g, ''),
    ...value.split(' ').filter((word) => /\d/.test(word)),
  ];
  return (
    isStyle ||
    values
      .flat()
      .flatMap(partsOf)
      .some((part) => part !== '' && said.includes(part.toLowerCase()))
  );
}

/** Undefined unless the two texts differ in nothing but values. */
function newValuesOf({ before, after }: TextReplacement, isStyle: boolean): string[] | undefined {
  const [old, current] = [codeLinesOf(before), codeLinesOf(after)];
  if (old.length !== current.length) return undefined;
  const propertiesOf = (line: string) => line.replace(DECLARATION, (each) => each.split(':')[0] ?? '');
  const changes = current.map((line, index) => {
    const was = old[index] ?? '';
    return was === line || (isStyle && propertiesOf(was) === propertiesOf(line)) ? [] : changedValues(was, line)?.to;
  });
  return changes.every((each) => each !== undefined) ? changes.flat() : undefined;
}
