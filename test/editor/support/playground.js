import { palette, webview } from './workbench.js';

export async function openPlayground(kind, text) {
  await palette('Try the Hook');
  const playground = await webview('Try the hook');
  await playground.getByLabel(kind).check();
  await playground.getByRole('textbox').fill(text);
  return playground;
}
