// Valid JSON settings under which Claude Code runs no hook of ours: those that turn hooks off, and malformed hooks.
import { EVENT_NAMES } from '../../../hook/index.ts';
import { asArray, asObject, isObject, type JsonObject, lineOf } from '../../../system/index.ts';
import { isManaged, pluginIn, runsHook, type SettingsFile } from './settings.ts';

/** A setting under which Claude Code runs no hook from a user's or a project's settings. */
interface Restriction {
  /** As `path:line: cause`, with a remedy. */
  readonly message: string;
  /** Whether our hook runs all the same, as a plugin or from managed settings. */
  readonly sparesHook: boolean;
}

/** The strictest restriction in force, if there is any. */
export function findRestriction(settings: readonly SettingsFile[]): Restriction | undefined {
  const managed = settings.filter(isManaged);
  const isManagedHook = runsHook(managed);

  const disabling = settings.findLast(({ file }) => typeof file?.value.disableAllHooks === 'boolean');
  if (disabling?.file?.value.disableAllHooks === true) {
    const remedy = isManaged(disabling) ? 'Ask your administrator to remove it.' : 'Remove it.';
    const message = `${placeOf(disabling, 'disableAllHooks')} is true, so Claude Code runs none of your hooks. ${remedy}`;
    return { message, sparesHook: isManagedHook && !isManaged(disabling) };
  }

  const managedOnly = managed.findLast(({ file }) => isSet(file?.value.allowManagedHooksOnly));
  if (managedOnly && managedOnly.file?.value.allowManagedHooksOnly !== false) {
    const message =
      `${placeOf(managedOnly, 'allowManagedHooksOnly')} is on, so Claude Code runs only your organization's hooks. ` +
      'Ask your administrator to enable the Truthgate plugin in managed settings.';
    return { message, sparesHook: isManagedHook };
  }

  const pluginOnly = findPluginOnly(managed);
  if (!pluginOnly) return undefined;
  const message =
    `${placeOf(pluginOnly, 'strictPluginOnlyCustomization')} covers hooks, so Claude Code runs none from your ` +
    "settings or a project's. Use the Truthgate plugin, which your administrator may have to allow.";
  return { message, sparesHook: isManagedHook || pluginIn(settings) !== undefined };
}

/** The setting is a flag or a list of what it covers. Lists add up over the files, and anything else replaces them. */
function findPluginOnly(managed: readonly SettingsFile[]): SettingsFile | undefined {
  const valueIn = ({ file }: SettingsFile) => file?.value.strictPluginOnlyCustomization;
  const setting = managed.filter((each) => isSet(valueIn(each)));
  const lists = setting.slice(setting.findLastIndex((each) => !Array.isArray(valueIn(each))) + 1);
  if (lists.length > 0) return lists.find((each) => asArray(valueIn(each)).includes('hooks'));
  return setting.slice(-1).find((each) => valueIn(each) !== false);
}

/** Claude Code takes a mistyped value of these managed settings for the strict one. */
function isSet(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function placeOf({ settingsPath, file }: SettingsFile, key: string): string {
  return `${settingsPath}:${lineOf(file?.text ?? '', [key])}: "${key}"`;
}

/** Why Claude Code would not run the hook from these files, each reason once. */
export function settingsFaults(settings: readonly SettingsFile[], restriction: Restriction | undefined): string[] {
  const faults = new Set([...settings.map(mistakeIn), restriction?.sparesHook ? undefined : restriction?.message]);
  return [...faults].filter((fault) => fault !== undefined);
}

function mistakeIn(settings: SettingsFile): string | undefined {
  const { mistake } = settings;
  if (isManaged(settings)) return mistake && `${mistake} Claude Code cannot use this file. Tell your administrator.`;
  return mistake ? `${mistake} Claude Code ignores this whole file.` : findMisshapenHooks(settings);
}

/** A mistake in the shape of a file's hooks, as `path:line: cause`. */
export function findMisshapenHooks({ settingsPath, file }: SettingsFile): string | undefined {
  if (file?.value.hooks === undefined) return undefined;
  const { hooks } = file.value;
  const at = (...steps: (string | number)[]) => `${settingsPath}:${lineOf(file.text, ['hooks', ...steps])}`;
  if (!isObject(hooks)) return `${at()}: "hooks" must be an object, in curly braces.`;
  const notAList = EVENT_NAMES.find((event) => hooks[event] !== undefined && !Array.isArray(hooks[event]));
  if (notAList) return `${at(notAList)}: "${notAList}" must be a list, in square brackets.`;

  const index = asArray(hooks.PreToolUse).findIndex((group) => !isWellFormed(asObject(group)));
  if (index < 0) return undefined;
  return (
    `${at('PreToolUse', index)}: this PreToolUse entry is malformed, which makes Claude Code drop the file's hooks. ` +
    'Write it like {"matcher": "Bash", "hooks": [{"type": "command", "command": "..."}]}.'
  );
}

function isWellFormed({ matcher = '', hooks }: JsonObject): boolean {
  const isHandler = ({ type, command, timeout = 1 }: JsonObject) =>
    typeof type === 'string' && (type !== 'command' || typeof command === 'string') && typeof timeout === 'number';
  return typeof matcher === 'string' && Array.isArray(hooks) && hooks.map(asObject).every(isHandler);
}
