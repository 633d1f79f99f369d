import * as vscode from 'vscode';
import { reportingErrors } from '../messages.ts';
import { html, type Html } from './html.ts';

type ClickHandler = () => unknown;

/** What media/page.js sends: a click on a control, or a form's values after each change. */
type PageMessage = { readonly action: number } | { readonly form: Readonly<Record<string, string>> };

/** Makes a page's links and buttons. Each carries only a number, so the page cannot name a command or a file. */
interface PageControls {
  readonly link: (label: string, action: ClickHandler) => Html;
  readonly button: (label: string, action: ClickHandler, kind?: 'primary' | 'secondary') => Html;
}

type Render = (controls: PageControls) => Html;

/** One kind of report, in a tab that is reused while it stays open. */
export class Page {
  private panel: vscode.WebviewPanel | undefined;
  private readonly actions = new Map<number, ClickHandler>();
  private lastAction = 0;
  private readonly formChanged = new vscode.EventEmitter<Readonly<Record<string, string>>>();
  readonly onDidChangeForm = this.formChanged.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly column = vscode.ViewColumn.Active,
  ) {}

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  /** Where to open a file so that it does not cover this page. */
  get otherColumn(): vscode.ViewColumn {
    return this.panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
  }

  show(title: string, render: Render): void {
    const panel = (this.panel ??= this.createPanel(title));
    const { webview } = panel;
    const asset = (name: string) => webview.asWebviewUri(this.media(name)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
    panel.title = title;
    webview.html = html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          <link rel="stylesheet" href="${asset('page.css')}" />
        </head>
        <body>
          <main>${this.draw(render)}</main>
          <script src="${asset('page.js')}"></script>
        </body>
      </html>`.markup;
    panel.reveal();
  }

  /** Redraws only the page's `<output>`, so that typing in its form is not disturbed. */
  showOutput(render: Render): void {
    void this.panel?.webview.postMessage(this.draw(render).markup);
  }

  close(): void {
    this.actions.clear();
    this.panel?.dispose();
  }

  private draw(render: Render): Html {
    this.actions.clear();
    const control = (label: string, action: ClickHandler, style: string) => {
      this.actions.set(++this.lastAction, action);
      return html`<button type="button" class="${style}" data-action="${this.lastAction}">${label}</button>`;
    };
    return render({
      link: (label, action) => control(label, action, 'link'),
      button: (label, action, kind = 'primary') => control(label, action, kind),
    });
  }

  private createPanel(title: string): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel('truthgate.page', title, this.column, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.media()],
    });
    panel.iconPath = this.media('icon.png');
    panel.onDidDispose(() => (this.panel = undefined));
    panel.webview.onDidReceiveMessage((message: PageMessage) => {
      if ('form' in message) this.formChanged.fire(message.form);
      else void reportingErrors(() => this.actions.get(message.action)?.());
    });
    return panel;
  }

  private media(...names: string[]): vscode.Uri {
    return vscode.Uri.joinPath(this.extensionUri, 'media', ...names);
  }
}
