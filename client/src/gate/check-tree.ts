import * as vscode from 'vscode';
import type { ControlOutcome } from '../../../server/src/lsp/protocol.ts';
import { withoutIcons } from '../messages.ts';
import { fileLabel } from '../workspace/choices.ts';
import type { GateResults, SpecResults } from './results.ts';
import { findingOf, headlineOf, type KnownCheck, standingOf } from './standing.ts';

// The editor has one icon for every check that passes, and one for every check that fails.
const SIGNS: Partial<Record<ControlOutcome, string>> = { weak: '⚠ ', survived: '⊘ ' };

/** Draws what is known into the Testing view. A spec's item has its path as its id, and a check's has the check's. */
export class CheckTree implements vscode.Disposable {
  private readonly retired = new WeakSet<object>();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly controller: vscode.TestController,
    private readonly results: GateResults,
  ) {
    this.listener = results.onDidChange(() => this.draw());
  }

  /** The item of a spec, with its checks as they are known now. */
  itemOf(spec: vscode.Uri): vscode.TestItem {
    const { items } = this.controller;
    const item = items.get(spec.fsPath) ?? this.controller.createTestItem(spec.fsPath, fileLabel(spec), spec);
    const known = this.results.of(spec);
    if (!items.get(item.id)) items.add(item);
    if (known) this.drawSpec(item, known);
    return item;
  }

  dispose(): void {
    this.listener.dispose();
  }

  private draw(): void {
    const items = this.results.specs.map((spec) => this.itemOf(spec));
    // The editor keeps the error of a spec that is gone, and shows it again if it comes back.
    for (const [, item] of this.controller.items)
      if (!items.includes(item)) this.controller.invalidateTestResults(item);
    this.controller.items.replace(items);
  }

  private drawSpec(item: vscode.TestItem, known: SpecResults): void {
    const standing = known.isRunning ? undefined : standingOf([known]);
    item.label = fileLabel(known.spec);
    item.description = standing ? headlineOf(standing) : '';
    const stale: vscode.TestItem[] = [];
    const children = known.checks.map((check) => {
      const child = item.children.get(check.id) ?? this.controller.createTestItem(check.id, '', known.spec);
      const { start, end } = check.range;
      child.label = withoutIcons(check.name);
      child.range = new vscode.Range(start.line, start.character, end.line, end.character);
      child.sortText = String(check.index).padStart(7, '0');
      child.description = descriptionOf(check, known);
      if (check.stale && check.result && !this.retired.has(check.result)) {
        this.retired.add(check.result);
        stale.push(child);
      }
      return child;
    });
    item.children.replace(children);
    if (stale.length > 0) this.controller.invalidateTestResults(stale);
  }
}

function descriptionOf({ enabled, step, result, stale }: KnownCheck, { fault }: SpecResults): string {
  if (!enabled) return 'disabled';
  if (step !== undefined) return `control, ${step}`;
  if (!result) return fault ? 'not run' : '';
  return stale ? 'stale' : (SIGNS[result.control] ?? '') + findingOf(result);
}
