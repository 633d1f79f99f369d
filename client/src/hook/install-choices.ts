import * as vscode from 'vscode';
import type {
  AgentState,
  HookChangePreview,
  HookSetup,
  InstallOptions,
  Level,
  RuleName,
  Scope,
} from '../../../server/src/lsp/protocol.ts';
import { withoutIcons } from '../messages.ts';
import { type Choice, choose, chooseSome } from '../workspace/choices.ts';

const TITLE = 'Install the Hook';

const SCOPES: Record<Scope, { readonly label: string; readonly purpose: string }> = {
  project: { label: 'Project', purpose: 'For everyone who clones it' },
  local: { label: 'Local', purpose: 'For you, in this project' },
  user: { label: 'User', purpose: 'For you, in every project' },
};

/** Whom a scope is for, and the files of these agents that it changes. */
export function describeScope(scope: Scope, agents: readonly AgentState[]) {
  const files = agents
    .flatMap(({ settings }) => settings[scope] ?? [])
    .map((path) => vscode.workspace.asRelativePath(path));
  return { label: SCOPES[scope].label, detail: withoutIcons(`${SCOPES[scope].purpose}: ${files.join(', ')}`) };
}

/** Those that are found, or have the hook already, are ticked. Choosing none cancels. */
export async function chooseAgents({ agents }: HookSetup): Promise<AgentState[]> {
  const choices = agents.map((agent) => {
    const description = agent.installs.length > 0 ? 'installed' : agent.found ? 'found' : undefined;
    return { label: agent.label, description, picked: description !== undefined, value: agent };
  });
  const chosen = await chooseSome(choices, { title: TITLE, placeHolder: 'Which agents get the hook?' });
  if (chosen.length === 0) throw new vscode.CancellationError();
  return chosen;
}

/** Asks for a scope, with those that already have the hook first: an update is then a row of Enters. */
export function chooseScope(agents: readonly AgentState[]): Promise<Scope> {
  const scopes = (Object.keys(SCOPES) as Scope[]).filter((scope) => agents.every(({ settings }) => settings[scope]));
  const choices = scopes.map((scope) => {
    const install = agents.flatMap(({ installs }) => installs).find((candidate) => candidate.scope === scope);
    return { ...describeScope(scope, agents), description: install && 'installed', value: scope };
  });
  choices.sort((a, b) => Number(b.description !== undefined) - Number(a.description !== undefined));
  return choose(choices, { title: TITLE, placeHolder: 'Who gets the hook?' });
}

/** One scope, and of the agents that have the hook there those to take it from. It asks only where there is a choice. */
export async function chooseRemoval(agents: readonly AgentState[]): Promise<{ scope: Scope; agents: AgentState[] }> {
  const title = 'Uninstall the Hook';
  const choices = (Object.keys(SCOPES) as Scope[])
    .map((scope) => ({
      scope,
      agents: agents.filter(({ installs }) => installs.some((install) => install.scope === scope)),
    }))
    .filter((removal) => removal.agents.length > 0)
    .map((removal) => ({ ...describeScope(removal.scope, removal.agents), value: removal }));
  const removal =
    (choices.length === 1 && choices[0]?.value) || (await choose(choices, { title, placeHolder: 'Which install?' }));
  if (removal.agents.length === 1) return removal;
  const ticked = removal.agents.map((agent) => ({ label: agent.label, picked: true, value: agent }));
  const chosen = await chooseSome(ticked, { title, placeHolder: 'From which agents?' });
  if (chosen.length === 0) throw new vscode.CancellationError();
  return { ...removal, agents: chosen };
}

export function chooseReplacement(replaceable: readonly string[]): Promise<Partial<InstallOptions>> {
  const choices: Choice<Partial<InstallOptions>>[] = [
    {
      label: 'Replace, and hold claims against what really ran',
      detail: 'The hook reads the transcript, so an honest "Done." passes and an invented test run does not.',
      value: { replaceNoVibes: true },
    },
    {
      label: 'Replace, and judge the wording alone',
      detail: 'This sets "evidence": "message", which keeps the behaviour of no-vibes.',
      value: { replaceNoVibes: true, evidence: 'message' },
    },
    { label: 'Keep both', detail: 'Either hook can then block a turn.', value: {} },
  ];
  return choose(choices, { title: TITLE, placeHolder: `These settings already run ${replaceable.join(', ')}` });
}

/** Asks which rules to run and how firmly, starting from the config as it would be without any choice. */
export async function chooseRules(
  { rules }: HookSetup,
  { config }: HookChangePreview,
): Promise<Partial<InstallOptions>> {
  const ruleChoices = rules.map(({ name, summary }) => ({
    label: name,
    description: summary,
    picked: config?.rules[name] !== 'off',
    value: name,
  }));
  const on = await chooseSome(ruleChoices, { title: TITLE, placeHolder: 'Which rules should run?' });
  const warning = await chooseWarningRules(
    ruleChoices
      .filter(({ value }) => on.includes(value))
      .map((choice) => ({ ...choice, picked: config?.rules[choice.value] === 'warn' })),
  );
  const levelOf = (name: RuleName): Level => {
    if (!on.includes(name)) return 'off';
    return warning.includes(name) ? 'warn' : 'block';
  };
  const guards = on.includes('destructive-commands');
  return {
    rules: Object.fromEntries(rules.map(({ name }) => [name, levelOf(name)])),
    allowDisposable: guards ? await chooseDisposable(config?.allowDisposable) : undefined,
    guardReleases: guards ? await chooseReleases(config?.guardReleases) : undefined,
  };
}

async function chooseWarningRules(rules: readonly Choice<RuleName>[]): Promise<RuleName[]> {
  const names = rules.map(({ value }) => value);
  const warningNow = rules.filter(({ picked }) => picked).map(({ value }) => value);
  const asNow = { label: 'As now', detail: `Only warn for ${warningNow.join(', ')}.`, value: warningNow };
  const choices: Choice<RuleName[] | undefined>[] = [
    ...(warningNow.length > 0 ? [asNow] : []),
    { label: 'Block', detail: 'The agent is stopped, and told how to repair it.', value: [] },
    { label: 'Only warn', detail: 'You see what would have been blocked. A good way to start.', value: names },
    { label: 'Choose for each rule…', value: undefined },
  ];
  const chosen = await choose(choices, { title: TITLE, placeHolder: 'What happens when a rule fires?' });
  return chosen ?? chooseSome(rules, { title: TITLE, placeHolder: 'Which rules should only warn?' });
}

function chooseDisposable(allowedNow = false): Promise<boolean> {
  return chooseWhether(
    'And when the agent deletes a disposable folder, such as node_modules or dist?',
    { label: 'Stop it too', detail: 'Every recursive delete needs approval.' },
    { label: 'Let it through', detail: 'This turns on the disposable-folders pack.' },
    allowedNow,
  );
}

function chooseReleases(guardedNow = false): Promise<boolean> {
  return chooseWhether(
    'And when it publishes, or goes around review, as with --no-verify?',
    { label: 'Let it through', detail: 'These commands destroy nothing.' },
    { label: 'Ask me first', detail: 'This turns on the review-and-release pack.' },
    guardedNow,
  );
}

/** The answer that holds now comes first. */
function chooseWhether(placeHolder: string, no: vscode.QuickPickItem, yes: vscode.QuickPickItem, now: boolean) {
  const choices = [
    { ...no, value: false },
    { ...yes, value: true },
  ];
  return choose(now ? choices.toReversed() : choices, { title: TITLE, placeHolder });
}
