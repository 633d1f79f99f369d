/** Markup that is safe to show. Only `html` makes it, so text from a user's file can never become any. */
class Html {
  constructor(readonly markup: string) {}
}

export type { Html };

type HtmlContent = Html | string | number | false | undefined | readonly HtmlContent[];

/** A template whose values are escaped, unless they are themselves made by it. `false` and `undefined` vanish. */
export function html(strings: TemplateStringsArray, ...values: readonly HtmlContent[]): Html {
  return new Html(String.raw({ raw: strings }, ...values.map(render)));
}

/** A titled list, or nothing when it would be empty. */
export function section(title: string, items: readonly HtmlContent[]): Html | false {
  return (
    items.length > 0 &&
    html`<h2>${title}</h2>
      <ul class="items">
        ${items.map((item) => html`<li>${item}</li>`)}
      </ul>`
  );
}

export type Tone = 'good' | 'doubtful' | 'bad';

export function banner(tone: Tone, headline: string, lines: readonly HtmlContent[] = []): Html {
  return html`<div class="banner ${tone}">
    <strong>${headline}</strong>
    ${lines.map((line) => line !== false && html`<p>${line}</p>`)}
  </div>`;
}

/** One of the engines' sentences, which put commands and paths in backticks. */
export function prose(text: string): Html {
  return html`${text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}

function render(content: HtmlContent): string {
  if (content instanceof Html) return content.markup;
  if (content === false || content === undefined) return '';
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
