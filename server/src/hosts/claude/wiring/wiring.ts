import { join } from 'node:path';
import { listOf, UserError } from '../../../system/index.ts';
import { miswiredAmong } from '../../wiring/handlers.ts';
import { textsWithHook, textWithoutHook } from '../../wiring/rewire.ts';
import { type InstallTarget, SCOPES, type UserProject } from '../../wiring/target.ts';
import type { AgentWiring } from '../../wiring/wiring.ts';
import { sessionsFolder } from '../transcript/open.ts';
import { hookCommand, hookRunFor, isOldCommandLine } from './command-line.ts';
import { examine, waysInstalled } from './diagnosis.ts';
import { entriesFor } from './entries.ts';
import { findMisshapenHooks, findRestriction } from './restrictions.ts';
import { hasHook, pluginIn, readSettings, settingsInForce, settingsOf, withContent } from './settings.ts';
import { targetOf } from './target.ts';

export const claudeWiring: AgentWiring = {
  settingsPaths: (project) => Object.fromEntries(SCOPES.map((scope) => [scope, targetOf(scope, project).settingsPath])),
  traces: ({ env, projectFolder }) => ({
    program: 'claude',
    usersFolder: sessionsFolder(env),
    inProject: [join(projectFolder, 'CLAUDE.md')],
  }),
  hasHook: (target) => hasHook(withContent(target)),
  withHook(target, events, replaceNoVibes) {
    const settings = readSettings(target);
    const mistake = findMisshapenHooks(settings);
    if (mistake) throw new UserError(mistake);
    const entries = entriesFor(events, hookCommand(target));
    return {
      ...textsWithHook(target, settings.file?.text, entries, { replaceNoVibes }),
      replaceable: settings.originals,
    };
  },
  withoutHook: (target) => textWithoutHook(target, readSettings(target).file?.text),
  miswired(target, events) {
    // An install from before pull requests were judged has only the first entry of each event.
    const entries = events.flatMap((event) => entriesFor([event], hookCommand(target)).slice(0, 1));
    return miswiredAmong(entries, withContent(target).handlers, (line) => isOldCommandLine(line, target));
  },
  sampleRun: hookRunFor,
  installNotes,
  examine,
};

function installNotes(project: UserProject, target: InstallTarget, replaceNoVibes: boolean): string[] {
  const [settings, inForce] = [settingsOf(project), settingsInForce(project)];
  const restriction = findRestriction(inForce);
  const others = settings.filter((each) => hasHook(each) && each.scope !== target.scope);
  const doubles = waysInstalled(others, pluginIn(inForce)).map(
    ({ how, removal }) =>
      `The hook is also installed ${how}, so it will run twice. To keep only this install: \`${removal}\``,
  );
  const keptOriginals = settings
    .filter(({ scope, originals }) => originals.length > 0 && (scope !== target.scope || !replaceNoVibes))
    .map((each) => `${each.settingsPath} still runs ${listOf(each.originals)}, so either hook can block a turn.`);
  return [...(restriction ? [restriction.message] : doubles), ...keptOriginals];
}
