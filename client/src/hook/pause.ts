import * as vscode from 'vscode';
import { notify } from '../messages.ts';
import type { Server } from '../server.ts';
import { answered, choose } from '../workspace/choices.ts';
import { chooseFolder } from '../workspace/folders.ts';
import { requireTrust } from '../workspace/trust.ts';
import { installCommandFor } from './agents.ts';

const TITLE = 'Pause Claude Hooks';
const DURATIONS = [
  { label: '15 minutes', value: '15m' },
  { label: '1 hour', value: '1h' },
  { label: '8 hours', value: '8h' },
  { label: 'Another duration…', value: undefined },
];

export async function pauseHook(server: Server): Promise<void> {
  requireTrust('Pausing the hook', 'lets the agent act unchecked');
  const folder = (await chooseFolder('Pause the hook in which project?')).uri.fsPath;
  const diagnosis = await server.request('truthgate/doctor', { folder, mayRun: false });
  if (diagnosis.verdict.state === 'off') {
    notify('info', 'The hook is not installed for this project, so there is nothing to pause.', {
      'Install…': () => vscode.commands.executeCommand(`truthgate.${installCommandFor(diagnosis)}`),
    });
    return;
  }
  const duration =
    (await choose(DURATIONS, { title: TITLE, placeHolder: 'For how long should the hook only warn you?' })) ??
    answered(await vscode.window.showInputBox({ title: TITLE, prompt: 'A duration such as 45m or 2d' }));
  notify('info', (await server.request('truthgate/pauseHook', { folder, duration })).message);
}

export async function resumeHook(server: Server): Promise<void> {
  const folder = (await chooseFolder('Resume the hook in which project?')).uri.fsPath;
  notify('info', (await server.request('truthgate/pauseHook', { folder })).message);
}
