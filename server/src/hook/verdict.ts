import type { Decision, RuleObjection, HookVerdict } from './decide.ts';
import type { HookEvent } from './event.ts';

const MODES_THAT_ASK = ['default', 'acceptEdits', 'plan'];

export function verdictOn(objections: readonly RuleObjection[], event: HookEvent): HookVerdict {
  const blocking = objections.filter(({ level }) => level === 'block');
  if (blocking.length === 0) return objections.length > 0 ? 'warn' : 'allow';
  const canAsk = event.name === 'PreToolUse' && MODES_THAT_ASK.includes(event.permissionMode ?? '');
  return canAsk && blocking.every(({ approvable }) => approvable) ? 'ask' : 'block';
}

export function stopsTheAgent({ verdict }: Decision): boolean {
  return verdict === 'block' || verdict === 'ask';
}

export function withNotices(decision: Decision, notices: readonly string[]): Decision {
  return { ...decision, notices: [...decision.notices, ...notices] };
}

/** The same objections as warnings, with a notice that says why they stop nothing. */
export function waive(decision: Decision, notice: string): Decision {
  return {
    ...withNotices(decision, [notice]),
    verdict: decision.objections.length > 0 ? 'warn' : 'allow',
    objections: decision.objections.map((objection) => ({ ...objection, level: 'warn' })),
  };
}
