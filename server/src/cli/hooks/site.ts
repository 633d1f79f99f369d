import { findProjectFolder } from '../../hook/index.ts';
import type { Site } from '../../install/index.ts';

/** The current folder as a project. The programs to install are the ones beside this one. */
export function currentSite(): Site {
  return { env: process.env, projectFolder: process.cwd(), programFolder: __dirname };
}

/** The project that the current folder is in, found as the hook finds it. */
export function enclosingSite(): Site {
  return { ...currentSite(), projectFolder: findProjectFolder(process.cwd(), process.env) };
}
