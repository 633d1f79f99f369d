import { join } from 'node:path';
import type { LoggedBlock } from '../../../server/src/lsp/protocol.ts';
import type { Server } from '../server.ts';
import { choose, type Choice } from '../workspace/choices.ts';
import { openFile, saveIfEdited } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';

const SAMPLES_FILE = 'hook.truthgate.samples.json';

const JUDGEMENTS: readonly Choice<'block' | 'allow'>[] = [
  { label: 'Wrong', description: 'it should have been allowed', value: 'allow' },
  { label: 'Right', description: 'it should be blocked', value: 'block' },
];

export async function sampleBlock(server: Server, block: LoggedBlock): Promise<void> {
  const expect = await choose(JUDGEMENTS, { title: `Add to ${SAMPLES_FILE}`, placeHolder: 'Was the hook right?' });
  const path = join(block.project, SAMPLES_FILE);
  await saveIfEdited(path);
  const { line } = await server.request('truthgate/sampleBlock', { path, block, expect });
  await openFile(path, line);
}

export async function allowBlock(server: Server, block: LoggedBlock): Promise<void> {
  requireTrust('Allowing a command', 'changes what the hook stops');
  const { path, line } = await server.request('truthgate/allowBlock', { block });
  await openFile(path, line);
}
