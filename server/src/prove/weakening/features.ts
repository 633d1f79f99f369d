// What the change takes out of the source, which tells a test that went with its feature from one that was silenced.
import type { Packs } from '../../packs/index.ts';
import { nameOf } from '../../tools/index.ts';
import type { ChangedFile } from '../change/change.ts';
import { isDeclaration } from '../ranges/ranges.ts';
import { allIn, type Statement, statementsOf } from '../syntax/statements.ts';
import type { Token } from '../syntax/tokens.ts';

export interface Removals {
  /** The functions, classes, constants and modules that are gone. One that was only renamed is not. */
  readonly declared: ReadonlySet<string>;
  /** Every name and literal that is gone, strings without their quotes. */
  readonly words: ReadonlySet<string>;
  readonly renamed: ReadonlySet<string>;
  readonly hasFewerStatements: boolean;
}

export function removalsIn(sources: readonly ChangedFile[], packs: Packs): Removals {
  const bodiesOf = (side: 'old' | 'now') =>
    sources.flatMap((file) => {
      const parsed = file[side]?.parsed;
      return parsed ? statementsOf(parsed, packs) : [];
    });
  const [olds, nows] = [bodiesOf('old'), bodiesOf('now')].map((bodies) =>
    bodies.flatMap(({ statements }) => allIn(statements)),
  ) as [Statement[], Statement[]];
  const declaredIn = (side: 'old' | 'now') =>
    bodiesOf(side).flatMap(({ statements }) =>
      allIn(statements).flatMap((statement) => {
        const isConstant = statements.includes(statement) && isDeclaration(statement);
        const name =
          statement.name ?? (isConstant ? statement.head.find(({ kind }) => kind === 'name')?.text : undefined);
        const methods =
          statement.name === undefined
            ? statement.bodies.flatMap((body) => (body.name ? { name: body.name, bodies: [body] } : []))
            : [];
        return [...(name === undefined ? [] : [{ name, bodies: statement.bodies }]), ...methods];
      }),
    );
  const contentOf = ({ bodies }: Pick<Statement, 'bodies'>) =>
    bodies.flatMap(({ statements }) => statements.map(({ key }) => key)).join();
  const [before, after] = [declaredIn('old'), declaredIn('now')];
  const added = after.filter(({ name }) => !before.some((old) => old.name === name)).map(contentOf);
  const undeclared = before.filter((old) => !after.some(({ name }) => name === old.name));
  const renamed = new Set(
    undeclared.filter((old) => contentOf(old) !== '' && added.includes(contentOf(old))).map(({ name }) => name),
  );
  const gone = undeclared.filter(({ name }) => !renamed.has(name));
  const modules = sources
    .filter(({ now, unreadable }) => !now && !unreadable)
    .map(({ path }) => nameOf(path).replace(/\..*/, ''));

  const left = new Set(wordsOf(nows.flatMap(({ head }) => head)));
  return {
    declared: new Set([...gone.map(({ name }) => name), ...modules]),
    words: new Set(wordsOf(olds.flatMap(({ head }) => head)).filter((word) => !left.has(word) && !renamed.has(word))),
    renamed,
    hasFewerStatements: nows.length < olds.length,
  };
}

export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ kind, text }) => (kind === 'sign' ? [] : text.replace(/^\w*"([^]*)"$/, '$1')));
}
