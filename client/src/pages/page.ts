import * as vscode from 'vscode';
import { reportingErrors } from '../messages.ts';
import { html, type Html } from './html.ts';

type ClickHandler = () => unknown;

/** What media/page.js sends: that it has loaded, a click on a control, or a form's values after each change. */
type PageMessage =
  { readonly loaded: true } | { readonly action: string } | { readonly form: Readonly<Record<string, string>> };

/**
 * Makes a page's links and buttons. Each carries only an id, so the page cannot name a command or a file. One that is
 * given the same id in each drawing keeps the focus, and a click on it is not lost to a redraw.
 */
export interface PageControls {
  readonly link: (label: string | Html, action: ClickHandler, id?: string) => Html;
  /** A row that opens and closes what follows it. */
  readonly expander: (label: Html, isOpen: boolean, action: ClickHandler, id: string) => Html;
  readonly button: (label: string, action: ClickHandler, kind?: 'primary' | 'secondary') => Html;
}

type Render = (controls: PageControls) => Html;

/** One kind of report, in a tab that is reused while it stays open. */
export class Page {
  private panel: vscode.WebviewPanel | undefined;
  private readonly actions = new Map<string, ClickHandler>();
  private lastAction = 0;
  private output: { readonly markup: string; readonly focus?: string } | undefined;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  /** It also fires when the page is closed. */
  readonly onDidChangeVisibility = this.visibilityChanged.event;
  private readonly formChanged = new vscode.EventEmitter<Readonly<Record<string, string>>>();
  readonly onDidChangeForm = this.formChanged.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly column = vscode.ViewColumn.Active,
    private readonly styles: readonly string[] = ['page.css'],
  ) {}

  get isOpen(): boolean {
    return this.panel !== undefined;
  }

  get isVisible(): boolean {
    return this.panel?.visible ?? false;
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
    this.output = undefined;
    webview.html = html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          ${this.styles.map((name) => html`<link rel="stylesheet" href="${asset(name)}" />`)}
        </head>
        <body>
          <main>${this.draw(render)}</main>
          <script src="${asset('page.js')}"></script>
        </body>
      </html>`.markup;
    panel.reveal();
  }

  /** Redraws only the page's `#output`, so that typing and scrolling are not disturbed. `focus` is an id to go to. */
  showOutput(render: Render, focus?: string): void {
    this.output = { markup: this.draw(render).markup, focus };
    void this.panel?.webview.postMessage(this.output);
  }

  close(): void {
    this.actions.clear();
    this.panel?.dispose();
  }

  private draw(render: Render): Html {
    this.actions.clear();
    const control = (label: string | Html, action: ClickHandler, style: string, id?: string, state?: Html) => {
      id ??= `control-${++this.lastAction}`;
      this.actions.set(id, action);
      return html`<button type="button" class="${style}" id="${id}" ${state}>${label}</button>`;
    };
    return render({
      link: (label, action, id) => control(label, action, 'link', id),
      expander: (label, isOpen, action, id) =>
        control(label, action, 'expander', id, html`aria-expanded="${String(isOpen)}"`),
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
    panel.onDidChangeViewState(() => this.visibilityChanged.fire());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.visibilityChanged.fire();
    });
    panel.webview.onDidReceiveMessage((message: PageMessage) => {
      if ('form' in message) this.formChanged.fire(message.form);
      else if ('action' in message) void reportingErrors(() => this.actions.get(message.action)?.());
      // A tab that is moved to another window loads afresh.
      else if (this.output) void panel.webview.postMessage(this.output);
    });
    return panel;
  }

  private media(...names: string[]): vscode.Uri {
    return vscode.Uri.joinPath(this.extensionUri, 'media', ...names);
  }
}
