// What Codex's config.toml says about running our hook. It is only ever read: trust is the user's to give.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'smol-toml';
import { asObject, isSamePlace, type JsonObject, LIMITS, listOf, messageOf, readTextFile } from '../../system/index.ts';
import type { HookHandler } from '../wiring/handlers.ts';
import { repositoryAt } from '../wiring/repository.ts';
import type { InstallTarget, UserProject } from '../wiring/target.ts';
import { type DoctorFinding, error } from '../wiring/wiring.ts';
import { codexHome } from './home.ts';

export const TRUST_STEP =
  'Start Codex here, trust the folder if it asks, and trust the hooks that it lists. /hooks lists them too.';

const DEFAULT_TIMEOUT_SECONDS = 600;

interface Layer {
  readonly path: string;
  readonly value: JsonObject;
  readonly mistake?: string;
}

export class CodexConfig {
  private readonly user: Layer;
  private readonly ofProject: Layer;

  constructor(private readonly project: UserProject) {
    this.user = readLayer(join(codexHome(project.env), 'config.toml'));
    this.ofProject = readLayer(join(project.projectFolder, '.codex', 'config.toml'));
  }

  /** The id of our Claude Code plugin, if Codex has it enabled. */
  plugin(): string | undefined {
    const plugins = asObject(this.user.value.plugins);
    return Object.keys(plugins).find((id) => id.startsWith('truthgate@') && asObject(plugins[id]).enabled !== false);
  }

  switchFaults(): DoctorFinding[] {
    const layers = [this.user, this.ofProject];
    const switchIn = ({ value }: Layer) => asObject(value.features).hooks ?? asObject(value.features).codex_hooks;
    const deciding = layers.findLast((layer) => switchIn(layer) !== undefined);
    const isOff = deciding && switchIn(deciding) === false;
    return [
      ...layers.flatMap(({ path, mistake }) =>
        mistake ? error(`${path}: ${mistake} Codex cannot use this file.`) : [],
      ),
      ...(isOff
        ? [error(`${deciding.path} turns the feature "hooks" off, so Codex runs none. Remove that line.`)]
        : []),
    ];
  }

  trustFaults({ scope, settingsPath }: InstallTarget, handlers: readonly HookHandler[]): DoctorFinding[] {
    if (this.user.mistake) return [];
    if (scope !== 'user' && !this.trustsProject()) {
      return [
        error(
          `Codex does not trust ${this.project.projectFolder}, so it skips ${settingsPath} without a word. ${TRUST_STEP}`,
        ),
      ];
    }
    // In a worktree, Codex keeps the trust under the main checkout's file.
    const files = [
      settingsPath,
      ...(scope === 'user' ? [] : [join(repositoryAt(dirname(settingsPath)) ?? '', '.codex', 'hooks.json')]),
    ];
    const skipped = handlers.filter((handler) => {
      const suffix = `:${snakeCase(handler.event)}:${handler.groupIndex}:${handler.index ?? 0}`;
      const isOwn = (key: string) =>
        key.endsWith(suffix) && files.some((file) => isSamePlace(key.slice(0, -suffix.length), file));
      return !this.states(isOwn).some(
        ({ trusted_hash: hash, enabled }) => hash === hashOf(handler) && enabled !== false,
      );
    });
    if (skipped.length === 0) return [];
    const events = listOf([...new Set(skipped.map(({ event }) => event))]);
    return [
      error(
        `Codex skips the hook on ${events} without a word: in ${settingsPath} it is new, changed or turned off. ${TRUST_STEP}`,
      ),
    ];
  }

  pluginFaults(id: string): DoctorFinding[] {
    const isTrusted = (event: string) =>
      this.states((key) => key.startsWith(`${id}:`) && key.endsWith(`:${event}:0:0`)).some(
        ({ trusted_hash: hash, enabled }) => hash !== undefined && enabled !== false,
      );
    if (isTrusted('pre_tool_use') && isTrusted('stop')) return [];
    return [error(`Codex skips the hooks of the plugin ${id} without a word, as they are not trusted. ${TRUST_STEP}`)];
  }

  private states(isWanted: (key: string) => boolean): JsonObject[] {
    const states = Object.entries(asObject(asObject(this.user.value.hooks).state));
    return states.filter(([key]) => isWanted(key)).map(([, state]) => asObject(state));
  }

  /** The folder's own entry counts before its repository's. */
  private trustsProject(): boolean {
    const { projectFolder } = this.project;
    const projects = Object.entries(asObject(this.user.value.projects));
    const [, entry] =
      [projectFolder, repositoryAt(projectFolder) ?? projectFolder]
        .map((folder) => projects.find(([path]) => isSamePlace(path, folder)))
        .find(Boolean) ?? [];
    return asObject(entry).trust_level === 'trusted';
  }
}

/** As Codex hashes a definition: its JSON with the defaults filled in, and the keys in order. */
function hashOf({ event, matcher, command, fields }: HookHandler): string {
  const { statusMessage, timeout = DEFAULT_TIMEOUT_SECONDS } = fields;
  const line = process.platform === 'win32' ? (fields.commandWindows ?? command) : command;
  const handler = { async: fields.async === true, command: line, statusMessage, timeout, type: 'command' };
  const definition = JSON.stringify({ event_name: snakeCase(event), hooks: [handler], matcher });
  return `sha256:${createHash('sha256').update(definition).digest('hex')}`;
}

function snakeCase(event: string): string {
  return event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();
}

function readLayer(path: string): Layer {
  try {
    return { path, value: existsSync(path) ? parse(readTextFile(path, LIMITS.settingsBytes)) : {} };
  } catch (mistake) {
    return { path, value: {}, mistake: `${messageOf(mistake).split('\n', 1).join()}.` };
  }
}
