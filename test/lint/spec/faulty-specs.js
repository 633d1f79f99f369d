// Specs with one fault, laid out in each way that YAML allows, with a numbered comment wherever one can stand.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { ROOT } from '../../support/programs.js';
import { quoted } from './support.js';

const SEARCH = ['name: a', 'type: file_contains', 'path: README.md'];
const EXISTS = ['name: a', 'type: file_exists', 'path: README.md'];
const COMMAND = ['name: a', 'type: command', 'run: make'];

/** The faulty example of each rule in the manual, so that a new rule is tried too. */
const documented = Array.from(
  readFileSync(join(ROOT, 'docs/rules.md'), 'utf8').matchAll(/^### [^]*?^```yaml\n(- [^]*?)^```/gm),
  ([, yaml]) => yaml.split(/^- /m).slice(1),
)
  .map((checks) => checks.map((check) => check.trimEnd().split(/\n {2}(?=\w)/)))
  .filter((checks) => checks.flat().every((field) => !/\n| #/.test(field)));

const OTHERS = [
  ...["'.*'", "'.+'", "'^(?!.*TODO)'", "'MIT(?!x)'", "'(a'", "'a|'"].map((regex) => [...SEARCH, `regex: ${regex}`]),
  [...SEARCH, "contains: ''"],
  [...EXISTS, 'contains: MIT'],
  [...EXISTS, 'non_empty: true', 'contains: MIT'],
  [...COMMAND, 'run: make test'],
  [...COMMAND, 'enabled: ture'],
  [...COMMAND, 'cwd: scr'],
  [...COMMAND, 'own: a'],
  ['name: a', 'type: comand', 'run: make'],
  ['name: a', 'type: file_exist', 'run: make'],
  ['name: a', 'type: command', 'run: ls *.md'],
  ['type: command', 'run: make'],
].map((check) => [check]);

const misspelled = [[...SEARCH, 'regex: MIT'], [...EXISTS, 'non_empty: true'], COMMAND].flatMap((check) =>
  check.map((field, index) => [check.with(index, field.replace(/^(.)(.)(.)/, '$1$3$2'))]),
);

const FAULTS = [...documented, ...OTHERS, ...misspelled, [COMMAND, COMMAND]];

const PLACES = ['same line', 'same line', 'next line', 'block', 'alias', 'anchor', 'merged', 'overriding'];
const layouts = fc.record({
  places: fc.array(fc.constantFrom(...PLACES), { minLength: 11, maxLength: 11 }),
  turn: fc.nat(4),
  flow: fc.constantFrom(false, false, true),
  isReused: fc.constantFrom(false, false, false, true),
  indent: fc.constantFrom('', '  '),
  ending: fc.constantFrom('\n', '\r\n'),
});

export const faultySpecs = fc.tuple(fc.constantFrom(...FAULTS), layouts).map(([checks, layout]) => {
  let count = 0;
  const lines = linesOf(checks, layout).map((line) => line.replace(/#$/, () => `# note ${++count}.`));
  return lines.join(layout.ending) + layout.ending;
});

/** A `#` at the end of a line stands for a comment. */
function linesOf(checks, { places, turn, flow, isReused, indent }) {
  const [above, below] = [[], []];
  let count = 0;
  const fieldLines = (written, merges) => {
    const field = flow ? written.replace(/(?<=^\w+: )\w.*[[,].*/, quoted) : written;
    const [, key, value] = /^(.*?): (.*)/.exec(field);
    const id = `v${count}`;
    const end = flow ? ', #' : ' #';
    const unquoted = /^'(.+)'$/.exec(value)?.[1].replaceAll("''", "'") ?? (/^\w/.test(value) ? value : undefined);
    const place = /^(\w[^:[{,]*|'.*'|".*")$/.test(value) ? places[count++ % places.length] : 'same line';
    if (place === 'next line') return [`${key}: #`, '  #', `  ${value}${end}`];
    if (place === 'block' && !flow && unquoted && !/^(true|false|\d+)$/.test(value)) {
      return [`${key}: |- #`, `  ${unquoted}`];
    }
    if (place === 'alias') above.push(`x-${id}: &${id} ${value} #`);
    if (place === 'alias') return [`${key}: *${id} ${end}`];
    if (place === 'anchor') below.push(`x-${id}: *${id}`);
    if (place === 'anchor') return [`${key}: &${id} ${value}${end}`];
    if (place === 'merged' || place === 'overriding') {
      above.push(`x-${id}: &${id} #`, `  ${field} #`);
      merges.push(`*${id}`);
    }
    return place === 'merged' ? [] : [`${field}${end}`];
  };
  const items = checks.flatMap((fields, index) => {
    const merges = [];
    const turned = fields.map((_, at) => fields[(at + turn) % fields.length]);
    const own = turned.flatMap((field) => [...fieldLines(field, merges), '#']).join('\n');
    const merge = merges.length > 0 ? `<<: [${merges.join(', ')}]${flow ? ',' : ''} #\n` : '';
    const body = flow ? `{ #\n${merge}${own}\n}` : (merge + own).replace(/^(#\n)+/, '');
    const anchor = isReused && index === 0 ? '&first\n' : '';
    return (anchor + body).split('\n').map((line, at) => `${indent}${at === 0 ? '-' : ' '} ${line}`);
  });
  const search = checks[0].find((field) => /^(not_)?(regex|contains):/.test(field))?.replace(/:.*/, ': MIT');
  const heir = isReused ? [`${indent}- { <<: *first, name: heir, ${search ?? ''} }`] : [];
  return ['#', ...above, 'checks: #', ...items, ...heir, ...below];
}
