import { type CompletionItem, InsertTextFormat } from 'vscode-languageserver';

/** For an editor that has no snippets: each placeholder becomes its default text. */
export function withoutSnippet(item: CompletionItem): CompletionItem {
  const { insertTextFormat, insertText, textEdit, ...rest } = item;
  if (insertTextFormat !== InsertTextFormat.Snippet) return item;
  const plain = (snippet: string) => snippet.replace(/\$\d|\$\{\d[:|]([^,|}]*)[^}]*\}/g, '$1');
  return {
    ...rest,
    insertText: insertText && plain(insertText),
    textEdit: textEdit && { ...textEdit, newText: plain(textEdit.newText) },
  };
}
