import * as vscode from 'vscode';
import type { ProofFinding, ProofFindings, ProofReport, ProveStep } from '../../../server/src/lsp/protocol.ts';
import type { Server } from '../server.ts';
import { currentText } from '../workspace/files.ts';
import { projectOf } from '../workspace/folders.ts';
import { explainStaleness, Staleness } from '../workspace/staleness.ts';
import { followLines, type LineFollower, UNMOVED } from './follow-lines.ts';

/** A finding on the lines where its code is now. */
export interface Mark {
  readonly run: ProofRun;
  readonly finding: ProofFinding;
  readonly file: vscode.Uri;
  /** Counted from 0, as the editor does. */
  readonly first: number;
  readonly last: number;
}

interface WrittenWaiver {
  readonly covers: (finding: ProofFinding) => boolean;
  readonly stands: () => boolean;
}

/** What one spec's run has found so far, and whether that still holds. */
export class ProofRun implements vscode.Disposable {
  /** Undefined while it runs. */
  report: ProofReport | undefined;
  private readonly found = new Map<string, ProofFinding[]>();
  private readonly texts = new Map<string, string>();
  private readonly followers = new Map<string, LineFollower>();
  private readonly waivers: WrittenWaiver[] = [];
  private staleness: Staleness | undefined;

  constructor(
    readonly spec: vscode.Uri,
    private readonly server: Server,
    private readonly onChange: () => void,
  ) {}

  get stale(): boolean {
    return this.staleness?.isStale ?? false;
  }

  get whyStale(): string | undefined {
    return this.staleness && explainStaleness(this.staleness);
  }

  /** Without those whose code was deleted, and those waived since, for as long as the waiver stands. */
  get marks(): Mark[] {
    const standing = this.waivers.filter(({ stands }) => stands());
    return (this.report?.findings ?? [...this.found.values()].flat())
      .filter((finding) => !standing.some(({ covers }) => covers(finding)))
      .flatMap((finding) => this.markOf(finding) ?? []);
  }

  take(step: Exclude<ProveStep, { kind: 'step' }>): void {
    if (step.kind === 'began') {
      this.staleness = new Staleness(this.server, { ...step, root: step.top, folder: projectOf(this.spec) }, (file) => {
        // A folder that is replaced as a whole is reported without its files.
        for (const path of this.followers.keys()) if (path.startsWith(file?.fsPath ?? '')) this.followers.delete(path);
        if (this.stale) this.onChange();
      });
      return;
    }
    this.keepTexts(step);
    for (const finding of step.findings) this.found.set(keyOf(finding), []);
    for (const finding of step.findings) this.found.get(keyOf(finding))?.push(finding);
    this.onChange();
  }

  async finish(report: ProofReport): Promise<void> {
    await this.staleness?.finish();
    this.keepTexts(report);
    this.report = report;
    this.onChange();
  }

  noteWaiver(file: vscode.Uri, comment: string, covers: WrittenWaiver['covers']): void {
    // Two waivers can have the same words, and an undo takes back the later one.
    const count = () => (currentText(file) ?? '').split(comment).length;
    const written = count();
    this.waivers.push({ covers, stands: () => count() >= written });
    this.onChange();
  }

  markOf(finding: ProofFinding): Mark | undefined {
    const file = vscode.Uri.file(finding.path);
    const follow = this.followerOf(file);
    const line = Math.max(1, finding.line);
    const places = Array.from({ length: Math.max(1, finding.endLine - line + 1) }, (_, index) => follow(line + index));
    // A weakening is often about what is not there, so it outlasts its line.
    const kept = places.filter(({ deleted }) => !deleted || finding.kind === 'weakened');
    const [first, last] = [kept[0], kept.at(-1)];
    return first && last && { run: this, finding, file, first: first.line - 1, last: last.line - 1 };
  }

  dispose(): void {
    this.staleness?.dispose();
  }

  private keepTexts({ texts }: ProofFindings): void {
    for (const [path, text] of Object.entries(texts)) this.texts.set(vscode.Uri.file(path).fsPath, text);
  }

  private followerOf(file: vscode.Uri): LineFollower {
    const before = this.texts.get(file.fsPath);
    if (before === undefined || !this.stale) return UNMOVED;
    const follower = this.followers.get(file.fsPath) ?? followLines(before, currentText(file) ?? before);
    this.followers.set(file.fsPath, follower);
    return follower;
  }
}

function keyOf({ path, line, endLine }: ProofFinding): string {
  return `${path}:${line}-${endLine}`;
}
