import { pause, pauseEndText, resume, RULES } from '../../hook/index.ts';
import { diagnose, findRestriction, hookStatus, needsUpgrade, settingsInForce } from '../../install/index.ts';
import { claudeConfigFolder, stateFolder, userInstallFolder } from '../../system/index.ts';
import { type Job, siteOf } from './handler.ts';

export const hookState: Job<'truthgate/hookState'> = ({ folder }, context) => {
  const { env } = context;
  const site = siteOf(folder, context);
  const { installs, plugin, pausedUntil } = hookStatus(site);
  return {
    installs: installs.map((install) => ({
      scope: install.scope,
      folder: install.folder,
      outdated: needsUpgrade(install),
    })),
    plugin: plugin !== undefined,
    disabled: findRestriction(settingsInForce(site))?.sparesHook === false,
    pause: pausedUntil && { endsAt: pausedUntil.getTime(), endText: pauseEndText(pausedUntil) },
    rules: RULES.map(({ name, summary }) => ({ name, summary })),
    sources: [claudeConfigFolder(env), userInstallFolder(env), stateFolder(env)],
  };
};

export const pauseHook: Job<'truthgate/pauseHook'> = ({ folder, duration }, { env }) => {
  if (duration === undefined)
    return { message: resume(env, folder) ? 'The pause is over.' : 'The hook was not paused.' };
  return { message: `Until ${pauseEndText(pause(env, folder, duration))}, the hook only warns you in this project.` };
};

export const doctor: Job<'truthgate/doctor'> = ({ folder }, context) => diagnose(siteOf(folder, context));
