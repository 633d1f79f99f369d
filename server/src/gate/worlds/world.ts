/** How a path differs from the real project. Changes are compared by identity. */
export type Change =
  | { readonly kind: 'removed' }
  | { readonly kind: 'folder' }
  | { readonly kind: 'dangling-link' }
  | {
      readonly kind: 'file';
      readonly text: string;
      /** The text follows the file's real content. */
      readonly appended?: boolean;
      readonly mode?: number;
      /** Pads the file to this many bytes. */
      readonly size?: number;
    };

/** The project with some changes. A new path comes after its folder. */
export type Changes = ReadonlyMap<string, Change>;

export const REMOVED: Change = { kind: 'removed' };
export const FOLDER: Change = { kind: 'folder' };
export const BLANK: Change = { kind: 'file', text: '' };

/**
 * A syntax error in every language, from its first character, so that nothing after it can ever be executed. It also
 * offends against the usual rules for plain text. It is valid UTF-8, or a program that only prints would fail too.
 */
export const GARBAGE = `)}]( <?php ) \n\t@ : "' é \r\n<<<<<<< \n=======\n>>>>>>> \n${'^ '.repeat(150)}`;

export const CORRUPTED: Change = { kind: 'file', text: GARBAGE };

/** The target of a link that is to dangle. */
export const NOWHERE = 'truthgate-dangling';
