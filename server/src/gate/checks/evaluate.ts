import { errorCode, messageOf, quote } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { Check } from '../spec/check.ts';
import { evaluateCommand } from './command.ts';
import { evaluateFileContains } from './file-contains.ts';
import { evaluateFileExists } from './file-exists.ts';
import { type CheckContext, unverified } from './setting.ts';

/** Runs one check once. Only an abort throws: whatever else prevents an answer is `unverified`. */
export async function evaluate(check: Check, setting: CheckContext): Promise<Evaluation> {
  try {
    switch (check.type) {
      case 'command':
        return await evaluateCommand(check, setting);
      case 'file_exists':
        return await evaluateFileExists(check, setting);
      case 'file_contains':
        return await evaluateFileContains(check, setting);
      case 'unknown':
        return unverified(`this version has no check of type ${quote(check.writtenType)}`, { type: check.writtenType });
    }
  } catch (error) {
    if (setting.signal?.aborted || errorCode(error) === undefined) throw error;
    return unverified(`the file cannot be read: ${messageOf(error)}`);
  }
}
