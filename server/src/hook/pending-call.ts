// The call that an event is about, which the transcript may have already.
import type { HookEvent } from './event.ts';
import type { HookContext } from './rule.ts';
import type { ShellRun } from './transcript/entry.ts';

export function isCallOf({ shell }: HookEvent, entry: ShellRun): boolean {
  return entry.command === shell?.command && entry.result().ending === 'awaited';
}

/** The event in the folder that its host hides, where the transcript has that. */
export function inRecordedFolder(event: HookEvent, context: HookContext): HookEvent {
  const { name, shell, cwd } = event;
  if (name !== 'PreToolUse' || !shell?.isFolderHidden) return event;
  const folders = new Set<string>();
  for (const entry of context.openTranscript(event)?.ownEntries() ?? []) {
    if (entry.kind === 'prompt') break;
    if (entry.kind === 'shell' && isCallOf(event, entry)) folders.add(entry.namesFolder ? entry.cwd || cwd : '');
  }
  const [folder] = folders;
  return folders.size === 1 && folder ? { ...event, cwd: folder, shell: { ...shell, isFolderHidden: false } } : event;
}
