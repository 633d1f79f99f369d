import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { secretValuesOfEnvironment } from '../guard/index.ts';
import {
  type Decision,
  maskEventText,
  type Moment,
  replay,
  stopsTheAgent,
  transcriptAt,
  type EventText,
} from '../hook/index.ts';
import { errorCode, messageOf, paced, UserError } from '../system/index.ts';
import { findTranscripts } from './find-transcripts.ts';
import type { AgentAction, WrittenSample } from './hook-sample.ts';
import { eventAt } from './past-event.ts';
import { PastTranscripts } from './past-transcripts.ts';
import type { Audit, AuditFinding, WorkOptions } from './results.ts';
import { reasonsOf, ReplayJudge } from './stand-in.ts';
import { rateOf } from './statistics.ts';
import { sampleOfTurn } from './turn-sample.ts';

export interface AuditOptions extends WorkOptions {
  /** Receives every closing message as a sample without a label. */
  readonly onSample?: ((sample: WrittenSample) => void) | undefined;
}

const TEXT_LIMIT = 2000;

/** Replays past transcripts through the hook as it is configured now. It only reads. */
export async function audit(paths: readonly string[], options: AuditOptions): Promise<Audit> {
  const { env, signal, onProgress, onSample } = options;
  const hook = new ReplayJudge(options);
  const transcripts = findTranscripts(paths, hook.projectFolder, env);
  const judged = { closeout: 0, 'tool-call': 0 };
  const findings: AuditFinding[] = [];
  const problems = new Set<string>();
  const seen = new Set<string>();
  const secrets = secretValuesOfEnvironment(env);

  for (const [done, path] of transcripts.entries()) {
    onProgress?.({ done, total: transcripts.length, current: basename(path) });
    const past = new PastTranscripts();
    for await (const moment of paced(momentsIn(path, problems), signal)) {
      const action = eventAt(moment, path);
      if (action === undefined || isRepeat(moment, action, seen)) continue;
      // The hook waits until the calls before a task's completion have their results.
      const isCompletion = moment.kind === 'call' && action.name === 'TaskCompleted';
      const transcript = isCompletion ? past.beforeAnswer(path, moment.id) : transcriptAt(path, moment.offset);
      const decision = hook.judge(action, { ...moment, transcript });
      judged[kindOf(moment)]++;
      const wording = { text: wordsOf(action), reason: reasonsOf(decision) };
      const masked = decision.objections.length > 0 ? maskEventText(wording, action, env, TEXT_LIMIT) : undefined;
      if (masked) findings.push(findingOf(path, moment, masked, decision));
      if (moment.kind === 'closing') {
        const note = `The hook said ${decision.verdict}. ${masked?.reason ?? ''}`.trim();
        onSample?.({ ...sampleOfTurn(path, moment, secrets), note });
      }
    }
  }

  if (judged.closeout + judged['tool-call'] === 0) {
    throw new UserError(["found no turn in Claude Code's transcript format to replay", ...problems].join('\n'));
  }
  const blocked = (kind: AuditFinding['kind']) =>
    rateOf(findings.filter((finding) => finding.kind === kind && finding.outcome === 'block').length, judged[kind]);
  return {
    transcripts: transcripts.length,
    closeouts: blocked('closeout'),
    toolCalls: blocked('tool-call'),
    findings,
    problems: [...hook.faults(), ...problems],
  };
}

/** One unreadable file must not cost the audit of all the others. */
function* momentsIn(path: string, problems: Set<string>): Generator<Moment> {
  try {
    yield* replay(path);
  } catch (error) {
    problems.add(`${path} was not read to its end: ${errorCode(error) ?? messageOf(error)}`);
  }
}

/** A conversation that was forked or resumed can repeat its earlier turns in another file. */
function isRepeat({ time }: Moment, action: AgentAction, seen: Set<string>): boolean {
  const key = createHash('sha256').update(time).update(wordsOf(action)).digest('base64');
  const wasSeen = seen.has(key);
  seen.add(key);
  return wasSeen && time !== '';
}

function kindOf(moment: Moment): AuditFinding['kind'] {
  return moment.kind === 'closing' ? 'closeout' : 'tool-call';
}

function findingOf(transcript: string, moment: Moment, { text, reason }: EventText, decision: Decision): AuditFinding {
  return {
    transcript,
    line: moment.line,
    timestamp: moment.time || null,
    kind: kindOf(moment),
    text,
    outcome: stopsTheAgent(decision) ? 'block' : 'warn',
    rules: decision.objections.map(({ rule }) => rule),
    reason,
  };
}

function wordsOf({ shell, writtenPaths, task, message }: AgentAction): string {
  if (task) return task.text || `Task ${task.id ?? ''} completed`;
  return shell?.command ?? writtenPaths?.join(', ') ?? message;
}
