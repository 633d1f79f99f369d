import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectInstallFolder, quote, replaceFiles, UserError, userInstallFolder } from '../../system/index.ts';
import type { NewPack, PackKind } from '../protocol.ts';
import type { Job } from './handler.ts';

// Each holds one working entry, for a name that is made up, so that the new pack changes nothing until it is edited.
const TEMPLATES: Record<PackKind, string> = {
  destructive: `# Commands that need a person's approval, one POSIX extended regex to a line.
# The comments above an entry give its reason, and examples that are tested as you type.

# why: Deletes every record, with no way back.
# match: sudo housectl purge --all
# no-match: housectl list --all
^housectl purge( |$)
`,
  allow: `# Commands that need no approval after all, one POSIX extended regex to a line.
# An entry exempts the one command that it matches, so anchor it at both ends.

# match: rm -rf house-scratch
# no-match: rm -rf house-scratch src
^rm -rf house-scratch$
`,
  locale: `# Words in closing messages, one POSIX extended regex to a line. Type [ for the list of sections.

[positive_closeout]
# match: The importer is shipshape.
# no-match: The importer is not shipshape.
shipshape
`,
  evidence: `# Programs whose run counts as evidence, one POSIX extended regex to a line.

[app-dev]
# match: housecheck --all
# no-match: cat housecheck.log
housecheck
`,
  runners: `# Files, and the commands that check them, one POSIX extended regex to a line. Type [ for the list of sections.

[source_file]
# match: src/orders.house
\\.house$

[test_command]
# match: housetest --all
housetest
`,
};

export const createPack: Job<'truthgate/createPack'> = (pack, { env }) => {
  const owner = pack.folder === undefined ? userInstallFolder(env) : projectInstallFolder(pack.folder);
  const path = join(owner, 'packs', pack.kind, fileNameOf(pack));
  if (existsSync(path)) return { path, created: false };
  replaceFiles([{ path, text: TEMPLATES[pack.kind] }]);
  return { path, created: true };
};

function fileNameOf({ kind, name }: NewPack): string {
  const stem = name.trim().replace(/\.txt$/i, '');
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]{0,99}$/u.test(stem)) {
    throw new UserError(`${quote(name)} cannot name a pack. Use letters, digits, "-" and "_", as in house-tools.`);
  }
  // A locale pack loads only when its name starts with the code of a language.
  const lacksLanguage = kind === 'locale' && !/^[a-z]{2}(\.|$)/.test(stem);
  return `${lacksLanguage ? 'en.' : ''}${stem}.txt`;
}
