// The client's only paths that name a host. It cannot import the server's, which are in hosts/.
export const INSTALL_FOLDER = '.claude/truthgate';
export const PROJECT_SETTINGS = '.claude/settings.json';
export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** The files whose change can alter the hook's status. */
export const HOOK_FILES_GLOB = `**/{.claude,.claude/settings*.json,${INSTALL_FOLDER},${INSTALL_FOLDER}/*}`;
