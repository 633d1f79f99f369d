import { isRuleName, type RuleName } from '../../../hook/index.ts';
import { insertText, removeAt, setValue, textAt } from '../../../system/index.ts';
import { handlersIn, type HookHandler, removalPath } from './handlers.ts';
import type { ReplacedEntry } from './undo.ts';

/** The rules whose Bash originals, no-vibes and its siblings, a settings file runs. */
export function originalsIn(settingsText: string): RuleName[] {
  return [...new Set(handlersIn(settingsText).flatMap((handler) => ruleRunBy(handler) ?? []))];
}

export function removeOriginals(settingsText: string): { text: string; replaced: ReplacedEntry[] } {
  let text = settingsText;
  const replaced: ReplacedEntry[] = [];
  for (let handler = lastOriginal(text); handler; handler = lastOriginal(text)) {
    const { event, groupIndex, index, matcher, isAloneInGroup } = handler;
    const path = removalPath(handler);
    replaced.push({ event, groupIndex, ...(isAloneInGroup ? {} : { index, matcher }), text: textAt(text, path) ?? '' });
    text = removeAt(text, path);
  }
  return { text, replaced };
}

export function restoreOriginals(settingsText: string, replaced: readonly ReplacedEntry[]): string {
  return replaced.reduceRight(restore, settingsText);
}

function restore(settingsText: string, { event, groupIndex, index, matcher, text }: ReplacedEntry): string {
  const listPath = ['hooks', event];
  const settings = textAt(settingsText, listPath) === undefined ? setValue(settingsText, listPath, []) : settingsText;
  if (index === undefined) return insertText(settings, listPath, groupIndex, text);

  const hasItsGroup = handlersIn(settings).some(
    (handler) => handler.event === event && handler.groupIndex === groupIndex && handler.matcher === matcher,
  );
  if (hasItsGroup) return insertText(settings, [...listPath, groupIndex, 'hooks'], index, text);
  return insertText(settings, listPath, groupIndex, JSON.stringify({ matcher, hooks: [JSON.parse(text)] }));
}

function lastOriginal(settingsText: string): HookHandler | undefined {
  return handlersIn(settingsText).findLast((handler) => ruleRunBy(handler) !== undefined);
}

/** Only a command that runs the script and nothing else: taking out a longer one would lose the rest of it. */
function ruleRunBy({ command }: HookHandler): RuleName | undefined {
  const [, name = ''] = /(?:^|[\s"'/\\])((?:no|time|honest)-[a-z-]+)\.sh(?=["'\s]|$)/.exec(command) ?? [];
  return isRuleName(name) && !/[;&|\n]/.test(command) ? name : undefined;
}
