import { errorCode, messageOf, quote } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';
import type { Check } from '../spec/check.ts';
import { evaluateCommand } from './command.ts';
import { type CheckContext, unverified } from './evaluation.ts';
import { evaluateFileContains, evaluateFileExists } from './file.ts';

/** Runs one check once. Only an abort throws: whatever else prevents an answer is `unverified`. */
export async function evaluate(check: Check, context: CheckContext): Promise<Evaluation> {
  try {
    switch (check.type) {
      case 'command':
        return await evaluateCommand(check, context);
      case 'file_exists':
        return await evaluateFileExists(check, context);
      case 'file_contains':
        return await evaluateFileContains(check, context);
      case 'unknown':
        return unverified(`this version has no check of type ${quote(check.writtenType)}`, { type: check.writtenType });
    }
  } catch (error) {
    if (context.signal?.aborted || errorCode(error) === undefined) throw error;
    return unverified(`the file cannot be read: ${messageOf(error)}`);
  }
}
