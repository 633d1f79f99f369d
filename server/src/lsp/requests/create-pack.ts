import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { languageOf } from '../../packs/index.ts';
import { projectInstallFolder, quote, replaceFiles, UserError, userInstallFolder } from '../../system/index.ts';
import type { NewPack, PackKind } from '../protocol.ts';
import type { Job, Query } from './handler.ts';

const HOW_TO_START = '# To start, remove the # before the last line of the sample, and make it your own.';

// Every entry is commented out, so that a new pack changes no verdict until it is edited.
const TEMPLATES: Record<PackKind, string> = {
  destructive: `# Commands that need a person's approval, one POSIX extended regex to a line.
# The comments above an entry give its reason, and examples that are tested as you type.
${HOW_TO_START}

# why: Deletes every record, with no way back.
# match: sudo housectl purge --all
# no-match: housectl list --all
# ^housectl purge( |$)
`,
  allow: `# Commands that need no approval after all, one POSIX extended regex to a line.
# An entry exempts the one command that it matches, so anchor it at both ends.
${HOW_TO_START}

# match: rm -rf house-scratch
# no-match: rm -rf house-scratch src
# ^rm -rf house-scratch$
`,
  locale: `# Words in closing messages, one POSIX extended regex to a line. Type [ for the list of sections.
${HOW_TO_START}

[positive_closeout]
# match: The importer is shipshape.
# no-match: The importer is not shipshape.
# shipshape
`,
  evidence: `# Programs whose run counts as evidence, one POSIX extended regex to a line.
${HOW_TO_START}

[app-dev]
# match: housecheck --all
# no-match: cat housecheck.log
# housecheck
`,
  runners: `# Files, and the commands that check them, one POSIX extended regex to a line. Type [ for the list of sections.
${HOW_TO_START}

[source_file]
# match: src/orders.house
# \\.house$

[test_command]
# match: housetest --all
# housetest
`,
};

// An English sample would never fire in it.
const OTHER_LANGUAGE = `# Words in closing messages, one POSIX extended regex to a line. Type [ for the list of sections.
# Above an entry, a "# match:" or "# no-match:" line with a sentence is tested as you type.

[positive_closeout]
# The words of this language for "done" and "fixed".

[negation]
# Its words for "not" and "never".
`;

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,99}$/u;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d) *\./i;

export const createPack: Job<'truthgate/createPack'> = (pack, { env }) => {
  const problem = problemWithName(pack);
  if (problem) throw new UserError(problem);
  const owner = pack.folder === undefined ? userInstallFolder(env) : projectInstallFolder(pack.folder);
  const name = fileNameOf(pack);
  const path = join(owner, 'packs', pack.kind, name);
  if (existsSync(path)) return { path, created: false };
  const text = pack.kind === 'locale' && languageOf(name) !== 'en' ? OTHER_LANGUAGE : TEMPLATES[pack.kind];
  replaceFiles([{ path, text }]);
  return { path, created: true };
};

export const checkPackName: Query<'truthgate/checkPackName'> = (pack) => problemWithName(pack) ?? null;

function problemWithName(pack: NewPack): string | undefined {
  const refusal = `${quote(pack.name)} cannot name a pack.`;
  if (!NAME.test(stemOf(pack))) return `${refusal} Use letters, digits, "-" and "_", as in house-tools.`;
  if (WINDOWS_DEVICE.test(fileNameOf(pack))) return `${refusal} Windows allows no file of that name.`;
  return undefined;
}

/** The name of a locale pack starts with the code of its language. */
function fileNameOf(pack: NewPack): string {
  const { kind, language = 'en' } = pack;
  const name = `${stemOf(pack)}.txt`;
  return kind !== 'locale' || languageOf(name) === language ? name : `${language}.${name}`;
}

function stemOf({ name }: NewPack): string {
  return name.trim().replace(/\.txt$/i, '');
}
