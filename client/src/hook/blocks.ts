import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import type { ListedBlock, LoggedBlock } from '../../../server/src/lsp/protocol.ts';
import { notify } from '../messages.ts';
import type { Server } from '../server.ts';
import { type Choice, choose } from '../workspace/choices.ts';
import { openFile, saveIfEdited, watchFiles } from '../workspace/files.ts';
import { requireTrust } from '../workspace/trust.ts';
import type { PlaygroundState } from './playground-form.ts';

const LABEL_LENGTH = 120;
const RECHECK_CODES_MS = 30_000;

const ICONS: Partial<Record<LoggedBlock['kind'], string>> = { message: 'comment', paths: 'edit', task: 'tasklist' };
export const OUTCOMES = { block: 'Blocked', ask: 'Stopped for approval', warn: 'Warned', allow: 'Allowed' } as const;

export const SAMPLES_FILE = 'hook.truthgate.samples.json';

const JUDGEMENTS: readonly Choice<'block' | 'allow'>[] = [
  { label: 'Wrong', description: 'it should have been allowed', value: 'allow' },
  { label: 'Right', description: 'it should be blocked', value: 'block' },
];

/** The hook's recent blocks in this workspace, newest first, as they happen. */
export class BlocksView implements vscode.TreeDataProvider<LoggedBlock>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private logWatcher: vscode.Disposable | undefined;
  private recheck: NodeJS.Timeout | undefined;
  private readonly parts: vscode.Disposable;

  constructor(private readonly server: Server) {
    const view = vscode.window.createTreeView('truthgate.blocks', { treeDataProvider: this });
    const { refresh } = this;
    // The log's folder may not exist until the first block, and a watcher is slow to notice it appear.
    this.parts = vscode.Disposable.from(
      view,
      view.onDidChangeVisibility(refresh),
      vscode.window.onDidChangeWindowState(refresh),
      vscode.workspace.onDidChangeWorkspaceFolders(refresh),
    );
  }

  readonly refresh = (): void => this.changed.fire();

  async getChildren(): Promise<LoggedBlock[]> {
    const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
    const { logPath, blocks } = await this.server.request('truthgate/listBlocks', { folders });
    this.logWatcher ??= watchFiles(new vscode.RelativePattern(dirname(logPath), '*'), this.refresh);
    // A code expires, or is approved in a terminal, without a change to the log.
    clearTimeout(this.recheck);
    if (blocks.some(({ isApprovable }) => isApprovable)) this.recheck = setTimeout(this.refresh, RECHECK_CODES_MS);
    return [...blocks];
  }

  getTreeItem(block: ListedBlock): vscode.TreeItem {
    const { agentLabel, time, kind, text, rules, verdict, reason, isApprovable } = block;
    const isReplayable = playgroundInputOf(block) !== undefined;
    const isAllowable = rules.includes('destructive-commands');
    const color = new vscode.ThemeColor(verdict === 'warn' ? 'list.warningForeground' : 'list.errorForeground');
    const when = new Date(time).toLocaleString(vscode.env.language, { dateStyle: 'medium', timeStyle: 'short' });
    const item = new vscode.TreeItem(text.replace(/\s+/g, ' ').slice(0, LABEL_LENGTH));
    item.description = [agentLabel, rules.join(', '), when].filter(Boolean).join(' · ');
    item.iconPath = new vscode.ThemeIcon(ICONS[kind] ?? 'terminal', color);
    item.tooltip = `${OUTCOMES[verdict]}${agentLabel ? ` in ${agentLabel}` : ''}, ${when}\n\n${reason}`;
    item.contextValue = [isReplayable && 'replayable', isAllowable && 'allowable', isApprovable && 'approvable']
      .filter(Boolean)
      .join(' ');
    item.command = { command: 'truthgate.openBlock', title: 'Open', arguments: [block] };
    return item;
  }

  dispose(): void {
    clearTimeout(this.recheck);
    this.parts.dispose();
    this.logWatcher?.dispose();
  }
}

/** The playground takes messages and commands, but not writes or tasks. */
export function playgroundInputOf(block: LoggedBlock): Partial<PlaygroundState> | undefined {
  const { kind, text, project, cwd, rules } = block;
  if (kind === 'paths' || kind === 'task') return undefined;
  // The guards look at the disk as it is now. Every other rule holds a text against its turn.
  const needsTurn = kind === 'message' || rules.includes('no-vibes');
  return { kind, text, folder: project, cwd, ...(needsTurn && { block, turn: 'own' }) };
}

export async function sampleBlock(server: Server, block: LoggedBlock): Promise<void> {
  requireTrust('Add as a Calibration Sample', 'writes into the project');
  const expect = await choose(JUDGEMENTS, { title: `Add to ${SAMPLES_FILE}`, placeHolder: 'Was the hook right?' });
  const path = join(block.project, SAMPLES_FILE);
  await saveIfEdited(path);
  const { line, wasThere } = await server.request('truthgate/sampleBlock', { path, block, expect });
  await openFile(path, line);
  if (wasThere) notify('info', `This was a sample already. It now expects "${expect}".`);
}
