import { unwatchFile, watchFile } from 'node:fs';
import * as vscode from 'vscode';
import type { ReviewedTurn, Session, Step } from '../../../server/src/lsp/protocol.ts';
import { messageOf, quietly } from '../messages.ts';
import { html } from '../pages/html.ts';
import { Page } from '../pages/page.ts';
import type { Server } from '../server.ts';
import { openFile } from '../workspace/files.ts';
import { drawSession } from './draw-session.ts';
import { type BlockOrigin, type Drawing, SessionState, stepId, turnId } from './session-state.ts';
import { saveWrongVerdict } from './wrong-verdict.ts';

const POLL_MS = 1000;

/** The review of one session. It follows the transcript while it can be seen. */
export class SessionPage implements vscode.Disposable {
  private readonly page: Page;
  private following: Following | undefined;

  constructor(
    private readonly server: Server,
    extensionUri: vscode.Uri,
  ) {
    this.page = new Page(extensionUri, vscode.ViewColumn.Active, ['page.css', 'review.css']);
    this.page.onDidChangeVisibility(() => (this.page.isOpen ? void this.following?.catchUp() : this.dispose()));
  }

  async open({ path, folder }: Session, origin?: BlockOrigin): Promise<void> {
    this.dispose();
    this.page.show('Session Review', () => html`<div id="output"></div>`);
    this.following = new Following(this.server, this.page, new SessionState({ path, folder }, origin));
    await this.following.start();
  }

  dispose(): void {
    this.following?.stop();
    this.following = undefined;
  }
}

/** One session on the page, from when it is opened until the page is closed or shows another. */
class Following {
  private readonly stopping = new vscode.CancellationTokenSource();
  private readonly options = { token: this.stopping.token };
  private isReading = false;
  private isOutOfDate = false;

  constructor(
    private readonly server: Server,
    private readonly page: Page,
    private readonly state: SessionState,
  ) {}

  async start(): Promise<void> {
    const { session, origin, turns, openTurns } = this.state;
    watchFile(session.path, { interval: POLL_MS }, this.noticeChange);
    this.draw();
    this.isReading = true;
    await this.read({});
    if (origin && !turns.has(origin.turn)) await this.read({ to: origin.turn });
    this.isReading = false;
    if (origin) openTurns.add(origin.turn);
    this.draw(origin ? turnId(origin.turn) : 'top');
    await this.catchUp();
  }

  stop(): void {
    unwatchFile(this.state.session.path, this.noticeChange);
    this.stopping.cancel();
  }

  /** One request at a time: whatever is written meanwhile is read once, when the answer is in. */
  async catchUp(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    while (this.isOutOfDate && this.page.isVisible && !this.stopping.token.isCancellationRequested) {
      this.isOutOfDate = false;
      // The last turn may prove to be a command for the client, which leaves the one before it as the last.
      const total = this.state.summary?.total ?? 0;
      const last = this.state.turns.get(total);
      await this.read({ from: last?.ending === 'closed' ? total : total - 1 });
      this.draw();
      if (last) await quietly(this.readOpenRuns(last));
    }
    this.isReading = false;
  }

  private readonly noticeChange = () => {
    this.isOutOfDate = true;
    void this.catchUp();
  };

  private async read(range: { from?: number; to?: number }): Promise<void> {
    const { state, server, options } = this;
    try {
      state.take(await server.request('truthgate/reviewSession', { ...state.session, ...range }, options));
    } catch (error) {
      state.error = messageOf(error);
    }
  }

  private draw(focus?: string): void {
    if (this.stopping.token.isCancellationRequested) return;
    this.page.showOutput((controls) => drawSession({ ...controls, state: this.state, actions: this.actions }), focus);
  }

  private readonly actions: Drawing['actions'] = {
    toggleTurn: ({ number }) => {
      if (!this.state.openTurns.delete(number)) this.state.openTurns.add(number);
      this.draw();
    },
    showTurnsUpTo: async (to) => {
      await this.read({ to });
      this.draw(turnId(to));
    },
    toggleStep: (turn, step) =>
      this.state.openSteps.delete(stepId(turn, step)) ? this.draw() : this.openStep(turn, step),
    goToStep: (turn, step) => this.openStep(turn, step),
    showSteps: ({ number }, count) => {
      this.state.stepsShown.set(number, count);
      this.draw();
    },
    markWrong: ({ number: turn }, { line, claims }, claim) =>
      saveWrongVerdict(this.server, { ...this.state.session, turn, line, claim: claims.indexOf(claim) }, claim),
    openFile: (path, line) => openFile(path, line, this.page.otherColumn),
  };

  private async openStep(turn: ReviewedTurn, step: Step): Promise<void> {
    const { openSteps } = this.state;
    const id = stepId(turn, step);
    openSteps.set(id, openSteps.get(id));
    this.draw(id);
    await this.readStep(turn, step);
  }

  /** A run that had no outcome when it was opened may have ended since. */
  private async readOpenRuns(turn: ReviewedTurn): Promise<void> {
    const undecided = turn.steps.filter((step) => step.kind === 'run' && !['passed', 'failed'].includes(step.state));
    for (const step of undecided) if (this.state.openSteps.has(stepId(turn, step))) await this.readStep(turn, step);
  }

  private async readStep(turn: ReviewedTurn, step: Step): Promise<void> {
    const { session, openSteps } = this.state;
    const id = stepId(turn, step);
    try {
      const place = { ...session, turn: turn.number, step: step.id };
      const detail = await this.server.request('truthgate/showStep', place, this.options);
      if (openSteps.has(id)) openSteps.set(id, detail);
    } catch (error) {
      openSteps.delete(id);
      throw error;
    } finally {
      this.draw();
    }
  }
}
