import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { reportingErrors } from '../messages.ts';
import { html, type Html } from './html.ts';

type ClickHandler = () => unknown;

/** What media/page.js sends: that it has loaded, a click on a control, or a form's values after each change. */
type PageMessage = { readonly loaded: true } | { readonly action: string } | { readonly form: FormValues };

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

export type FormValues = Readonly<Record<string, string>>;

type Render = (controls: PageControls) => Html;

/** One kind of report, in a tab that is reused while it stays open. */
export class Page {
  private panel: vscode.WebviewPanel | undefined;
  private readonly actions = new Map<string, ClickHandler>();
  private lastAction = 0;
  private viewType = 'truthgate.page';
  private output: { readonly markup: string; readonly focus?: string } | undefined;
  private readonly visibilityChanged = new vscode.EventEmitter<void>();
  /** It also fires when the page is closed. */
  readonly onDidChangeVisibility = this.visibilityChanged.event;
  private readonly formChanged = new vscode.EventEmitter<FormValues>();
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

  /**
   * Has the editor bring the tab back when the window is reloaded. `redraw` gets the values that its form had.
   * package.json must activate the extension for `viewType`.
   */
  outlastReload(viewType: string, redraw: (form: FormValues | undefined) => void): vscode.Disposable {
    this.viewType = viewType;
    return vscode.window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel, state: { readonly form?: FormValues } | undefined) => {
        // A hidden tab comes back only when it is shown, and by then there may be a new one.
        if (this.panel) {
          panel.dispose();
        } else {
          // An upgrade moves the extension's folder.
          panel.webview.options = this.webviewOptions();
          this.panel = this.adopt(panel);
          redraw(state?.form);
        }
        return Promise.resolve();
      },
    });
  }

  show(title: string, render: Render): void {
    this.drawPage(title, render).reveal();
  }

  /** The same, but the tab stays where it is and does not take the focus. */
  drawPage(title: string, render: Render): vscode.WebviewPanel {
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
        <body data-drawing="${randomUUID()}">
          <main>${this.draw(render)}</main>
          <script src="${asset('page.js')}"></script>
        </body>
      </html>`.markup;
    return panel;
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
    const options = { ...this.webviewOptions(), enableFindWidget: true, retainContextWhenHidden: true };
    return this.adopt(vscode.window.createWebviewPanel(this.viewType, title, this.column, options));
  }

  private webviewOptions(): vscode.WebviewOptions {
    return { enableScripts: true, localResourceRoots: [this.media()] };
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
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
