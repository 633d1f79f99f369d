import { watchFile } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import picomatch from 'picomatch';
import {
  type ClientCapabilities,
  type Connection,
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  type InitializeParams,
  type Position,
  type Range,
  type TextDocuments,
} from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { type DocumentKind, hasDefaultSpecName, isLevel, type Levels, type LintSource } from '../lint/index.ts';
import { isPackPath } from '../packs/index.ts';
import { asObject, isObject, isWithin, type Span } from '../system/index.ts';
import type { BundledScheme } from './protocol.ts';
import { userSettings } from './user-files.ts';

/** One version of a document. Each edit makes a new object, so a WeakMap can hold what was parsed from it. */
export interface OpenDocument extends LintSource {
  readonly uri: string;
  readonly version: number;
  readonly kind: DocumentKind;
  readonly levels: Levels;
  offsetAt(position: Position): number;
  rangeOf(span: Span): Range;
}

/** The `truthgate` section of the editor's settings. */
interface Settings {
  readonly levels: Levels;
  /** Takes a path with forward slashes. */
  readonly isSpec: (path: string) => boolean;
}

const SECTION = 'truthgate';
const POLL_MS = 1000;
const BUNDLED_SCHEME: BundledScheme = 'truthgate-bundled';

/** Knows the editor's folders and settings, and so which open documents are specs and packs. */
export class Workspace {
  capabilities: ClientCapabilities = {};
  private folders: string[] = [];
  /** For editors that send their settings, and cannot be asked for them. */
  private sentSettings: unknown;
  private readonly settings = new Map<string, Promise<Settings>>();
  private readonly latest = new Map<string, OpenDocument>();

  constructor(
    private readonly connection: Connection,
    private readonly documents: TextDocuments<TextDocument>,
  ) {}

  initialize(params: InitializeParams): void {
    this.capabilities = params.capabilities;
    // Older editors name their one folder only by `rootUri`.
    const { rootUri, initializationOptions } = asObject(params);
    this.folders = pathsOf(params.workspaceFolders ?? (typeof rootUri === 'string' ? [{ uri: rootUri }] : []));
    this.sentSettings = initializationOptions;
  }

  /** Calls `onChange` when findings may have changed without an edit. */
  watch(onChange: () => void): void {
    const { connection } = this;
    const { workspaceFolders, didChangeConfiguration, didChangeWatchedFiles } = this.capabilities.workspace ?? {};
    const reload = () => {
      this.settings.clear();
      this.latest.clear();
      onChange();
    };
    connection.onDidChangeConfiguration(({ settings }) => {
      this.sentSettings = asObject(settings)[SECTION] ?? this.sentSettings;
      reload();
    });
    connection.onDidChangeWatchedFiles(onChange);
    for (const path of userSettings(process.env)) watchFile(path, { interval: POLL_MS, persistent: false }, onChange);
    if (workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        this.folders = [...this.folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)];
        reload();
      });
    }
    const refused = (error: unknown) => connection.console.warn(`The editor will not report changes: ${String(error)}`);
    if (didChangeConfiguration?.dynamicRegistration) {
      connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(refused);
    }
    // A spec can name any file, and run any script.
    if (didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = [{ globPattern: '**/*' }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(refused);
    }
  }

  /** The document as it is now, if it is open and is a spec or a pack. */
  async document(uri: string): Promise<OpenDocument | undefined> {
    const [path] = pathsOf([{ uri: uri.replace(new RegExp(`^${BUNDLED_SCHEME}:`), 'file:') }]);
    if (path === undefined || !this.documents.get(uri)) return undefined;
    const settings = await this.settingsFor(uri);
    const live = this.documents.get(uri);
    if (live === undefined) return undefined;
    const known = this.latest.get(uri);
    if (known?.version === live.version && known.text === live.getText()) return known;

    const holders = this.folders.filter((folder) => isWithin(folder, path));
    const projectFolder = holders.sort((a, b) => b.length - a.length)[0] ?? dirname(path);
    const kind = kindOf(live.languageId, path, projectFolder, settings);
    if (kind === undefined) return undefined;
    const document: OpenDocument = {
      uri,
      kind,
      path,
      projectFolder,
      env: process.env,
      levels: settings.levels,
      version: live.version,
      text: live.getText(),
      offsetAt: (position) => live.offsetAt(position),
      rangeOf: ({ start, end }) => ({ start: live.positionAt(start), end: live.positionAt(end) }),
    };
    this.latest.set(uri, document);
    return document;
  }

  forget(uri: string): void {
    this.settings.delete(uri);
    this.latest.delete(uri);
  }

  private settingsFor(uri: string): Promise<Settings> {
    const settings = this.settings.get(uri) ?? this.askForSettings(uri);
    this.settings.set(uri, settings);
    return settings;
  }

  private async askForSettings(scopeUri: string): Promise<Settings> {
    const answer: unknown =
      this.capabilities.workspace?.configuration &&
      (await this.connection.workspace.getConfiguration({ scopeUri, section: SECTION }).catch(() => undefined));
    return readSettings(isObject(answer) ? answer : this.sentSettings);
  }
}

function kindOf(languageId: string, path: string, folder: string, { isSpec }: Settings): DocumentKind | undefined {
  if (languageId === 'truthgate-pack' || isPackPath(path)) return 'pack';
  return [relative(folder, path), path].some((name) => isSpec(name.replaceAll(sep, '/'))) ? 'spec' : undefined;
}

/** Only files count. A diff view shows the same text under another scheme, and must not be linted twice. */
function pathsOf(resources: readonly { readonly uri: string }[]): string[] {
  return resources.filter(({ uri }) => uri.startsWith('file:')).map(({ uri }) => fileURLToPath(uri));
}

function readSettings(section: unknown): Settings {
  const { rules, specFiles } = asObject(section);
  const levels = Object.entries(asObject(rules)).flatMap(([code, level]) =>
    isLevel(level) ? [[code, level] as const] : [],
  );
  const globs = [specFiles].flat().filter((glob): glob is string => typeof glob === 'string' && glob !== '');
  const isSpec = specFiles === undefined ? hasDefaultSpecName : picomatch(globs, { dot: true });
  return { levels: new Map(levels), isSpec };
}
