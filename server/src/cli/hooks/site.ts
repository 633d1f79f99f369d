import { findProjectFolder } from '../../hook/index.ts';
import type { InstallContext } from '../../install/index.ts';

/** The current folder as a project. The programs to install are the ones beside this one. */
export function currentSite(): InstallContext {
  return { env: process.env, projectFolder: process.cwd(), programFolder: __dirname };
}

/** The project that the current folder is in, found as the hook finds it. */
export function enclosingSite(): InstallContext {
  return { ...currentSite(), projectFolder: findProjectFolder(process.cwd(), process.env) };
}
