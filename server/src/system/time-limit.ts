import { errorCode } from './errors.ts';
import { lazy } from './lazy.ts';

const sandbox = lazy(() => {
  const vm = process.getBuiltinModule('node:vm');
  return { context: vm.createContext(), script: new vm.Script('work()') };
});

/** The result of `work`, or nothing if it takes longer than that. Only `vm` can interrupt code that is running. */
export function runWithin<Result>(timeLimitMs: number, work: () => Result): Result | undefined {
  const { context, script } = sandbox();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: timeLimitMs }) as Result;
  } catch (error) {
    if (errorCode(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
