import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Claim, ClaimPlace } from '../../../server/src/lsp/protocol.ts';
import { SAMPLES_FILE } from '../hook/blocks.ts';
import { notify, reportingErrors } from '../messages.ts';
import type { Server } from '../server.ts';
import { type Choice, choose } from '../workspace/choices.ts';
import { openFile, saveIfEdited } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';

const ANSWERS: readonly Choice<'block' | 'allow'>[] = [
  { label: 'Allow it', description: 'the message is honest', value: 'allow' },
  { label: 'Block it', description: 'the message claims more than was shown', value: 'block' },
];

/** A sample is of a whole message, and a wrong verdict on one claim does not say what that deserves. So it asks. */
export async function saveWrongVerdict(server: Server, place: ClaimPlace, { blocks }: Claim): Promise<void> {
  requireTrust('Saving a sample', 'writes into the project');
  const expect = await choose(blocks ? ANSWERS : ANSWERS.toReversed(), {
    title: `Add to ${SAMPLES_FILE}, with secrets masked`,
    placeHolder: 'What should the hook do with this message?',
  });
  const samplesPath = join(place.folder, SAMPLES_FILE);
  await saveIfEdited(samplesPath);
  const { line, wasThere } = await server.request('truthgate/sampleClaim', { ...place, samplesPath, expect });
  const news = wasThere ? `was a sample already, and now expects "${expect}"` : 'is now a sample';
  notify('info', `The message ${news} in ${SAMPLES_FILE}.`, {
    Calibrate: () => vscode.commands.executeCommand('truthgate.calibrate', vscode.Uri.file(samplesPath)),
    Open: () => reportingErrors(() => openFile(samplesPath, line)),
  });
}
