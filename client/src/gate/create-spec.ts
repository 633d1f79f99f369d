import { notify } from '../messages.ts';
import type { Server } from '../server.ts';
import { openFile } from '../workspace/files.ts';
import { chooseFolder } from '../workspace/folders.ts';

export async function createSpec(server: Server): Promise<void> {
  const folder = await chooseFolder('Create a spec in which folder?');
  const { path, created } = await server.request('truthgate/createSpec', { folder: folder.uri.fsPath });
  await openFile(path);
  if (!created) notify('info', `${folder.name} already has a spec, which was left as it is.`);
}
