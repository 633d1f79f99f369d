import { run, takePicture, vscode } from './workbench.js';

export const rootHooks = {
  /** Leaves a picture of how each test ended, and an empty window for the next. */
  async afterEach() {
    await takePicture(this.currentTest.fullTitle());
    await run('workbench.action.closeQuickOpen');
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await run('workbench.action.revertAndCloseActiveEditor');
    }
    await run('workbench.action.closeAllGroups');
    await run('workbench.action.closePanel');
    await run('notifications.clearAll');
  },
};
