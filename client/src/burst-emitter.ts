import * as vscode from 'vscode';

const BURST_MS = 30;

/** An event that fires once for changes that come in a burst, as results and key presses do. */
export class BurstEmitter implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly event = this.emitter.event;
  private timer: NodeJS.Timeout | undefined;

  fire(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.emitter.fire();
    }, BURST_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }
}
