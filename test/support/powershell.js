import { join } from 'node:path';
import { fromCondaForge, onPath } from './conda-forge.js';

const VERSION = '7.6.6';

/** The PowerShell program itself, which unlike conda-forge's wrapper starts whatever the PATH holds. */
export function findPowerShell() {
  const prefix = fromCondaForge('powershell', VERSION);
  const program = prefix ? join(prefix, 'powershell', 'pwsh') : onPath('pwsh');
  if (!program) throw new Error('These tests need `micromamba` or `pwsh` on the PATH.');
  return program;
}

export const POWERSHELL_ENV = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
