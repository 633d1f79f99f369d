import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ListedSession, SessionList } from '../../../server/src/lsp/protocol.ts';
import { messageOf } from '../messages.ts';
import type { Server } from '../server.ts';
import { UNTITLED, when } from './words.ts';

/** The folder of transcripts may not exist yet, and holds every project's. Asking is surer and cheaper than watching it. */
const POLL_MS = 2000;

/** The sessions that began in this workspace, newest first. It keeps up with them while it can be seen. */
export class SessionsView implements vscode.TreeDataProvider<ListedSession>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView('truthgate.sessions', { treeDataProvider: this });
  private list: SessionList | undefined;
  private reading: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.view.onDidChangeVisibility(({ visible }) => {
      clearInterval(this.timer);
      if (!visible) return;
      this.timer = setInterval(() => void this.refresh(), POLL_MS);
      void this.refresh();
    });
  }

  async getChildren(): Promise<ListedSession[]> {
    if (!this.list) await this.refresh();
    return [...(this.list?.sessions ?? [])];
  }

  getTreeItem(session: ListedSession): vscode.TreeItem {
    const { path, folder, agent, title, changedMs } = session;
    const hasSeveralFolders = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
    const item = new vscode.TreeItem(title || UNTITLED);
    item.id = path;
    item.description = [hasSeveralFolders && basename(folder), agent, when(changedMs, 'day')]
      .filter(Boolean)
      .join(' · ');
    item.tooltip = `${title || UNTITLED}\n\n${agent}, last active: ${when(changedMs)}\n${path}`;
    item.iconPath = new vscode.ThemeIcon('comment-discussion');
    item.command = { command: 'truthgate.openSession', title: 'Review', arguments: [session] };
    return item;
  }

  dispose(): void {
    clearInterval(this.timer);
    this.view.dispose();
  }

  private refresh(): Promise<void> {
    return (this.reading ??= this.read().finally(() => (this.reading = undefined)));
  }

  private async read(): Promise<void> {
    try {
      const list = await listSessions(this.server);
      const notes = [...list.problems, ...(list.hasMore ? [`These are the newest ${list.sessions.length}.`] : [])];
      this.view.message = notes.join(' ') || undefined;
      const isSame = JSON.stringify(list) === JSON.stringify(this.list);
      this.list = list;
      if (!isSame) this.changed.fire();
    } catch (error) {
      this.view.message = `The sessions cannot be listed: ${messageOf(error)}`;
    }
  }
}

export function listSessions(server: Server): Promise<SessionList> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  return server.request('truthgate/listSessions', { folders });
}
