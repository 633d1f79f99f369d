import { homedir } from 'node:os';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type {
  EntryLink,
  PlaygroundInput,
  PlaygroundKind,
  PlaygroundObjection,
  PlaygroundResult,
} from '../../../server/src/lsp/protocol.ts';
import { INSTALL_FOLDER } from '../host-paths.ts';
import { messageOf } from '../messages.ts';
import { banner, html, type Html, prose, section, type Tone } from '../pages/html.ts';
import { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile, watchFiles } from '../workspace/files.ts';
import { currentFolder, withRelativePaths } from '../workspace/folders.ts';
import { isPack } from '../workspace/specs.ts';

const INPUT_KINDS: readonly (readonly [PlaygroundKind, string])[] = [
  ['message', 'Closing message'],
  ['command', 'Shell command'],
  ['powershell', 'PowerShell'],
];

const VERDICTS: Record<PlaygroundResult['verdict'], readonly [Tone, string]> = {
  allow: ['good', 'Allowed'],
  warn: ['doubtful', 'Allowed, with a warning'],
  ask: ['bad', 'Stopped until a person approves'],
  block: ['bad', 'Blocked'],
};

const UNJUDGED = 'Every rule that would look at it is off, or one of them could not run.';

const WORDING_ONLY = 'Judged by its wording. In a session, the hook also holds a claim against what really ran.';

const NO_SESSION = 'In a session, the hook also knows what the agent has made, and lets it delete that.';
const NO_DISK = 'In Restricted Mode, git and the disk are not looked at.';

/** Runs the real hook on what the user types, again whenever that, a pack or the hook's config changes. */
export class Playground implements vscode.Disposable {
  private readonly page: Page;
  private readonly parts: vscode.Disposable;
  private input: PlaygroundInput = { folder: homedir(), kind: 'message', text: '', everyRule: false };
  private isJudging = false;
  private isOutOfDate = false;

  constructor(
    private readonly server: Server,
    extensionUri: vscode.Uri,
  ) {
    this.page = new Page(extensionUri, vscode.ViewColumn.Beside);
    const noticeDocument = (document: vscode.TextDocument) => {
      if (isPack(document)) void this.judge();
    };
    this.parts = vscode.Disposable.from(
      this.page.onDidChangeForm(({ kind, text = '', everyRule }) => {
        this.input = { ...this.input, kind: kind as PlaygroundKind, text, everyRule: everyRule !== undefined };
        void this.judge();
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => noticeDocument(document)),
      vscode.workspace.onDidCloseTextDocument(noticeDocument),
      watchFiles(`**/${INSTALL_FOLDER}/**`, () => void this.judge()),
    );
  }

  open(given: Partial<PlaygroundInput> = {}): void {
    const folder = currentFolder()?.uri.fsPath ?? homedir();
    this.input = {
      ...this.input,
      folder,
      cwd: undefined,
      ...(this.input.text === '' && kindForActivePack()),
      ...given,
    };
    this.page.show('Try the Hook', () => inputForm(this.input));
  }

  dispose(): void {
    this.parts.dispose();
  }

  /** One request at a time: whatever is typed meanwhile is judged once, when the answer is in. */
  private async judge(): Promise<void> {
    this.isOutOfDate = true;
    if (this.isJudging) return;
    this.isJudging = true;
    while (this.isOutOfDate && this.page.isOpen) {
      this.isOutOfDate = false;
      await this.showResult(this.input);
    }
    this.isJudging = false;
  }

  private async showResult(input: PlaygroundInput): Promise<void> {
    try {
      const result = await this.server.request('truthgate/tryHook', {
        ...input,
        readsDisk: vscode.workspace.isTrusted,
      });
      this.page.showOutput(({ link }) =>
        resultSection(input, result, ({ label, path, line }) =>
          link(label, () => openFile(path, line, this.page.otherColumn)),
        ),
      );
    } catch (error) {
      this.page.showOutput(() => banner('bad', 'The hook could not be tried', [messageOf(error)]));
    }
  }
}

function kindForActivePack(): Pick<PlaygroundInput, 'kind'> | undefined {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !isPack(document)) return undefined;
  return { kind: /\/(destructive|allow)\/[^/]+$/.test(document.uri.path) ? 'command' : 'message' };
}

function inputForm({ folder, cwd = folder, kind, text, everyRule }: PlaygroundInput): Html {
  const radio = ([value, label]: (typeof INPUT_KINDS)[number]) =>
    html`<label><input type="radio" name="kind" value="${value}" ${value === kind && 'checked'} />${label}</label>`;
  // A browser drops a line break that directly follows the opening tag, so one is given to drop.
  return html`<h1>Try the hook</h1>
    <p class="muted">
      With the rules and packs of ${basename(folder)}, unsaved edits included. The text is never run.
      ${cwd !== folder && html`A command starts in <code>${cwd}</code>.`}
    </p>
    <form>
      <div class="row">
        ${INPUT_KINDS.map(radio)}
        <label><input type="checkbox" name="everyRule" ${everyRule && 'checked'} />Include rules that are off</label>
      </div>
      <textarea name="text" rows="3" spellcheck="false" aria-label="Message or command">${`\n${text}`}</textarea>
    </form>
    <output id="output"></output>`;
}

function resultSection(input: PlaygroundInput, result: PlaygroundResult, linkTo: (entry: EntryLink) => Html): Html {
  const { verdict, judged, objections, looks, reply, notices } = result;
  const faults = section('Notices', notices.map(prose));
  if (input.text.trim() === '') {
    const example = input.kind === 'message' ? 'Done. I did not run the tests.' : 'git push --force origin main';
    return html`<p class="muted">Type something to see the verdict, such as <code>${example}</code></p>
      ${faults}`;
  }
  if (!judged) return html`${banner('doubtful', 'Not judged', [UNJUDGED])} ${faults}`;
  const [tone, headline] = VERDICTS[verdict];
  return html`${banner(tone, headline, [input.kind === 'message' && html`<small>${WORDING_ONLY}</small>`])}
  ${highlighted(input.text, objections)}
  ${section(
    'What fired',
    objections.map((objection) => describe(objection, linkTo)),
  )}
  ${section(
    'What was looked at',
    looks.map((look) => prose(withRelativePaths(look, input.folder))),
  )}
  ${looks.length > 0 && html`<p class="muted">${vscode.workspace.isTrusted ? NO_SESSION : NO_DISK}</p>`}
  ${
    reply !== '' &&
    html`<h2>${verdict === 'warn' ? 'You are told' : 'The reply'}</h2>
      <pre>${withRelativePaths(reply, input.folder)}</pre>`
  }
  ${faults}`;
}

function describe({ rule, triggers }: PlaygroundObjection, linkTo: (entry: EntryLink) => Html): Html {
  return html`<strong>${rule}</strong> ${triggers.map(
      ({ text, entry }) =>
        html`<p>
          <code>${text}</code> ${entry && html`matches ${linkTo(entry)} <span class="muted">${entry.why}</span>`}
        </p>`,
    )}`;
}

/** The text again, with the words that fired marked. */
function highlighted(text: string, objections: readonly PlaygroundObjection[]): Html | false {
  const spans = objections.flatMap(({ triggers }) => triggers.flatMap(({ span }) => span ?? []));
  const pieces: Html[] = [];
  let shown = 0;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (end <= shown) continue;
    pieces.push(html`${text.slice(shown, start)}<mark>${text.slice(Math.max(shown, start), end)}</mark>`);
    shown = end;
  }
  return pieces.length > 0 && html`<pre>${pieces}${text.slice(shown)}</pre>`;
}
