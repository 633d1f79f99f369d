import type {
  HookChangePreview,
  HookState,
  InstallOptions,
  Level,
  RuleName,
  Scope,
} from '../../../server/src/lsp/protocol.ts';
import { LOCAL_SETTINGS, PROJECT_SETTINGS } from '../host-paths.ts';
import { type Choice, choose, chooseSome } from '../workspace/choices.ts';

const TITLE = 'Install Claude Hooks';

export const SCOPES: Record<Scope, { readonly label: string; readonly detail: string }> = {
  project: { label: 'Project', detail: `For everyone who clones it: ${PROJECT_SETTINGS}` },
  local: { label: 'Local', detail: `For you, in this project: ${LOCAL_SETTINGS}` },
  user: { label: 'User', detail: "For you, in every project: Claude Code's own settings" },
};

/** Asks for a scope, with those that already have the hook first: an update is then a row of Enters. */
export function chooseScope({ installs }: HookState): Promise<Scope> {
  const choices = (Object.keys(SCOPES) as Scope[]).map((scope) => {
    const install = installs.find((candidate) => candidate.scope === scope);
    return { ...SCOPES[scope], description: install && (install.outdated ? 'outdated' : 'installed'), value: scope };
  });
  choices.sort((a, b) => Number(b.description !== undefined) - Number(a.description !== undefined));
  return choose(choices, { title: TITLE, placeHolder: 'Who gets the hook?' });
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
  { rules }: HookState,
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
  return {
    rules: Object.fromEntries(rules.map(({ name }) => [name, levelOf(name)])),
    allowDisposable: on.includes('destructive-commands') ? await chooseDisposable(config?.allowDisposable) : undefined,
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
  const choices = [
    { label: 'Stop it too', detail: 'Every recursive delete needs approval.', value: false },
    { label: 'Let it through', detail: 'This turns on the disposable-folders pack.', value: true },
  ];
  const placeHolder = 'And when the agent deletes a disposable folder, such as node_modules or dist?';
  return choose(allowedNow ? choices.toReversed() : choices, { title: TITLE, placeHolder });
}
