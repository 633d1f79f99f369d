import { readFileState, stampsOf } from '../../gate/index.ts';
import type { Query } from './handler.ts';

export const fileState: Query<'truthgate/fileState'> = async ({ root, folder, named }, { env }) => ({
  ...(await readFileState(root, folder, { env })),
  named: stampsOf(named),
});
