// The client's only paths that name a host. It cannot import the server's, which are in hosts/.
export const INSTALL_FOLDER = '.claude/truthgate';

const SETTINGS = [
  '.claude',
  '.claude/settings*.json',
  '.codex',
  '.codex/*',
  '.gemini',
  '.gemini/*.json',
  '.cursor',
  '.cursor/*.json',
  '.github/hooks',
  '.github/hooks/*',
  '.github/copilot/*',
  '.opencode',
  '.opencode/plugins',
  '.opencode/plugins/*',
];

/** The files whose change can alter the hook's status. */
export const HOOK_FILES_GLOB = `**/{${SETTINGS.join()},${INSTALL_FOLDER},${INSTALL_FOLDER}/*}`;
