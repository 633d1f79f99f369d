import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Connection, type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { type Finding, lint, LINTERS, type ProofPass, unreadableFile, withinPass } from '../lint/index.ts';
import { lazy, messageOf } from '../system/index.ts';
import { ProofThread } from './proof-thread.ts';
import type { OpenDocument, Workspace } from './workspace.ts';

interface DocumentState {
  timer?: NodeJS.Timeout;
  /** How long the last lint took, apart from its new proofs. */
  lintMs: number;
  linted?: { readonly document: OpenDocument; readonly findings: readonly Finding[] };
  proofs?: Pick<ProofPass, 'results' | 'postponed'>;
  awaitsThread: boolean;
}

/** The time that new proofs may take before the rest are left to the other thread. */
const BUDGET_MS = { opening: 400, edit: 50 };
/** One proof may overrun by this much before it is cut short. */
const GRACE_MS = 50;
const FIRST_LINT_CHARACTERS_PER_MS = 300;
/** A key holds all that its proof is about. A longer one stands for work on the whole of a large document. */
const LONGEST_QUICK_KEY = 20_000;
/** A document that takes less is linted on every keystroke. */
const UNNOTICED_MS = 200;
const LONGEST_DEBOUNCE_MS = 500;
/** A build or a checkout changes many files in a row. */
const SETTLE_MS = 200;

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The manual ships beside `dist/`, but not with the command that the hook's installer copies into a project. */
const manual = lazy(() => {
  const folder = join(__dirname, '..', 'docs');
  return existsSync(folder) ? pathToFileURL(folder).href : undefined;
});

/** Lints open documents as they change, and publishes what it finds. */
export class Diagnostics {
  private readonly states = new Map<string, DocumentState>();
  private readonly thread = new ProofThread();
  private settling: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  /** A small document is linted at once. One that takes long waits for a pause in the typing. */
  refresh(uri: string): void {
    const state = this.states.get(uri) ?? { lintMs: 0, awaitsThread: false };
    this.states.set(uri, state);
    clearTimeout(state.timer);
    const pauseMs = Math.min(Math.max(0, state.lintMs - UNNOTICED_MS) / 8, LONGEST_DEBOUNCE_MS);
    state.timer = setTimeout(() => void this.publish(uri, state), pauseMs);
  }

  refreshAll(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      for (const uri of this.states.keys()) this.refresh(uri);
    }, SETTLE_MS);
  }

  close(uri: string): void {
    clearTimeout(this.states.get(uri)?.timer);
    this.states.delete(uri);
    void this.connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  findingsOf(document: OpenDocument): readonly Finding[] {
    const state = this.states.get(document.uri);
    if (state === undefined) return [];
    return state.linted?.document === document ? state.linted.findings : this.lint(document, state);
  }

  private async publish(uri: string, state: DocumentState): Promise<void> {
    const document = await this.workspace.document(uri);
    if (this.states.get(uri) !== state) return;
    if (document === undefined) {
      // A change of settings can mean that it is no longer a spec.
      if (state.linted) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
      state.linted = undefined;
      return;
    }
    const diagnostics = this.lint(document, state).map((finding) => diagnosticOf(document, finding));
    void this.connection.sendDiagnostics({ uri, version: document.version, diagnostics });
    if (state.proofs?.postponed.size && !state.awaitsThread) await this.finishProofs(document, state);
  }

  private lint(document: OpenDocument, state: DocumentState): readonly Finding[] {
    const budgetMs = state.proofs ? BUDGET_MS.edit : BUDGET_MS.opening;
    const isSlow = (key: string) => key.length > LONGEST_QUICK_KEY || state.proofs?.postponed.has(key) === true;
    const expectedMs = state.proofs ? state.lintMs : document.text.length / FIRST_LINT_CHARACTERS_PER_MS;
    const budget = { budgetMs, limitMs: budgetMs + GRACE_MS + 2 * expectedMs, isSlow };
    let findings;
    try {
      const { value, results, postponed, withoutProofsMs } = withinPass(state.proofs?.results, budget, (prove) =>
        lint(LINTERS[document.kind], document, prove, document.levels),
      );
      findings = value;
      state.lintMs = withoutProofsMs;
      state.proofs = { results, postponed };
    } catch (error) {
      findings = [this.failure(error)];
      state.proofs = undefined;
    }
    state.linted = { document, findings };
    return findings;
  }

  private async finishProofs(document: OpenDocument, state: DocumentState): Promise<void> {
    const known = () => state.proofs?.results ?? new Map<string, unknown>();
    state.awaitsThread = true;
    try {
      const proved = await this.thread.advance(document, known());
      const postponed = new Set([...(state.proofs?.postponed ?? [])].filter((key) => !proved.has(key)));
      state.proofs = { results: new Map([...known(), ...proved]), postponed };
      if (this.states.get(document.uri) === state) this.refresh(document.uri);
    } catch (error) {
      const diagnostics = [...this.findingsOf(document), this.failure(error)].map((one) => diagnosticOf(document, one));
      if (this.states.get(document.uri) === state)
        void this.connection.sendDiagnostics({ uri: document.uri, diagnostics });
    } finally {
      state.awaitsThread = false;
    }
  }

  /** An internal error must not look like a clean document. */
  private failure(error: unknown): Finding {
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
    return unreadableFile(`internal error: ${messageOf(error)}`);
  }
}

export function diagnosticOf(document: OpenDocument, { code, severity, span, message }: Finding): Diagnostic {
  const page = document.kind === 'pack' && LINTERS.pack.codes.includes(code) ? 'pack-rules.md' : 'rules.md';
  const folder = manual();
  return {
    range: document.rangeOf(span),
    severity: SEVERITIES[severity],
    source: 'truthgate',
    code,
    codeDescription: folder === undefined ? undefined : { href: `${folder}/${page}#${code}` },
    message,
  };
}
