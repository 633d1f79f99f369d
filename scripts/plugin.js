// Writes the Claude Code plugin, inside a marketplace of its own, from the built dist/. Name a folder to write it there.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { tsImport } from 'tsx/esm/api';

const root = join(import.meta.dirname, '..');
const marketplace = resolve(process.argv[2] ?? join(root, 'dist', 'plugin'));
const plugin = join(marketplace, 'truthgate');

const { pluginFiles } = await tsImport('../server/src/hosts/claude/wiring/entries.ts', import.meta.url);
const { PROGRAM_FILES } = await tsImport('../server/src/install/own-files.ts', import.meta.url);
const { name, version, description, license, keywords } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const author = { name: 'Truthgate' };
const readme = `# Truthgate

A hook that holds an agent's "done" against what really ran, asks before a destructive command, and refuses writes to
secret files. It needs Node.js on the PATH, and uses no network.

Its settings are in \`truthgate/config.json\` under Claude Code's config folder. A project can only add restrictions.
To see whether it works, run \`node cli.cjs doctor\` from your project, with the path to this folder's \`cli.cjs\`.
`;

rmSync(plugin, { recursive: true, force: true });
writeJson(join(marketplace, '.claude-plugin', 'marketplace.json'), {
  name,
  owner: author,
  metadata: { description },
  plugins: [{ name, source: './truthgate', description }],
});
writeJson(join(plugin, '.claude-plugin', 'plugin.json'), { name, version, description, author, license, keywords });
for (const [path, content] of Object.entries(pluginFiles())) writeJson(join(plugin, path), content);
for (const program of PROGRAM_FILES) cpSync(join(root, 'dist', program), join(plugin, program));
cpSync(join(root, 'LICENSE'), join(plugin, 'LICENSE'));
writeFileSync(join(plugin, 'README.md'), readme);

function writeJson(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
}
