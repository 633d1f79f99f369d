import type { Audit, AuditFinding } from '../../calibration/index.ts';
import { plural, printable, quote } from '../../system/index.ts';
import { colours } from '../colours.ts';
import { describeRate, row } from './figures.ts';

const EXCERPT_LIMIT = 200;

export function auditText({ transcripts, closeouts, toolCalls, findings, problems }: Audit): string {
  const totals = [
    `Replayed ${plural(transcripts, 'transcript')}.`,
    row('Closing messages', describeRate(closeouts, 'would be blocked')),
    row('Tool calls', describeRate(toolCalls, 'would be stopped')),
    ...Object.entries(countByRule(findings)).map(([rule, count]) => row(rule, plural(count, 'objection'))),
    ...problems.map((problem) => colours.yellow(`! ${printable(problem)}`)),
  ];
  return [...findings.map(findingLines), totals].map((lines) => `${lines.join('\n')}\n`).join('\n');
}

export function auditJson({ transcripts, closeouts, toolCalls, findings, problems }: Audit): object {
  return { transcripts, closeouts, tool_calls: toolCalls, rules: countByRule(findings), findings, problems };
}

function findingLines({ transcript, line, timestamp, text, outcome, rules, reason }: AuditFinding): string[] {
  const label = outcome === 'block' ? colours.red('block') : colours.yellow('warn');
  return [
    `${label} ${rules.join(', ')} ${colours.dim(printable(`${transcript}:${line} ${timestamp ?? ''}`.trim()))}`,
    `  ${quote(text.replace(/\s+/g, ' '), EXCERPT_LIMIT)}`,
    ...reason.split('\n').map((part) => `  ${printable(part)}`),
  ];
}

function countByRule(findings: readonly AuditFinding[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const rule of findings.flatMap(({ rules }) => rules)) counts[rule] = (counts[rule] ?? 0) + 1;
  return counts;
}
