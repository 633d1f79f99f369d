// The server's messages name the file at fault, and often its line. These lead the user there.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { log, messageOf, notify } from '../messages.ts';
import { html, type Html, prose } from '../pages/html.ts';
import type { PageControls } from '../pages/page.ts';
import { openFile } from '../workspace/files.ts';
import { withRelativePaths } from '../workspace/folders.ts';
import { splitAtFiles } from './file-mentions.ts';

/** A message for a page about the project in `folder`, with each file that it names as a link. */
export function linkedProse(message: string, folder: string, link: PageControls['link']): Html {
  return html`${splitAtFiles(message).map((piece) =>
    typeof piece === 'string'
      ? prose(withRelativePaths(piece, folder))
      : link(withRelativePaths(piece.text, folder), () => openFile(piece.path, piece.line)),
  )}`;
}

/** A notification's button for the first file that a message names, if it names any. */
export function openButtonFor(message: string): Record<string, () => unknown> {
  const file = splitAtFiles(message).find((piece) => typeof piece !== 'string');
  return file ? { [`Open ${basename(file.path)}`]: () => openFile(file.path, file.line) } : {};
}

/** If planning a change fails with a message that names a file, this shows it with that button, and cancels the command. */
export async function offeringToOpen<Result>(work: Promise<Result>, folder: string): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    const buttons = openButtonFor(messageOf(error));
    if (Object.keys(buttons).length === 0) throw error;
    log().error(messageOf(error));
    notify('error', `Nothing was changed. ${withRelativePaths(messageOf(error), folder)}`, buttons);
    throw new vscode.CancellationError();
  }
}
